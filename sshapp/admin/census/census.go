// Package census counts who and what is in the hall, for the admins' commands, their dashboard
// and the metrics.
package census

import (
	"slices"

	"parlor/games/hall"
)

// SSH is the transport of those who did not come by a legacy port. Each port goes by its game's name.
const SSH = "ssh"

// Tally counts something by transport or by game.
type Tally map[string]int

// Total returns the sum over all.
func (t Tally) Total() (total int) {
	for _, count := range t {
		total += count
	}
	return total
}

// Census is the hall at one moment.
type Census struct {
	Online   Tally // sessions, by transport
	Playing  Tally // matches, by game
	Waiting  Tally // tables that lack a player, by game
	Listings []hall.Listing
}

// Take counts the hall.
func Take(h *hall.Hall) Census {
	c := Census{Online: Tally{}, Playing: Tally{}, Waiting: Tally{}, Listings: Listings(h)}
	for _, presence := range h.People() {
		c.Online[presence.Transport]++
	}
	for _, listing := range c.Listings {
		if listing.Phase == hall.Waiting {
			c.Waiting[listing.Game]++
		} else {
			c.Playing[listing.Game]++
		}
	}
	return c
}

// Listings returns the matches under way and the tables that wait. The open pitch is neither while it is empty.
func Listings(h *hall.Hall) []hall.Listing {
	return slices.DeleteFunc(h.Listings(), func(listing hall.Listing) bool { return len(listing.Players) == 0 })
}
