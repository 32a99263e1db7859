package battleship

import "fmt"

// Rule is a check on a blind seat's answers.
type Rule string

// An answer is checked in this order. The last rule implies the others, which say more about the fault.
const (
	RuleRepeat  Rule = "repeat"  // a cell shot before is answered from its present state
	RuleLast    Rule = "last"    // the last ship goes down on the 17th hit, and only then
	RuleCount   Rule = "count"   // no more hits on a kind, or misses, than there are such cells
	RuleLine    Rule = "line"    // the hits on a ship lie on one line, within its length
	RuleSinking Rule = "sinking" // a ship sinks on its last cell, and only then
	RuleFleet   Rule = "fleet"   // some legal fleet gives every answer
)

// Lie says why an answer cannot be true.
type Lie struct {
	Rule Rule   `json:"rule"`
	Why  string `json:"why"` // a clause without names: "the carrier has 5 cells, so hit 3 cannot sink it"
}

func lie(rule Rule, format string, args ...any) *Lie {
	return &Lie{Rule: rule, Why: fmt.Sprintf(format, args...)}
}

// check returns the rule that an answer breaks, if any. It fills in the kind of a last ship.
func (e *evidence) check(shot *Shot) *Lie {
	if e.shot.has(shot.Cell) {
		return e.checkRepeat(*shot)
	}
	switch hit := e.shot.without(e.hits[NoKind]).count() + 1; {
	case shot.Result == LastSunk && hit < fleetCells:
		return lie(RuleLast, "a fleet has %d cells, so hit %d cannot sink its last ship", fleetCells, hit)
	case shot.Result == LastSunk:
		shot.Kind = e.afloat()[0]
	case shot.Result != Miss && hit == fleetCells:
		return lie(RuleLast, "hit %d sinks the last ship, and must be answered as the end of the game", hit)
	}
	if e.allows(*shot) {
		return nil
	}
	return e.explain(*shot)
}

func (e *evidence) checkRepeat(shot Shot) *Lie {
	var was Kind
	for kind, hits := range e.hits {
		if hits.has(shot.Cell) {
			was = Kind(kind)
		}
	}
	switch {
	case shot.Result == LastSunk:
		return lie(RuleRepeat, "%s was shot before, so it cannot sink the last ship now", shot.Cell)
	case shot.Kind != was:
		return lie(RuleRepeat, "%s was %s when it was first shot", shot.Cell, was)
	case e.allows(shot):
		return nil
	case shot.sinks():
		return lie(RuleRepeat, "%s was shot before, and the %s there is still afloat", shot.Cell, was)
	}
	return lie(RuleRepeat, "%s was shot before, and the %s there is sunk by now", shot.Cell, was)
}

// explain finds the plainest reason why no fleet gives this answer to a first shot.
func (e evidence) explain(shot Shot) *Lie {
	kind := shot.Kind
	e.add(shot)
	hits, length, ships := e.hits[kind].count(), kind.Length(), kind.ships()
	switch {
	case kind == NoKind:
		if hits > seaCells-fleetCells {
			return lie(RuleCount, "a sea has only %d cells of water", seaCells-fleetCells)
		}
	case hits > ships*length:
		return lie(RuleCount, "a fleet has only %d %s cells", ships*length, kind)
	case ships == 1 && allBerths(kind).covering(e.hits[kind]).count() == 0:
		return lie(RuleLine, "the hits on the %s (%s) are not within %d cells of one line", kind, listed(e.hits[kind].cells()), length)
	case hits < e.sunk[kind]*length:
		return lie(RuleSinking, "a %s has %d cells, so %s hit %d cannot sink one", kind, length, kind, hits)
	case hits > ships*length-(ships-e.sunk[kind]):
		return lie(RuleSinking, "a %s has %d cells, so %s hit %d must sink one", kind, length, kind, hits)
	}
	for _, b := range e.berths {
		if b.count() == 0 {
			return lie(RuleFleet, "no place is left where a %s would give all the answers so far", b.kind)
		}
	}
	return lie(RuleFleet, "no five ships fit all the answers so far without overlapping")
}

// afloat lists the kinds of the ships that were not reported sunk, longest first.
func (e *evidence) afloat() []Kind {
	kinds, sunk := make([]Kind, 0, fleetShips), e.sunk
	for _, kind := range Kinds() {
		if sunk[kind]--; sunk[kind] < 0 {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// answers lists what a blind seat can say to a shot at cell without lying.
func (e *evidence) answers(cell Cell) []Answer {
	var answers []Answer
	try := func(answer Answer) {
		if e.check(&Shot{cell, answer}) == nil {
			answers = append(answers, answer)
		}
	}
	try(Answer{Result: Miss})
	for kind := Carrier; kind >= Submarine; kind-- {
		try(Answer{Hit, kind})
		try(Answer{Sunk, kind})
	}
	try(Answer{Result: LastSunk})
	return answers
}
