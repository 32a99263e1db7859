package course

import (
	"cmp"
	"strings"
	"time"

	"parlor/games"
)

// Password is every dominoes user's.
const Password = "secreto"

const (
	myTurn    = "+OK. Turno de partida"
	theirTurn = "+OK. Turno del otro jugador"
	finished  = "+OK. Partida Finalizada. "
)

// Login is a client of the dominoes port that has given its name.
type Login struct{ *client }

// Claim connects and gives a user's name.
func (p *Port) Claim(name string) (Login, error) {
	c := p.dial()
	c.send("USUARIO " + name)
	c.await("+OK. Usuario correcto")
	return Login{c}, c.err
}

// Prove gives the password, and waits to be let in.
func (l Login) Prove() error {
	l.send("PASSWORD " + Password)
	l.await("+OK. Usuario validado")
	return l.err
}

type dominoes struct {
	table
	hand, chain string // as the wire has them; the hand is the mover's
	drawn       int
}

// Dominoes logs two users in, and has them start a match. Nobody else may be waiting for one.
func (p *Port) Dominoes(names games.Names) (Match, error) {
	d := &dominoes{table: table{names: names}}
	for seat, name := range names {
		login, err := p.Claim(name)
		if err = cmp.Or(err, login.Prove()); err != nil {
			return nil, err
		}
		d.clients[seat] = login.client
		login.send("INICIAR-PARTIDA")
		if seat == 0 {
			login.await("+OK. Petición recibida")
		}
	}
	return d, d.follow()
}

// follow reads what both clients are sent, up to the change of turn or the result.
func (d *dominoes) follow() error {
	var told [2]string
	for seat, c := range d.clients {
		var hand string
		for told[seat] == "" && c.err == nil {
			switch line := c.await("TABLERO ", "FICHAS ", myTurn, theirTurn, finished); {
			case strings.HasPrefix(line, "TABLERO "):
				d.chain = tiles(line)
			case strings.HasPrefix(line, "FICHAS "):
				hand = tiles(line)
			default:
				told[seat] = line
			}
		}
		if told[seat] == myTurn {
			d.turn, d.hand = games.Seat(seat), hand
		}
	}
	if !strings.HasPrefix(told[0], finished) {
		return d.err()
	}
	return d.end(told, finished+"Tenemos un empate", func(name string) string { return finished + name + " ha ganado la partida" })
}

func tiles(line string) string {
	_, list, _ := strings.Cut(line, " ")
	return list
}

// Move times a placement until its TABLERO. The draws before it, and a pass, are not timed.
func (d *dominoes) Move() (time.Duration, error) {
	const pile = 14
	if d.over {
		return 0, nil
	}
	c, placement := d.clients[d.turn], d.placement()
	for ; placement == "" && d.drawn < pile; placement = d.placement() {
		c.send("ROBAR-FICHA")
		d.hand += tiles(c.await("FICHA "))
		d.drawn++
	}
	if placement == "" {
		c.send("PASO-TURNO") // if the last draw blocked the game, its result comes before the refusal of this
		return 0, d.follow()
	}
	start := time.Now()
	c.send(placement)
	d.chain = tiles(c.await("TABLERO "))
	took := time.Since(start)
	return took, d.follow()
}

// placement returns the command that lays the first tile that fits, if any does.
func (d *dominoes) placement() string {
	const size = len("|6|2|")
	left, right := rune(d.chain[1]), rune(d.chain[len(d.chain)-2])
	for hand := d.hand; len(hand) >= size; hand = hand[size:] {
		if tile := hand[:size]; strings.ContainsRune(tile, left) {
			return "COLOCAR-FICHA " + tile + ",izquierda"
		} else if strings.ContainsRune(tile, right) {
			return "COLOCAR-FICHA " + tile + ",derecha"
		}
	}
	return ""
}
