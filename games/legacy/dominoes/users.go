package dominoes

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"parlor/games/text"
)

// The limits of a users file. Each password takes some tens of milliseconds to hash.
const (
	maxUsersFile = 1 << 20
	maxUsers     = 5000
)

// Listed is a user in the course's users.csv.
type Listed struct {
	Line           int
	Name, Password string
}

// ReadUsers reads the course's name,password file, of at most 1 MiB and 5,000 users, as editors and
// spreadsheets save it. An error names the line and quotes nothing, since any cell may be a password.
func ReadUsers(file io.Reader) ([]Listed, error) {
	data, err := io.ReadAll(io.LimitReader(text.Decode(file), maxUsersFile+1))
	if err != nil {
		return nil, fmt.Errorf("reading the users: %w", err)
	}
	if len(data) > maxUsersFile {
		return nil, errors.New("the file is larger than 1 MiB; import it in parts")
	}
	// The last line end makes an open quote an error there too, as it is on other lines.
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)) + "\n"
	rows := csv.NewReader(strings.NewReader(lines))
	rows.Comma, rows.FieldsPerRecord = separator(lines), -1
	rows.LazyQuotes = true // the course's server writes a quote in a password as it is
	rows.TrimLeadingSpace = rows.Comma != '\t'

	list := userList{lineOf: map[string]int{}, password: 1, width: 2}
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		line, _ := rows.FieldPos(0)
		if err := list.add(line, cells); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	if len(list.users) == 0 {
		return nil, errors.New("the file has no users; write name,password on each line")
	}
	return list.users, nil
}

// separator returns the one that most lines have, since a password may hold a semicolon.
func separator(lines string) rune {
	linesWith := func(r rune) (count int) {
		for line := range strings.Lines(lines) {
			if strings.ContainsRune(strings.TrimSpace(line), r) {
				count++
			}
		}
		return count
	}
	return slices.MaxFunc([]rune{',', '\t', ';'}, func(a, b rune) int { return linesWith(a) - linesWith(b) })
}

// userList gathers the rows of a users file.
type userList struct {
	users                 []Listed
	lineOf                map[string]int
	header                []string
	name, password, width int // columns
}

func (l *userList) add(line int, cells []string) error {
	for i, cell := range cells {
		cells[i] = norm.NFC.String(strings.Trim(cell, " \t\u00a0")) // accents as keyboards type them
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 || slices.Equal(cells, l.header) {
		return nil
	}
	if l.header == nil && l.users == nil {
		if err := l.readHeader(cells); err != nil || l.header != nil {
			return err
		}
	}
	if len(cells) <= max(l.name, l.password) || len(cells) > l.width {
		return fmt.Errorf("expected a name and a password in %d columns, but found %d; correct or remove the line", l.width, len(cells))
	}
	user := Listed{line, cells[l.name], cells[l.password]}
	if err := checkUser(user.Name, user.Password); err != nil {
		return err
	}
	if first, twice := l.lineOf[user.Name]; twice {
		return fmt.Errorf("this name is also on line %d; remove one of the two", first)
	}
	if len(l.users) == maxUsers {
		return fmt.Errorf("a file has at most %d users; import it in parts", maxUsers)
	}
	l.users, l.lineOf[user.Name] = append(l.users, user), line
	return nil
}

// The titles of columns, folded and without spaces, hyphens or underscores.
var (
	loginTitle    = regexp.MustCompile(`^(user(name)?|(nombre(de)?)?usuario|login)$`)
	nameTitle     = regexp.MustCompile(`^(name|nombre)$`)
	passwordTitle = regexp.MustCompile(`^(password|contrase[ñn]a|clave)$`)
	// Either of these may be a user's, but hardly both.
	likeNameTitle     = regexp.MustCompile(`^(userid|id|nick(name)?|alias|account|cuenta|player|jugador|student|alumno|email|correo|(col|columna?|field|campo)1)s?$`)
	likePasswordTitle = regexp.MustCompile(`^(pass|passwd|password|pwd?|pin|key|secret|(col|columna?|field|campo)2)s?$`)
)

// readHeader follows the first row, if it is the titles of the columns. One that only may be is
// refused: as a user it would be a login that anyone can guess, and as a header a user lost.
func (l *userList) readHeader(cells []string) error {
	column := func(title *regexp.Regexp) int {
		return slices.IndexFunc(cells, func(cell string) bool {
			return title.MatchString(strings.NewReplacer(" ", "", "_", "", "-", "").Replace(text.Fold(cell)))
		})
	}
	name, password := column(loginTitle), column(passwordTitle)
	if name < 0 {
		name = column(nameTitle)
	}
	switch {
	case name >= 0 && password >= 0:
		l.header, l.name, l.password, l.width = cells, name, password, len(cells)
	case name >= 0, password >= 0, column(likeNameTitle) >= 0 && column(likePasswordTitle) >= 0:
		return errors.New("this may be a header with titles that are not known; make it name,password or, if it is a user, put that line above it")
	}
	return nil
}
