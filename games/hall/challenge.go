package hall

import (
	"errors"
	"fmt"
	"slices"

	"parlor/games"
	"parlor/store"
)

// Invitation is a challenge that waits for an answer: [Visitor.Join] with its code, or [Visitor.Decline].
type Invitation struct {
	From store.Player
	Game *games.Info
	Code string
}

// Challenge opens a private table and invites the player with that name to it.
func (v *Visitor) Challenge(name string, request Request) (*Chair, error) {
	members := v.hall.named(name)
	switch {
	case len(members) == 0:
		return nil, fmt.Errorf("nobody called %s is online", name)
	case members[0] == v.member:
		return nil, errors.New("you cannot challenge yourself")
	case members[0].player().Kind == store.KindWalkIn:
		return nil, errors.New("a raw client cannot answer a challenge")
	case members[0].busy() != "":
		return nil, fmt.Errorf("wait until %s is back in the lobby; just now they are %s", members[0].player().Name, members[0].busy())
	}
	if err := v.mayTalk(); err != nil {
		return nil, err
	}
	rival := members[0]
	request.Private, request.Solo, request.Bot = true, false, ""
	chair, err := v.Sit(request)
	if err != nil {
		return nil, err
	}
	t := chair.table.Load()
	return chair, t.do(func() error {
		if t.phase != Waiting {
			return nil
		}
		t.invited = rival
		t.publish(aside)
		if !rival.profile.Load().Ignores(v.Player()) { // who is ignored is not told so
			rival.invite(t)
			v.hall.post(&rival.inbox, Line{Text: fmt.Sprintf("%s challenges you to %s (code %s).", v.Player().Name, t.info.Title, t.code)})
		}
		return nil
	})
}

// Invitation returns the newest challenge to the visitor that still stands.
func (v *Visitor) Invitation() (Invitation, bool) {
	t, state := v.member.newestInvitation()
	if t == nil {
		return Invitation{}, false
	}
	return Invitation{state.Players[0].Player, t.info, t.code}, true
}

// Decline turns the visitor's invitation down.
func (v *Visitor) Decline() {
	if t, _ := v.member.newestInvitation(); t != nil {
		_ = t.do(func() error {
			if t.phase == Waiting {
				t.annul(v.Player().Name + " declined")
			}
			return nil
		})
	}
}

// Distraction says what keeps the player who was challenged to this table from answering, or nothing if they are free to.
func (c *Chair) Distraction() string {
	t := c.table.Load()
	t.mu.Lock()
	rival := t.invited
	t.mu.Unlock()
	if rival == nil {
		return ""
	}
	if len(rival.sessions()) == 0 {
		return "They have left."
	}
	if doing := rival.busy(); doing != "" {
		return "Just now they are " + doing + "."
	}
	return ""
}

// busy says what keeps a player from seeing a challenge, or nothing if a session of theirs is free.
func (m *member) busy() (doing string) {
	for _, v := range m.sessions() {
		if doing = v.doing(); doing == "" {
			break
		}
	}
	return doing
}

func (m *member) invite(t *table) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.invitations = append(m.invitations, t)
}

func (m *member) disinvite(t *table) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.invitations = slices.DeleteFunc(m.invitations, func(other *table) bool { return other == t })
	m.nudge()
}

func (m *member) newestInvitation() (*table, *State) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, t := range slices.Backward(m.invitations) {
		if state := t.state.Load(); state.Phase == Waiting {
			return t, state
		}
	}
	return nil, nil
}
