package dominoes

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	rules "parlor/games/dominoes"
	"parlor/games/text"
)

// Reply is one message from a server, without its LF and padding.
type Reply string

const (
	greeting    Reply = "+OK. Usuario conectado"
	registered  Reply = "+OK. Usuario registrado y sesión iniciada."
	userKnown   Reply = "+OK. Usuario correcto"
	validated   Reply = "+OK. Usuario validado"
	queued      Reply = "+OK. Petición recibida. Quedamos a la espera de más jugadores"
	started     Reply = "+OK. Empieza la partida"
	yourTurn    Reply = "+OK. Turno de partida"
	theirTurn   Reply = "+OK. Turno del otro jugador"
	noNeedDraw  Reply = "+OK. No es necesario robar ficha"
	noNeedPass  Reply = "+OK. No es necesario pasar turno"
	finished    Reply = "+OK. Partida Finalizada. "
	tied        Reply = finished + "Tenemos un empate"
	annulled    Reply = "+OK. La partida ha sido anulada"
	info        Reply = "*INFO. "
	youWon      Reply = info + "HAS GANADO!!!"
	youForfeit  Reply = info + "Has abandonado la partida: cuenta como derrota"
	notSaved    Reply = info + "El resultado no se ha podido guardar"
	tryLater    Reply = info + "El servidor no ha podido atender la petición; inténtalo más tarde"
	helpHeading Reply = info + "Comandos disponibles para su estado actual:"
	closingSoon Reply = info + "El servidor va a cerrar"

	badCommand     Reply = "-ERR. Comando no válido"
	badFormat      Reply = "-ERR. Formato no válido"
	alreadyIn      Reply = "-ERR. Ya has iniciado sesión"
	notRegistered  Reply = "-ERR. Error en el registro. Pruebe con otro nombre de usuario"
	userUnknown    Reply = "-ERR. Usuario incorrecto"
	noUserYet      Reply = "-ERR. Todavía no has introducido el nombre de usuario"
	notValidated   Reply = "-ERR. Error en la validación"
	notIn          Reply = "-ERR. Todavía no has iniciado sesión"
	alreadyWaiting Reply = "-ERR. Ya estás en la lista de espera"
	alreadyPlaying Reply = "-ERR. Ya estás jugando"
	tooManyGames   Reply = "-ERR. Se ha superado el número máximo de  partidas" // two spaces, as in the course
	notPlaying     Reply = "-ERR. Todavía no estás jugando"
	notYourTurn    Reply = "-ERR. No es tu turno"
	notHeld        Reply = "-ERR. No tienes esa ficha"
	noFit          Reply = "-ERR. La ficha no puede ser colocada"
	pileEmpty      Reply = "-ERR. No quedan más fichas en el montón"
	mustDraw       Reply = "-ERR. Antes debes robar ficha"
)

// Clients compare these byte for byte to know when to exit, missing accents and all.
const (
	goodbye  Reply = "+OK. Desconexión procesada"
	goodbyeB Reply = "+OK. Desconexion procesada"
	goodbyeC Reply = "+Ok. Desconexion procesada"
	closedC  Reply = "-ERR. Desconexion servidor"
	closedD  Reply = "Desconexion servidor"
	fullA    Reply = "-ERR. Se ha superado el número máximo de usuarios conectados"
	fullB    Reply = "Numero maximo de clientes alcanzado. Intentalo mas tarde"
	fullC    Reply = "-ERR. Demasiados clientes conectados"
	fullD    Reply = "Demasiados clientes conectados"
)

// serverFull stands in for the greeting, in 250-byte records, since the client may be any of them.
func serverFull() []Reply { return []Reply{fullA, fullB, fullC, fullD} }

// Closing reports whether the reply belongs to a closing sequence, after which a server hangs up.
func (r Reply) Closing() bool {
	return slices.Contains(append(serverFull(), goodbye, goodbyeB, goodbyeC, closedC, closedD), r)
}

// The words that lead a list of tiles.
const (
	handWord  = "FICHAS"
	boardWord = "TABLERO"
	drawnWord = "FICHA"
)

func listTiles(word string, tiles ...rules.Tile) Reply {
	line := append(append(make([]byte, 0, MaxMessage), word...), ' ')
	for _, tile := range tiles {
		line = appendTile(line, tile)
	}
	return Reply(line)
}

func appendTile(line []byte, tile rules.Tile) []byte {
	return append(line, '|', '0'+byte(tile[0]), '|', '0'+byte(tile[1]), '|')
}

func against(name string) Reply { return info + "Jugarás contra " + defuse(name) }

func wonBy(name string) Reply { return finished + defuse(name) + " ha ganado la partida" }

// defuse makes a user's text safe inside a reply. Some clients freeze or quit when a read merely
// contains certain words, so those change case.
func defuse(s string) Reply {
	s = text.Clean(s)
	for _, word := range []string{boardWord, handWord, "+OK.", "+Ok."} {
		s = strings.ReplaceAll(s, word, strings.ToLower(word))
	}
	return Reply(s)
}

// notice words any text as *INFO. replies that fit the framing.
func (f Framing) notice(s string) (replies []Reply) {
	for rest := string(defuse(s)); rest != ""; {
		piece := text.CutBytes(rest, f.variant().longest-len(info))
		if space := strings.LastIndexByte(piece, ' '); space > 0 && piece != rest {
			piece = piece[:space]
		}
		replies, rest = append(replies, info+Reply(piece)), strings.TrimLeft(rest[len(piece):], " ")
		if f == Unknown { // with no padding, a second reply would join the first and overrun client E
			break
		}
	}
	return replies
}

// ErrLongReply is the rule that a server breaks by sending too much without a line end.
var ErrLongReply = fmt.Errorf("a reply has at most %d bytes, and ends in LF", MaxMessage)

// ReplyReader reads a server's replies in any framing.
type ReplyReader struct{ wire *bufio.Reader }

// NewReplyReader returns a reader of the replies that arrive on wire.
func NewReplyReader(wire io.Reader) *ReplyReader { return &ReplyReader{bufio.NewReader(wire)} }

// Read returns the next reply, as it was sent: clean it before showing it. After [ErrLongReply]
// reading may go on.
func (r *ReplyReader) Read() (Reply, error) {
	var line []byte
	for len(line) <= MaxMessage {
		switch b, err := r.wire.ReadByte(); {
		case errors.Is(err, io.EOF) && len(line) > 0:
			return Reply(line), io.ErrUnexpectedEOF
		case err != nil:
			return "", err
		case b == '\n':
			return Reply(bytes.TrimSuffix(line, []byte("\r"))), nil
		case b != 0:
			line = append(line, b)
		}
	}
	return Reply(line), ErrLongReply
}
