package battleship

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	rules "parlor/games/battleship"
	"parlor/games/trace"
)

// MaxLine is the most bytes in a line, with its end.
const MaxLine = 1024

// Line is a message and the bytes that it came as.
type Line struct {
	Message
	Raw string
}

// Decoder reads the lines of either end.
type Decoder struct{ reader *bufio.Reader }

// NewDecoder returns a decoder that holds at most [MaxLine] bytes of r.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{bufio.NewReaderSize(r, MaxLine)} }

// Next returns the next line. A malformed one gives a [trace.Violation], beside its bytes and its
// keyword if it has one; any other error is the stream's.
func (d *Decoder) Next() (Line, error) {
	raw, err := d.reader.ReadSlice('\n')
	line := Line{Raw: string(raw)}
	var broken *trace.Violation
	switch {
	case err == nil:
		line.Message, broken = parse(line.Raw)
	case len(raw) == 0:
		return line, err
	case errors.Is(err, bufio.ErrBufferFull):
		broken = trace.Broken(fmt.Sprintf("a line has at most %d bytes", MaxLine), "LF or CR LF after each message")
	default:
		broken = trace.Broken("every message ends with a line end, and this one never did", "LF or CR LF after it: println, not print")
	}
	if broken != nil {
		return line, broken
	}
	return line, nil
}

func parse(line string) (m Message, broken *trace.Violation) {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	keyword, rest, _ := strings.Cut(line, ":")
	form := Keyword(keyword).form()
	if form == "" {
		return m, unknownKeyword(line)
	}
	m.Keyword = Keyword(keyword)
	// The course's server cuts a player's name at a colon, so that line alone may have too many.
	if got, want := strings.Count(line, ":")+1, strings.Count(form, ":")+1; got < want || got > want && m.Keyword != Player {
		return m, trace.Broken(fmt.Sprintf("colons separate the fields: %s has %d, and this line has %d", keyword, want, got), form)
	}
	first, rest, _ := strings.Cut(rest, ":")
	second, third, _ := strings.Cut(rest, ":")
	switch m.Keyword {
	case Player:
		m.Name = first
	case Winner:
		if m.Name = first; first == "" {
			broken = trace.Broken("the winner's name is not empty", form)
		}
	case Info:
		if m.Name, m.Won, m.Lost = first, number(second), number(third); first == "" || m.Won < 0 || m.Lost < 0 {
			broken = trace.Broken("a record is a name and two counts that fit a signed 32-bit integer", form+", such as INFO:ana:3:1")
		}
	case Shot:
		var ok bool
		if m.Cell, ok = rules.CellAt(number(first), number(second)); !ok {
			broken = trace.Broken("the row and the column are numbers from 0 to 8, with no spaces", form+", such as JUGADA:4:7")
		}
	case Impact:
		if m.Ship, m.Sunk = shipCalled(first), second == "true"; m.Ship == rules.NoKind {
			broken = trace.Broken("a hit names its ship, spelled exactly", "Portaviones, Destructor, Fragata or Submarino")
		} else if !m.Sunk && second != "false" {
			broken = trace.Broken("a hit ends by saying whether the ship sank", "true or false, in lower case")
		}
	}
	return m, broken
}

// number returns the value of a field of decimal digits, or -1.
func number(field string) int {
	n, err := strconv.ParseUint(field, 10, 31)
	if err != nil {
		return -1
	}
	return int(n)
}

func shipCalled(name string) rules.Kind {
	for _, kind := range rules.Kinds() {
		if shipName(kind) == name {
			return kind
		}
	}
	return rules.NoKind
}

// unknownKeyword looks for what the sender meant, to name the slip.
func unknownKeyword(line string) *trace.Violation {
	keywords := []Keyword{Player, Info, Shot, Water, Impact, End, Winner}
	for _, keyword := range keywords {
		switch at := strings.Index(line, string(keyword)); {
		case at == 0:
			return trace.Broken("only a colon or the line's end may follow a keyword", keyword.form())
		case at > 0:
			return trace.Broken("a line is plain text that starts with its keyword: no space, byte-order mark or length comes before it", keyword.form())
		case strings.HasPrefix(strings.ToUpper(line), string(keyword)):
			return trace.Broken("keywords are in upper case", keyword.form())
		}
	}
	if line == "" {
		return trace.Broken("there are no empty lines", "one line end after each message")
	}
	return trace.Broken("a line starts with one of the protocol's keywords", Forms(keywords...))
}
