package battleship

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"parlor/games"
)

// Tell puts [View].Last in a sentence.
func (v View) Tell(names games.Names) string {
	last := v.Last
	switch {
	case last.Type == Dealt && v.Phase == Placing:
		return "The fleets are taking their places."
	case last.Type == Dealt, last.Type == Readied && v.Phase == Shooting:
		return fmt.Sprintf("Both fleets are ready, and %s shoots first.", names[0])
	case last.Type == Readied:
		return names[last.Seat] + " is ready."
	case last.Type == Lied:
		return fmt.Sprintf("%s answered %q at %s, which cannot be true: %s.",
			names[last.Seat.Other()], Reply(last.Shot.Answer), last.Shot.Cell, last.Lie.Why)
	}
	told := fmt.Sprintf("%s shot at %s", names[last.Seat], last.Shot.Cell)
	if last.Repeat {
		told += " again"
	}
	switch kind := last.Shot.Kind; {
	case last.Shot.Result == Pending:
		return told + "."
	case last.Shot.Result == Miss:
		return told + " and missed."
	case last.Shot.Result == Hit:
		return fmt.Sprintf("%s and hit %s.", told, kind.withArticle())
	case last.Shot.Result == LastSunk:
		return fmt.Sprintf("%s and sank the last ship, %s.", told, kind.withArticle())
	case last.Repeat:
		return fmt.Sprintf("%s, where %s lies sunk.", told, kind.withArticle())
	default:
		return fmt.Sprintf("%s and sank %s.", told, kind.withArticle())
	}
}

func (k Kind) withArticle() string {
	if k.ships() > 1 {
		return "a " + k.String()
	}
	return "the " + k.String()
}

// Sketch lists what is known of each sea, since a drawn grid is no use to a screen reader.
func (v View) Sketch(names games.Names) []string {
	var sketch []string
	for seat, sea := range v.Seas {
		sketch = append(sketch, fmt.Sprintf("Sea of %s: %d of %d ships afloat.", names[seat], len(sea.Afloat), fleetShips))
		sketch = append(sketch, sea.sketch()...)
	}
	return sketch
}

func (s Sea) sketch() []string {
	var lines []string
	add := func(label, list string) {
		if list != "" {
			lines = append(lines, "  "+label+": "+list+".")
		}
	}
	var afloat, sunk []string
	var hits [Carrier + 1]area
	for _, shot := range s.Shots {
		hits[shot.Kind] = hits[shot.Kind].with(only(shot.Cell))
	}
	for _, ship := range s.Ships {
		if text := ship.Kind.String() + " " + ship.String(); hits[ship.Kind].holds(ship.area()) {
			sunk, hits[ship.Kind] = append(sunk, text), hits[ship.Kind].without(ship.area())
		} else {
			afloat = append(afloat, text)
		}
	}
	add("Ships", strings.Join(afloat, ", "))
	if len(afloat) < len(s.Afloat) {
		add("To sink", listed(slices.Values(s.Afloat)))
	}
	add("Sunk", strings.Join(sunk, ", "))
	for kind := Carrier; kind >= Submarine; kind-- {
		add("Hits on "+kind.withArticle(), listed(hits[kind].cells()))
	}
	add("Misses", listed(hits[NoKind].cells()))
	return lines
}

func listed[T fmt.Stringer](items iter.Seq[T]) string {
	var words []string
	for item := range items {
		words = append(words, item.String())
	}
	return strings.Join(words, ", ")
}
