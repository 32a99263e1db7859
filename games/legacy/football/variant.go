package football

import (
	"fmt"
	"slices"
)

// Variant is one family of clients: a frame layout, a set of type flags and a shape of scene.
type Variant byte

// A is the course document's. The others are what playable clients made of it.
const (
	A Variant = 'A'
	B Variant = 'B'
	C Variant = 'C'
	D Variant = 'D'
	E Variant = 'E'
	F Variant = 'F'
	G Variant = 'G'
	H Variant = 'H'
	J Variant = 'J'
)

func (v Variant) String() string { return string(rune(v)) }

// Kind is what a frame is for. Its number on the wire depends on the variant.
type Kind uint8

// The kinds, in the order of the course document.
const (
	Heart Kind = iota
	Wall
	Msg
	Ack
	Ctl
	Game
	Score
	GameOver
	Fin
	kinds
)

func (k Kind) String() string {
	return "FT_" + [kinds]string{"HEART", "WALL", "MSG", "ACK", "CTL", "GAME", "SCORE", "GAMEOVER", "FIN"}[k]
}

// Every frame starts alike.
const (
	typeSize  = 4
	cookieAt  = 4
	teamAt    = 8
	nameAt    = 12
	probeSize = cookieAt + len(Cookie{})
)

// flags holds the type of each [Kind].
type flags [kinds]int32

// field is where a string lies. Its size includes the NUL.
type field struct{ at, size int }

// controls is where the integers of a [Control] lie.
type controls struct{ action, dirX, dirY, strength int }

// shape is the keys of a variant's scenes and scores. The zero value is sent neither.
type shape struct {
	lists  []string // red's and blue's, or one for both; see [shape.mixed]
	x, y   string
	goals  [2]string
	outer  bool // players count from two columns and one row outside the pitch
	padded bool // the client never erases a player when a list shrinks
}

// mixed reports whether one list holds both teams. The score is then in each scene, and FT_SCORE
// only names a scorer.
func (s shape) mixed() bool { return len(s.lists) == 1 }

type layout struct {
	variant Variant
	size    int
	flags   flags
	name    int // the size of the field
	text    field
	ctl     controls // zero if the variant has none
	shape   shape

	long     bool  // its login has the longer name
	whole    bool  // it may check a frame's length, so none is cut short
	wallOnly bool  // it shows FT_WALL but not FT_MSG, and chats by FT_WALL
	moves    int32 // the action that its moves carry
}

// layouts is all that tells one variant from another. It is never changed.
var layouts = func() []layout {
	var (
		set1 = flags{0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x100}
		set2 = flags{0x01, 0x02, 0x04, 0x08, 0x20, 0x40, 0x80, 0x100, 0x10}
		set3 = flags{0x01, 0x08, 0x04, 0x02, 0x10, 0x20, 0x80, 0x100, 0x40}

		colours, scores = [2]string{"red", "blue"}, [2]string{"rscore", "bscore"}

		shapeB = shape{lists: colours[:], x: "x", y: "y", goals: colours, outer: true}
		shapeC = shape{lists: []string{"reds", "blues"}, x: "x", y: "y", goals: colours, outer: true, padded: true}
		shapeD = shape{lists: []string{"users"}, x: "locx", y: "locy", goals: scores}
		shapeE = shape{lists: []string{"rteam", "bteam"}, x: "locx", y: "locy", goals: scores}
	)
	return []layout{
		{variant: A, size: 4144, flags: set1, name: 20, text: field{32, 4096}, ctl: controls{4128, 4132, 4136, 4140}, shape: shapeB, whole: true},
		{variant: B, size: 2096, flags: set2, name: 20, text: field{48, 2048}, ctl: controls{32, 36, 40, 44}, shape: shapeB},
		{variant: C, size: 1072, flags: set2, name: 20, text: field{32, 1024}, ctl: controls{1056, 1060, 1064, 1068}, shape: shapeC},
		{variant: D, size: 560, flags: set2, name: 20, text: field{48, 512}, ctl: controls{32, 40, 44, 36}, shape: shapeD, long: true},
		{variant: E, size: 620, flags: set2, name: 80, text: field{108, 512}, ctl: controls{92, 100, 104, 96}, shape: shapeE, long: true},
		{variant: F, size: 1072, flags: set2, name: 20, text: field{48, 1024}, ctl: controls{32, 40, 44, 36}},
		{variant: G, size: 1076, flags: set2, name: 20, text: field{52, 1024}, ctl: controls{32, 40, 44, 48}},
		{variant: H, size: 1132, flags: set2, name: 80, text: field{108, 1024}},
		{variant: J, size: 1072, flags: set3, name: 20, text: field{32, 1024}, ctl: controls{1056, 1060, 1064, 1068}, wallOnly: true, moves: 0x08},
	}
}()

func (v Variant) layout() *layout {
	return &layouts[slices.IndexFunc(layouts, func(l layout) bool { return l.variant == v })]
}

// draws reports whether the variant may be sent scenes and scores. G exits on either.
func (v Variant) draws() bool { return v.layout().shape.lists != nil }

// identify returns the variant whose FT_ACK has this size and type. C stands for F too, until [settle].
func identify(ack []byte) (Variant, bool) {
	for i := range layouts {
		if l := &layouts[i]; len(ack) == l.size && integer(ack, 0) == l.flags[Ack] {
			return l.variant, true
		}
	}
	return 0, false
}

// settle says whether to read a datagram as C's or as F's, and whether the sender has shown itself
// for good. Each leaves zero where the other keeps its controls and the start of its text.
func settle(datagram []byte) (v Variant, sure bool) {
	c, f := C.layout(), F.layout()
	if len(datagram) != c.size {
		return C, false
	}
	zero := func(from, to int) bool { return !slices.ContainsFunc(datagram[from:to], isSet) }
	if integer(datagram, 0) != c.flags[Ctl] {
		if zero(c.text.at, f.text.at) {
			return F, false
		}
		return C, false
	}
	likeC, likeF := zero(typeSize, c.ctl.action), zero(typeSize, f.ctl.action) && zero(f.text.at, f.size)
	if likeF && !likeC {
		return F, true
	}
	return C, likeC && !likeF
}

func isSet(b byte) bool { return b != 0 }

// spell lists kinds with their types, for an explanation: "FT_ACK 0x8, FT_FIN 0x100".
func (l *layout) spell(kinds []Kind) (list string) {
	for i, kind := range kinds {
		if i > 0 {
			list += ", "
		}
		list += fmt.Sprintf("%v 0x%02x", kind, l.flags[kind])
	}
	return list
}
