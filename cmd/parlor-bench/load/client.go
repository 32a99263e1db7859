package load

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

// connecting is how many clients shake hands at once.
const connecting = 16

// Name returns what the person with this number is called.
func Name(person int) string { return "player" + strconv.Itoa(person) }

// Key returns a person's SSH key. It is the same in every run, so that a store can know it beforehand.
func Key(person int) ssh.Signer {
	seed := sha256.Sum256([]byte(Name(person)))
	signer, _ := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:])) // it refuses only unknown types of key
	return signer
}

// Crowd is all the clients of one SSH server. It is safe for concurrent use.
type Crowd struct {
	Addr string

	people  atomic.Int64
	readers sync.WaitGroup
	mu      sync.Mutex
	clients []*Client
}

// Client is one person's connection.
type Client struct {
	*ssh.Client
	crowd  *Crowd
	socket *meter
}

// meter counts what a socket receives.
type meter struct {
	net.Conn
	received atomic.Int64
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Conn.Read(p)
	m.received.Add(int64(n))
	return n, err
}

// Dial logs in the next person.
func (c *Crowd) Dial() (*Client, error) { return c.DialAs(int(c.people.Add(1) - 1)) }

// DialAs logs in the person with this number.
func (c *Crowd) DialAs(person int) (*Client, error) {
	config := &ssh.ClientConfig{
		User: Name(person), Auth: []ssh.AuthMethod{ssh.PublicKeys(Key(person))},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), // the server is our own child, on loopback
	}
	tcp, err := net.DialTimeout("tcp", c.Addr, Patience)
	if err != nil {
		return nil, err
	}
	client := &Client{crowd: c, socket: &meter{Conn: tcp}}
	defer client.limit()()
	conn, channels, requests, err := ssh.NewClientConn(client.socket, c.Addr, config)
	if err != nil {
		return nil, err
	}
	client.Client = ssh.NewClient(conn, channels, requests)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clients = append(c.clients, client)
	return client, nil
}

// limit hangs up unless done is called within Patience.
func (c *Client) limit() (done func() bool) {
	return time.AfterFunc(Patience, func() { _ = c.socket.Close() }).Stop
}

// Open logs in so many more people, and returns once each has a screen that has shown the marker.
func (c *Crowd) Open(count int, command, marker string) ([]*Session, error) {
	sessions := make([]*Session, count)
	return sessions, Each(count, connecting, func(i int) error {
		client, err := c.Dial()
		if err == nil {
			sessions[i], err = client.Open(command, marker)
		}
		return err
	})
}

// Close hangs up every client, and waits for their readers.
func (c *Crowd) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, client := range c.clients {
		_ = client.Close() // the server may have gone first
	}
	c.readers.Wait()
}

// Run times a command without a terminal, whose output must hold the marker.
func (c *Client) Run(command, marker string) (time.Duration, error) {
	defer c.limit()()
	start := time.Now()
	session, err := c.NewSession()
	if err != nil {
		return 0, err
	}
	output, err := session.CombinedOutput(command)
	took := time.Since(start)
	if err != nil || !bytes.Contains(output, []byte(marker)) {
		return 0, fmt.Errorf("%s gave %q, not %q", command, output, marker)
	}
	return took, nil
}

// start opens a session channel and runs a command in it, or the shell if that is empty.
func (c *Client) start(command string, terminal bool) (ssh.Channel, error) {
	defer c.limit()()
	channel, requests, err := c.OpenChannel("session", nil)
	if err != nil {
		return nil, err
	}
	c.crowd.readers.Go(func() { ssh.DiscardRequests(requests) })
	if terminal {
		pty := struct {
			Term                         string
			Columns, Rows, Width, Height uint32
			Modes                        string
		}{Term: "xterm-256color", Columns: columns, Rows: rows, Modes: "\x00"}
		if _, err := channel.SendRequest("pty-req", false, ssh.Marshal(pty)); err != nil {
			return nil, err
		}
	}
	if command == "" {
		_, err = channel.SendRequest("shell", false, nil)
	} else {
		_, err = channel.SendRequest("exec", false, ssh.Marshal(struct{ Command string }{command}))
	}
	return channel, err
}
