package store

import "iter"

// Record counts results.
type Record struct {
	Won   int `json:"won"`
	Lost  int `json:"lost"`
	Drawn int `json:"drawn"`
}

// Played returns the number of results.
func (r Record) Played() int { return r.Won + r.Lost + r.Drawn }

// WinPercent returns the share of all results that are wins, from 0 to 100.
func (r Record) WinPercent() float64 { return 100 * float64(r.Won) / float64(max(r.Played(), 1)) }

// Rating is a Glicko-2 rating. The zero Rating means never rated.
type Rating struct {
	Value      float64 `json:"value"`
	Deviation  float64 `json:"deviation"`
	Volatility float64 `json:"volatility"`
	Matches    int     `json:"matches"`
}

// settledDeviation is reached after about a dozen matches against settled equals.
const settledDeviation = 110

// Provisional reports whether the rating is still too unsure to go by.
func (r Rating) Provisional() bool { return r.Matches == 0 || r.Deviation > settledDeviation }

// Standing is how a player has done at one game.
type Standing struct {
	People   Record `json:"people,omitzero"`
	Practice Record `json:"practice,omitzero"` // against bots, or alone
	Rating   Rating `json:"rating,omitzero"`
}

// Ranked is a row of a listing.
type Ranked struct {
	Player   Player   `json:"player"`
	Standing Standing `json:"standing"`
}

// Standing returns the zero Standing for someone who has no result at the game.
func (s *Store) Standing(id PlayerID, game string) (Standing, error) {
	return read(s, func(t *txn) (Standing, error) { return t.ranked(game, id).Standing, nil })
}

// Standings returns a player's standing at each game in which they have a result.
func (s *Store) Standings(id PlayerID) (map[string]Standing, error) {
	return read(s, func(t *txn) (map[string]Standing, error) { return t.standings(id), nil })
}

// Top returns the n highest ratings at a game, provisional ones too.
func (s *Store) Top(game string, n int) ([]Ranked, error) {
	return read(s, func(t *txn) (top []Ranked, _ error) {
		for _, id := range scan[PlayerID](t, ladder, prefix(game)) {
			if len(top) >= n {
				break
			}
			top = append(top, t.namedRow(t.ranked(game, id)))
		}
		return top, nil
	})
}

// Records yields every account and walk-in with a result at the game, in no useful order.
func (s *Store) Records(game string) iter.Seq2[Ranked, error] {
	return stream(s, standings, prefix(game), (*txn).namedRow)
}

func (t *txn) ranked(game string, id PlayerID) (row Ranked) {
	t.get(standings, standingKey(game, id), &row)
	return row
}

func (t *txn) namedRow(row Ranked) Ranked {
	row.Player = t.named(row.Player)
	return row
}

// standings hops from game to game, so it takes two look-ups for each.
func (t *txn) standings(id PlayerID) map[string]Standing {
	found := map[string]Standing{}
	cursor := t.open(standings).Cursor()
	for key, _ := cursor.First(); key != nil; {
		game := gameOf(string(key))
		if row := t.ranked(game, id); row.Player.ID != "" {
			found[game] = row.Standing
		}
		key, _ = cursor.Seek([]byte(game + "\x01"))
	}
	return found
}

// changeStanding keeps the ladder in step with the change.
func (t *txn) changeStanding(game string, p Player, change func(*Standing)) {
	standing := t.ranked(game, p.ID).Standing
	before := standing.Rating
	change(&standing)
	t.put(standings, standingKey(game, p.ID), Ranked{p, standing})
	if standing.Rating != before {
		t.delete(ladder, ladderKey(game, p.ID, before))
		t.put(ladder, ladderKey(game, p.ID, standing.Rating), p.ID)
	}
}

func (t *txn) deleteStandings(id PlayerID) {
	for game, standing := range t.standings(id) {
		t.delete(standings, standingKey(game, id))
		t.delete(ladder, ladderKey(game, id, standing.Rating))
	}
}
