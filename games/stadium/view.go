package stadium

import (
	"fmt"
	"strconv"
	"strings"

	"parlor/games"
	"parlor/games/football"
	"parlor/games/hall"
	"parlor/games/text"
	"parlor/store"
)

// View is a match at one tick. It is never changed, and all tickets share it.
//
// Names in its scene are labels, so a walk-in's starts with [store.WalkInMark]; see [WireName].
type View struct {
	*football.Scene
	*Crowd
	ID     store.MatchID
	Result *Result // set once the match is over, and its result is on disk or marked Unsaved
}

// Crowd is who is at a match.
type Crowd struct {
	People   [football.Places]store.Player // by place; the zero value where there is no person
	Sides    [2]int                        // how many of them each team has
	Watchers int
}

// Result is how a match ended. The open pitch ends only by being annulled.
type Result struct {
	hall.Result
	Counts [football.Places]bool // it is in the record of the person in this place
}

// placeOf returns the place of an account. Nobody else can be known again.
func (c *Crowd) placeOf(player store.Player) football.Place {
	for place, person := range &c.People {
		if player.Kind == store.KindAccount && person.ID == player.ID {
			return football.Place(place)
		}
	}
	return football.NoPlace
}

// smallerTeam returns the team with fewer people, or else Red.
func (c *Crowd) smallerTeam() games.Seat {
	if c.Sides[football.Blue] < c.Sides[football.Red] {
		return football.Blue
	}
	return football.Red
}

// MaxWireName is the bytes of a name that the raw clients have room for.
const MaxWireName = 19

// WireName returns a name from a scene as raw clients are to see it. On the open pitch these are
// distinct, and all but the walk-ins' own choices fit 19 bytes.
func WireName(name string) string { return strings.TrimPrefix(name, store.WalkInMark) }

// pitchName returns what a scene is to call a newcomer. A walk-in's client knows itself by its
// name, so that is never changed; anyone else's is numbered if it has to be.
func pitchName(scene *football.Scene, player store.Player) (string, error) {
	if !scene.Open {
		return player.Label(), nil
	}
	taken := map[string]bool{}
	for i := range scene.Players {
		if p := &scene.Players[i]; p.Driver != football.Empty {
			taken[WireName(p.Name)] = true
		}
	}
	if player.Kind == store.KindWalkIn {
		if taken[player.Name] {
			return "", ErrNameTaken
		}
		return player.Label(), nil
	}
	for number, suffix := 2, ""; ; number, suffix = number+1, strconv.Itoa(number) {
		stem := text.CutBytes(player.Name, MaxWireName-len(suffix))
		if !taken[stem+suffix] {
			return stem + suffix, nil
		}
	}
}

func score(scene *football.Scene) string {
	return fmt.Sprintf("%d-%d", scene.Score[football.Red], scene.Score[football.Blue])
}

// describe fills in what a listing says of the play.
func (v *View) describe(listing *hall.Listing) {
	sides := [2]string{"bots", "bots"}
	var named [2]bool
	for place, person := range &v.People {
		if person.Kind == "" {
			continue
		}
		listing.Players = append(listing.Players, person)
		if team := football.Place(place).Team(); !named[team] {
			sides[team], named[team] = person.Label(), true
			if others := v.Sides[team] - 1; others > 0 {
				sides[team] += " +" + strconv.Itoa(others)
			}
		}
	}
	listing.Title, listing.Progress, listing.Watchers = sides[0]+" v "+sides[1], score(v.Scene), v.Watchers
	if v.Open {
		listing.Title, listing.Progress = "The open pitch", "empty"
		if people := len(listing.Players); people > 0 {
			listing.Progress = fmt.Sprintf("%d on, %s", people, score(v.Scene))
		}
	}
}
