package football

import "parlor/games"

const (
	loginText    = 512
	loginSize    = 20 + 4 + loginText
	longLogin    = 80 + 4 + loginText // of D and E
	responseSize = 4 + loginText
)

// Login is a client's first datagram, the course's LogRequest.
type Login struct {
	Name string
	Team games.Seat
	Text string
}

// loginFields returns the strings of a login of this size. The team lies between them.
func loginFields(size int) (name, text field) {
	return field{0, size - loginText - 4}, field{size - loginText, loginText}
}

// Encode returns the login in the course's layout.
func (l Login) Encode() []byte { return l.encode(loginSize) }

// EncodeLogin returns the login at the size that the variant's own server expects.
func (v Variant) EncodeLogin(l Login) []byte {
	if v.layout().long {
		return l.encode(longLogin)
	}
	return l.Encode()
}

func (l Login) encode(size int) []byte {
	datagram := make([]byte, size)
	name, text := loginFields(size)
	name.write(datagram, l.Name)
	putInteger(datagram, name.size, l.Team)
	text.write(datagram, l.Text)
	return datagram
}

// DecodeLogin reads a login of either length. Its strings are as they came, and may be any bytes.
func DecodeLogin(datagram []byte) (Login, error) {
	if len(datagram) != loginSize && len(datagram) != longLogin {
		return Login{}, broken("a client starts with a whole LogRequest",
			"%d bytes, not %d: name[20], a 32-bit team and msg[512], sent as one struct", loginSize, len(datagram))
	}
	name, text := loginFields(len(datagram))
	return Login{Name: name.read(datagram), Team: team(integer(datagram, name.size)), Text: text.read(datagram)}, nil
}

// Response is the server's answer to a [Login], the course's LogResponse.
type Response struct {
	Refused bool
	Text    string
}

// Encode returns the response at its full size, without which clients exit.
func (r Response) Encode() []byte {
	datagram := make([]byte, responseSize)
	if r.Refused {
		putInteger(datagram, 0, 1)
	}
	field{typeSize, loginText}.write(datagram, quote(r.Text, loginText-1))
	return datagram
}

// DecodeResponse reads the first datagram from a server.
func DecodeResponse(datagram []byte) (Response, error) {
	if len(datagram) != responseSize {
		return Response{}, broken("a server answers a login with a whole LogResponse",
			"%d bytes, not %d: a 32-bit type and msg[512], before any other datagram", responseSize, len(datagram))
	}
	return Response{Refused: integer(datagram, 0) != 0, Text: unquote(field{typeSize, loginText}.read(datagram))}, nil
}
