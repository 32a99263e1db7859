package dominoes

import (
	"errors"
	"fmt"
	"strings"

	rules "parlor/games/dominoes"
)

// Keyword is the first word of a command.
type Keyword string

// The keywords.
const (
	User     Keyword = "USUARIO"
	Password Keyword = "PASSWORD"
	Register Keyword = "REGISTRO"
	Start    Keyword = "INICIAR-PARTIDA"
	Place    Keyword = "COLOCAR-FICHA"
	Pass     Keyword = "PASO-TURNO"
	Draw     Keyword = "ROBAR-FICHA"
	Help     Keyword = "AYUDA"
	Quit     Keyword = "SALIR"
)

func keywords() []Keyword {
	return []Keyword{User, Password, Register, Start, Place, Pass, Draw, Help, Quit}
}

// usage is the keyword's line in the help.
func (k Keyword) usage() string {
	switch k {
	case User:
		return "USUARIO nombreDeUsuario"
	case Password:
		return "PASSWORD contraseña"
	case Register:
		return "REGISTRO -u nombreDeUsuario -p contraseña"
	case Place:
		return "COLOCAR-FICHA |valor1|valor2|,extremo(derecha/izquierda)"
	default:
		return string(k)
	}
}

// Command is one message from a client.
type Command struct {
	Keyword  Keyword
	Name     string     // of User and Register
	Password string     // of Password and Register
	Tile     rules.Tile // of Place
	End      rules.End  // of Place
}

// ErrKeyword refuses a command that does not start with a keyword.
var ErrKeyword = errors.New("a command starts with one of the protocol's keywords, in upper case")

// ParseCommand reads the text of a [Frame]. Its error is the rule that the text breaks, and never
// quotes it. Unless that is [ErrKeyword], the command has its keyword even then.
func ParseCommand(line string) (Command, error) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return Command{}, ErrKeyword
	}
	c, args := Command{Keyword: Keyword(words[0])}, words[1:]
	var err error
	switch c.Keyword {
	case User:
		c.Name, err = oneWord(c.Keyword, args)
	case Password:
		c.Password, err = oneWord(c.Keyword, args)
	case Register:
		c.Name, c.Password, err = parseRegistration(args)
	case Place:
		c.Tile, c.End, err = parsePlacement(strings.Join(args, " "))
	case Start, Pass, Draw, Help, Quit:
		if len(args) > 0 {
			err = fmt.Errorf("%s stands alone, but more followed it; end each command with LF or NUL, and clear the buffer between commands", c.Keyword)
		}
	default:
		return Command{}, ErrKeyword
	}
	return c, err
}

func oneWord(k Keyword, args []string) (string, error) {
	if len(args) != 1 {
		return "", fmt.Errorf("%s takes exactly one word, not %d", k, len(args))
	}
	return args[0], nil
}

// parseRegistration also takes the en dashes and the -d and -c of the course's handout.
func parseRegistration(args []string) (name, password string, _ error) {
	flag := func(i int) string {
		if i >= len(args) {
			return ""
		}
		return strings.Replace(args[i], "–", "-", 1)
	}
	switch {
	case len(args) < 2 || flag(0) != "-u":
		return "", "", errors.New("REGISTRO goes on with -u, a space and the name")
	case len(args) < 4 || flag(2) != "-p":
		return "", "", errors.New("the name is one word, and is followed by -p, a space and the password")
	case len(args) > 4 && flag(4) != "-d" && flag(4) != "-c":
		return "", "", errors.New("the password is one word, and only -d and -c may follow it")
	}
	return args[1], args[3], nil
}

func parsePlacement(s string) (rules.Tile, rules.End, error) {
	face, side, comma := strings.Cut(s, ",")
	face, side = strings.TrimSpace(face), strings.ToLower(strings.TrimSpace(side))
	if !comma {
		return rules.Tile{}, "", errors.New("COLOCAR-FICHA takes a tile, a comma and a side, and there was no comma")
	}
	if len(face) != len("|a|b|") || face[0] != '|' || face[2] != '|' || face[4] != '|' {
		return rules.Tile{}, "", errors.New("a tile is two digits among three bars, such as |6|2|")
	}
	tile := rules.Tile{int(face[1] - '0'), int(face[3] - '0')}
	switch oneWord := !strings.Contains(side, " "); {
	case max(tile[0], tile[1]) > 6:
		return rules.Tile{}, "", errors.New("the values of a tile go from 0 to 6")
	case oneWord && strings.HasPrefix(side, "izq"):
		return tile, rules.Left, nil
	case oneWord && strings.HasPrefix(side, "der"):
		return tile, rules.Right, nil
	}
	return rules.Tile{}, "", errors.New("the side is one word, izquierda or derecha")
}

// String returns the command as a client sends it, password included.
func (c Command) String() string {
	switch c.Keyword {
	case User:
		return "USUARIO " + c.Name
	case Password:
		return "PASSWORD " + c.Password
	case Register:
		return "REGISTRO -u " + c.Name + " -p " + c.Password
	case Place:
		return "COLOCAR-FICHA " + string(appendTile(nil, c.Tile)) + "," + sideName(c.End)
	default:
		return string(c.Keyword)
	}
}

func sideName(end rules.End) string {
	if end == rules.Left {
		return "izquierda"
	}
	return "derecha"
}
