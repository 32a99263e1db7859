package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"sync"
)

// address is a server's HOST:PORT.
type address string

func (a *address) UnmarshalText(text []byte) error {
	host, port, err := net.SplitHostPort(string(text))
	if err != nil || host == "" || !isPort(port) {
		return fmt.Errorf("%q is not an address; write it as localhost:2050, with a port from 1 to 65535", text)
	}
	*a = address(text)
	return nil
}

func isPort(s string) bool {
	port, err := strconv.ParseUint(s, 10, 16)
	return err == nil && port > 0
}

// dial connects to the server. The connection closes when ctx ends.
func (r remote) dial(ctx context.Context) (net.Conn, error) {
	if err := r.Wait.check(); err != nil {
		return nil, err
	}
	conn, err := (&net.Dialer{Timeout: r.Wait.Timeout}).DialContext(ctx, "tcp", string(r.Address))
	if err != nil {
		return nil, unreachable(r.Address, err)
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	return conn, nil
}

// unreachable says why there is no connection, and what to look at.
func unreachable(server address, err error) error {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("cannot find the host %q (%s); check its spelling", lookup.Name, lookup.Err)
	}
	if network, ok := errors.AsType[net.Error](err); ok && network.Timeout() {
		return fmt.Errorf("%s does not answer; check the address, and any firewall on the way", server)
	}
	return fmt.Errorf("cannot connect to %s: %w; check that the server runs, and listens on that address and port", server, cause(err))
}

// cause strips a network error of the addresses and calls around it.
func cause(err error) error {
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		return call.Err
	}
	return err
}

// hungUp explains a stream that ended while the client waited for something.
func hungUp(err error, expected string) error {
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("the server closed the connection; expected %s", expected)
	}
	return fmt.Errorf("the server closed the connection (%w); expected %s", cause(err), expected)
}

// send leaves a failure to the next read, which first delivers the server's last words.
func send(conn net.Conn, wire []byte) { _, _ = conn.Write(wire) }

// arrival is the result of one read.
type arrival[M any] struct {
	message M
	err     error
}

// pump delivers whatever next returns, errors included, until ctx ends.
func pump[M any](ctx context.Context, next func() (M, error), arrivals chan<- arrival[M]) {
	for {
		message, err := next()
		if ctx.Err() != nil { // the client's own close is no news
			return
		}
		select {
		case arrivals <- arrival[M]{message, err}:
		case <-ctx.Done():
			return
		}
	}
}

// listen decodes from conn with next until hangUp, which closes conn and waits for the reader.
func listen[M any](ctx context.Context, conn io.Closer, next func() (M, error)) (_ <-chan arrival[M], hangUp func()) {
	ctx, stop := context.WithCancel(ctx)
	arrivals := make(chan arrival[M])
	var reader sync.WaitGroup
	reader.Go(func() { pump(ctx, next, arrivals) })
	return arrivals, func() {
		stop()
		_ = conn.Close()
		reader.Wait()
	}
}
