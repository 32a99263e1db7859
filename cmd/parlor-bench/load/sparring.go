package load

import (
	"encoding/json"
	"fmt"
	"io"
)

// Spar plays a match in JSON lines, with the first legal move as soon as it is due, so that the
// opponent never rests. It calls replied at each turn, and returns at the result.
func (c *Client) Spar(command string, replied func()) error {
	channel, err := c.start(command, false)
	if err != nil {
		return err
	}
	defer func() { _ = channel.Close() }()
	for lines := json.NewDecoder(channel); ; {
		var line struct {
			Type, Text string
			Moves      []string
		}
		heard := c.limit()
		err := lines.Decode(&line)
		heard()
		switch {
		case err != nil:
			why, _ := io.ReadAll(channel.Stderr())
			return fmt.Errorf("%s ended without a result, saying %q: %w", command, why, err)
		case line.Type == "error":
			return fmt.Errorf("%s: %s", command, line.Text)
		case line.Type == "result":
			_, err := io.Copy(io.Discard, channel)
			return err
		case line.Type == "turn":
			replied()
			if _, err := fmt.Fprintf(channel, "{\"move\":%q}\n", line.Moves[0]); err != nil {
				return err
			}
		}
	}
}
