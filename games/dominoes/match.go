package dominoes

import (
	"slices"
	"strconv"

	"parlor/games"
)

type match struct {
	position
	deal     Deal
	chain    []Tile
	opening  Opening
	lacks    [2]Lacks
	last     Event
	status   games.Status
	revealed bool
}

// open lays the highest double in either hand, or failing that the highest tile.
func open(deal Deal) *match {
	m := &match{deal: deal, position: position{
		hands: [2]tileSet{setOf(deal.Hands[0]...), setOf(deal.Hands[1]...)},
		pile:  deal.Pile,
	}}
	candidates := m.hands[0] | m.hands[1]
	if candidates&doubles != 0 {
		candidates &= doubles
	}
	tile := candidates.nth(candidates.len() - 1)
	if m.hands[1].has(tile) {
		m.turn = 1
	}
	m.chain = append(make([]Tile, 0, setSize), tile)
	m.opening = Opening{Seat: m.turn, Tile: tile}
	m.last = Event{Action: Opened, Seat: m.turn, Tile: &tile}
	m.lay(tile, Ends{tile[0], tile[1]})
	m.status = m.judge()
	return m
}

func (m *match) Apply(seat games.Seat, move games.Move) error {
	if err := m.status.Allow(seat); err != nil {
		return err
	}
	event, err := parse(move)
	if err != nil {
		return err
	}
	switch event.Action {
	case Drew:
		event.Tile, err = m.applyDraw()
	case Passed:
		err = m.applyPass()
	default:
		event.End, err = m.applyPlace(*event.Tile, event.End)
	}
	if err != nil {
		return err
	}
	event.Seat = seat
	m.last, m.status = event, m.judge()
	return nil
}

func (m *match) applyDraw() (*Tile, error) {
	if m.playable() != 0 {
		return nil, ErrNeedlessDraw
	}
	if len(m.pile) == 0 {
		return nil, ErrPileEmpty
	}
	m.lacks[m.turn].stuck(m.ends, m.hands[m.turn].len())
	return new(m.draw()), nil
}

func (m *match) applyPass() error {
	if m.playable() != 0 {
		return ErrNeedlessPass
	}
	if len(m.pile) > 0 {
		return ErrMustDraw
	}
	m.lacks[m.turn].stuck(m.ends, m.hands[m.turn].len())
	m.pass()
	return nil
}

func (m *match) applyPlace(tile Tile, end End) (End, error) {
	if !m.hands[m.turn].has(tile) {
		return AnyEnd, ErrNotHeld
	}
	end, err := m.ends.fit(tile).settle(end)
	if err != nil {
		return AnyEnd, err
	}
	if end == Left {
		m.chain = slices.Insert(m.chain, 0, Tile{tile.other(m.ends.Left), m.ends.Left})
		m.opening.Index++
	} else {
		m.chain = append(m.chain, Tile{m.ends.Right, tile.other(m.ends.Right)})
	}
	m.lacks[m.turn].laid(tile)
	m.lay(tile, Ends{m.chain[0][0], m.chain[len(m.chain)-1][1]})
	return end, nil
}

func (m *match) judge() games.Status {
	progress := "chain of " + strconv.Itoa(len(m.chain))
	switch winner, over := m.result(); {
	case !over:
		return games.Turn(m.turn, progress)
	case !m.blocked():
		return games.Ended(winner, "last tile laid", progress)
	case winner == games.Nobody:
		return games.Ended(winner, "blocked, equal pips", progress)
	default:
		return games.Ended(winner, "blocked, fewer pips", progress)
	}
}

func (m *match) Reveal() { m.revealed = true }

func (m *match) View(seat games.Seat) games.View {
	if !seat.Seated() {
		seat = games.Nobody
	}
	view := View{
		Seat:    seat,
		State:   m.status,
		Chain:   slices.Clone(m.chain),
		Ends:    m.ends,
		Opening: m.opening,
		Pile:    len(m.pile),
		Blocked: m.blocked(),
		Last:    m.last,
	}
	sees := func(owner games.Seat) bool { return owner == seat || m.revealed || m.status.Over }
	for owner := range games.Seat(2) {
		player := &view.Players[owner]
		player.Held, player.Lacks = m.hands[owner].len(), m.lacks[owner]
		if sees(owner) {
			player.Hand, player.Pips = m.hand(owner), m.hands[owner].pips()
			player.Dealt = slices.Clone(m.deal.Hands[owner])
		}
	}
	view.Last.Tile = nil
	if m.last.Tile != nil && (m.last.Action != Drew || sees(m.last.Seat)) {
		view.Last.Tile = new(*m.last.Tile)
	}
	if m.revealed {
		view.PileTiles = slices.Clone(m.pile)
	}
	return view
}

// hand lists a seat's tiles in the order that it got them.
func (m *match) hand(seat games.Seat) []Tile {
	hand := make([]Tile, 0, m.hands[seat].len())
	for _, tiles := range [][]Tile{m.deal.Hands[seat], m.deal.Pile} {
		for _, tile := range tiles {
			if m.hands[seat].has(tile) {
				hand = append(hand, tile)
			}
		}
	}
	return hand
}
