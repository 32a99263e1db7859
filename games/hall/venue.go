package hall

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"parlor/store"
)

// Venue is a place where a match is played: a table, or a pitch with a loop of its own.
type Venue interface {
	// Listing is called often, and must be quick.
	Listing() Listing
	// End annuls the match, for a reason such as "an admin ended it". If there is a result to
	// save, it calls [Hall.Save] before it returns.
	End(reason string)
}

// Listing is a venue as the lobby and the admins see it.
type Listing struct {
	ID       store.MatchID
	Game     string
	Variant  string
	Phase    Phase
	Title    string // what to call it, if not "ana v bo"
	Players  []store.Player
	Progress string
	Watchers int
	Code     string // set if it is private. Whoever has a listing with its code may watch
	Apart    bool   // it waits in a pool that the lobby cannot join
	Started  time.Time
}

// Private reports whether the match is only for those who have its code.
func (l Listing) Private() bool { return l.Code != "" }

// Name returns the listing's title, or else its players.
func (l Listing) Name() string {
	if l.Title != "" {
		return l.Title
	}
	labels := make([]string, len(l.Players))
	for i, player := range l.Players {
		labels[i] = player.Label()
	}
	return strings.Join(labels, " v ")
}

// directory is where the venues are, and at which table each account is.
type directory struct {
	directoryMu sync.Mutex
	venues      map[Venue]struct{}
	codes       map[string]*table
	seated      map[store.PlayerID]*table
}

func newDirectory() directory {
	return directory{venues: map[Venue]struct{}{}, codes: map[string]*table{}, seated: map[store.PlayerID]*table{}}
}

// Open lists a venue until [Hall.Shut]. The venue calls [Hall.Notify] when its listing changes.
func (h *Hall) Open(venue Venue) {
	h.directoryMu.Lock()
	defer h.directoryMu.Unlock()
	h.venues[venue] = struct{}{}
	if t, ok := venue.(*table); ok && t.code != "" {
		h.codes[t.code] = t
	}
	h.Notify()
}

// Shut takes a venue off the lists.
func (h *Hall) Shut(venue Venue) {
	h.directoryMu.Lock()
	defer h.directoryMu.Unlock()
	delete(h.venues, venue)
	if t, ok := venue.(*table); ok {
		forget(h.codes, t.code, t)
	}
	h.Notify()
}

func (d *directory) allVenues() []Venue {
	d.directoryMu.Lock()
	defer d.directoryMu.Unlock()
	return slices.AppendSeq(make([]Venue, 0, len(d.venues)), maps.Keys(d.venues))
}

func (d *directory) venue(id store.MatchID) Venue {
	for _, venue := range d.allVenues() {
		if venue.Listing().ID == id {
			return venue
		}
	}
	return nil
}

// Listings returns every match that is under way or waiting for a player, private ones too, oldest first.
func (h *Hall) Listings() []Listing {
	venues := h.allVenues()
	listings := make([]Listing, 0, len(venues))
	for _, venue := range venues {
		if listing := venue.Listing(); listing.Phase != Over {
			listings = append(listings, listing)
		}
	}
	slices.SortFunc(listings, func(a, b Listing) int { return cmp.Compare(a.ID, b.ID) })
	return listings
}

// End annuls a match.
func (h *Hall) End(id store.MatchID, reason string) error {
	venue := h.venue(id)
	if venue == nil || venue.Listing().Phase == Over {
		return fmt.Errorf("no match %d is under way", id)
	}
	venue.End(reason)
	return nil
}

func (d *directory) tableByCode(code string) *table {
	d.directoryMu.Lock()
	defer d.directoryMu.Unlock()
	return d.codes[code]
}

func (d *directory) tableOf(id store.PlayerID) *table {
	d.directoryMu.Lock()
	defer d.directoryMu.Unlock()
	return d.seated[id]
}

// claim notes that an account has its one seat at t. Only the holder of Hall.seating may claim, having asked tableOf.
func (d *directory) claim(player store.Player, t *table) {
	if player.Kind == store.KindAccount {
		d.directoryMu.Lock()
		defer d.directoryMu.Unlock()
		d.seated[player.ID] = t
	}
}

func (d *directory) unclaim(player store.Player, t *table) {
	d.directoryMu.Lock()
	defer d.directoryMu.Unlock()
	forget(d.seated, player.ID, t)
}
