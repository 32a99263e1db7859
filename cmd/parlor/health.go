package main

import (
	"errors"
	"fmt"
	"net/http"
	"time"
)

// health is the health check of a container that has no other program.
type health struct {
	Config  settingsPath `placeholder:"FILE" help:"The server's settings file."`
	Metrics addresses    `default:"off" help:"The server's --metrics address."`
}

func (c health) Run() error {
	if len(c.Metrics) == 0 {
		return errors.New("the health check is served on the --metrics address, which is off")
	}
	client := http.Client{Timeout: 3 * time.Second, Transport: new(http.Transport)} // no proxy
	response, err := client.Get("http://" + c.Metrics[0] + "/healthz")
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	fmt.Println("healthy")
	return nil
}
