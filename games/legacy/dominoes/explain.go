package dominoes

import (
	"fmt"
	"strings"

	"parlor/games/trace"
)

// explain says in English what a message in a transcript meant.
func explain(kind trace.Kind, bytes []byte) string {
	if kind == trace.Sent {
		return Reply(strings.NewReplacer("\x00", "", "\n", "").Replace(string(bytes))).meaning()
	}
	command, _ := ParseCommand(string(bytes)) // only commands are recorded as received
	return command.meaning()
}

func (c Command) meaning() string {
	switch c.Keyword {
	case User:
		return "starts to log in as " + c.Name
	case Password:
		return "gives the right password"
	case Register:
		return "registers " + c.Name
	case Start:
		return "asks for a game"
	case Place:
		return fmt.Sprintf("lays %s on the %s", c.Tile, c.End)
	case Pass:
		return "passes"
	case Draw:
		return "draws a tile"
	case Help:
		return "asks for help"
	default:
		return "says goodbye"
	}
}

func (r Reply) meaning() string {
	if r.Closing() {
		return "an exit string: the server is about to hang up"
	}
	for _, row := range []struct {
		start   Reply
		meaning string
	}{
		{greeting, "the greeting; the client may log in or register"},
		{registered, "registered, and logged in"},
		{userKnown, "the user exists; PASSWORD comes next"},
		{validated, "logged in"},
		{queued, "waiting for an opponent"},
		{started, "the game starts"},
		{yourTurn, "the client's turn"},
		{theirTurn, "the opponent's turn"},
		{noNeedDraw, "no tile is drawn; it is still the client's turn"},
		{noNeedPass, "no pass is made; it is still the client's turn"},
		{finished, "the result; the client is still logged in"},
		{annulled, "the game is annulled; the client is still logged in"},
		{tooManyGames, "the port has all the games that it may; the client is not queued, and may ask again"},
		{handWord, "the client's hand"},
		{drawnWord, "the tile drawn; it is still the client's turn"},
		{boardWord, "the chain, from left to right"},
		{info, "a remark for the player"},
		{"\t", "a line of help"},
	} {
		if strings.HasPrefix(string(r), string(row.start)) {
			return row.meaning
		}
	}
	return "the command is refused, and nothing has changed"
}
