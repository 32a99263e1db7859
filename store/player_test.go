package store

import "testing"

func TestAWalkInsGivenNameKeepsEveryByte(t *testing.T) {
	for _, raw := range []string{"ana", "a/b c+d%41", "Nu\xf1ez\x1b"} {
		if got := (Player{ID: WalkInID("battleship", raw), Kind: KindWalkIn, Name: "shown"}).GivenName(); got != raw {
			t.Errorf("got %q, want %q", got, raw)
		}
	}
	for _, player := range []Player{{Kind: KindWalkIn, Name: "shown"}, {ID: NewAccountID(), Kind: KindAccount, Name: "shown"}} {
		if got := player.GivenName(); got != "shown" {
			t.Errorf("%+v gave %q", player, got)
		}
	}
}
