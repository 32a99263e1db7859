package battleship

import "slices"

// side is one seat's sea. Views share its slices, so they are replaced or appended to, never changed.
type side struct {
	fleet    *Fleet // nil for a blind seat
	evidence evidence
	wrecked  area // public.Sunk
	public   Sea  // what everyone may know
}

func newSide(fleet *Fleet) side {
	s, blind := side{fleet: fleet, evidence: noEvidence()}, fleet == nil
	s.public = Sea{Blind: blind, Ready: blind, Shots: []Shot{}, Sunk: []Cell{}, Ships: []Ship{}, Afloat: s.evidence.afloat()}
	return s
}

// take records a true answer.
func (s *side) take(shot Shot) {
	if !s.evidence.shot.has(shot.Cell) {
		s.public.Shots = append(s.public.Shots, shot)
	}
	s.evidence.add(shot)
	if shot.sinks() {
		s.public.Afloat = s.evidence.afloat()
	}
	switch {
	case s.fleet == nil:
		// Any answer, even a miss, can settle which cells a sunk frigate had.
		if wrecked := s.evidence.wrecked(s.wrecked); wrecked != s.wrecked {
			s.mark(wrecked, s.evidence.pinned(wrecked))
		}
	case shot.sinks():
		var wrecked area
		var ships []Ship
		for _, ship := range s.fleet {
			if s.evidence.shot.holds(ship.area()) {
				wrecked, ships = wrecked.with(ship.area()), append(ships, ship)
			}
		}
		s.mark(wrecked, ships)
	}
}

func (s *side) mark(wrecked area, ships []Ship) {
	s.wrecked, s.public.Ships = wrecked, ships
	s.public.Sunk = slices.AppendSeq(make([]Cell, 0, wrecked.count()), wrecked.cells())
}

// sea returns what everyone may know of the side or, if open, all that the match knows.
func (s *side) sea(open bool) Sea {
	sea := s.public
	sea.Shots = slices.Clip(sea.Shots)
	switch {
	case open && s.fleet != nil:
		sea.Ships = s.fleet[:]
	case open:
		sea.Ships = s.evidence.pinned(wholeSea())
	}
	return sea
}
