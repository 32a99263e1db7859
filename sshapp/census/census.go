// Package census counts who and what is in the hall, for the admins' commands, their dashboard
// and the metrics.
package census

import (
	"cmp"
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

// Listings returns the matches under way and the tables that wait. The open pitch is neither while nobody is at it.
func Listings(h *hall.Hall) []hall.Listing {
	return slices.DeleteFunc(h.Listings(), func(listing hall.Listing) bool { return len(listing.Players)+listing.Watchers == 0 })
}

// State says in a few words how far a match has come.
func State(listing hall.Listing) string { return cmp.Or(listing.Progress, string(listing.Phase)) }

// Doing says what a session is at. A raw client has no lobby to be in.
func Doing(presence hall.Presence) string {
	if presence.Transport == SSH {
		return cmp.Or(presence.Doing, "in the lobby")
	}
	return cmp.Or(presence.Doing, "connected")
}
