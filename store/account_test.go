package store

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
)

func TestNamesAndKeysHaveOneOwner(t *testing.T) {
	s := newStore(t)
	ana, bo := signUp(t, s, "Ana"), signUp(t, s, "bo")
	equal(t, must(s.AccountByName("ＡＮＡ")).Player(), ana)
	wantError(t, s.CreateAccount(newAccount("ANA")), ErrNameTaken)
	wantError(t, s.CreateAccount(newAccount("Ana")), ErrKeyTaken)
	if s.CreateAccount(Account{ID: ana.ID, Name: "cy", Keys: []string{"new"}}) == nil {
		t.Error("an account was overwritten")
	}
	for want, change := range map[error]func(*Account){
		ErrNameTaken: func(a *Account) { a.Name = "ana" },
		ErrKeyTaken:  func(a *Account) { a.Keys[0] = "SHA256:Ana" },
		ErrNoKeys:    func(a *Account) { a.Keys = nil },
	} {
		wantError(t, failure(s.UpdateAccount(bo.ID, func(a *Account) error { change(a); return nil })), want)
	}
	wantError(t, failure(s.UpdateAccount(bo.ID, func(a *Account) error { a.Quiet = true; return ErrClosed })), ErrClosed)
	equal(t, must(s.Account(bo.ID)), newAccount("bo"))
}

func TestUpdateFreesTheOldNameAndKey(t *testing.T) {
	s := newStore(t)
	ana := signUp(t, s, "ana")
	must(finish(s, rated(duel(1, ana, signUp(t, s, "bo")))))
	anna := must(s.UpdateAccount(ana.ID, func(a *Account) error {
		a.Name, a.Keys[0] = "anna", "phone"
		a.Keys = append(a.Keys, "phone")
		return nil
	}))
	equal(t, anna.Keys, []string{"phone"})
	equal(t, must(s.AccountByKey("phone")), anna)
	wantError(t, failure(s.AccountByKey("SHA256:ana")), ErrNotFound)
	wantError(t, failure(s.AccountByName("ana")), ErrNotFound)
	equal(t, must(s.Match(1)).Players[0].Name, "anna")
	equal(t, must(s.Top("dominoes", 1))[0].Player.Name, "anna")
}

func TestDeletedAccountStaysDeleted(t *testing.T) {
	s := newStore(t)
	ana, bo := signUp(t, s, "ana"), signUp(t, s, "bo")
	must(finish(s, rated(duel(1, ana, bo))))
	ok(t, s.DeleteAccount(ana.ID))
	wantError(t, s.DeleteAccount(ana.ID), ErrNotFound)
	late := must(finish(s, rated(duel(2, ana, bo))))

	equal(t, late.Rated, false)
	equal(t, must(s.Standings(ana.ID)), map[string]Standing{})
	equal(t, must(s.History(ana.ID, "", 9)), nil)
	equal(t, must(s.Top("dominoes", 9)), collect(s.Records("dominoes")))
	equal(t, must(s.Standing(bo.ID, "dominoes")).People, Record{Lost: 2})

	ok(t, s.CreateAccount(Account{ID: NewAccountID(), Name: "ana", Keys: []string{"SHA256:ana"}}))
	equal(t, must(s.Match(1)).Players[0].Name, DeletedName)
}

func TestListingHoldsNoTransaction(t *testing.T) {
	s := newStore(t)
	const n = 2*streamPage + 1
	ok(t, s.update(func(t *txn) error {
		for i := range n {
			t.putAccount(newAccount(strconv.Itoa(i)))
		}
		t.addCount(accounts, n)
		return nil
	}))
	seen := map[PlayerID]bool{}
	for _, account := range collect(s.Accounts()) {
		seen[account.ID] = true
	}
	equal(t, len(seen), n)

	listed := 0
	for _, err := range s.Accounts() {
		if err != nil {
			wantError(t, err, ErrClosed)
			break
		}
		listed++
		ok(t, s.Close()) // waits for any open transaction
	}
	equal(t, listed, streamPage)
}

func TestWalkInNamesAreAnyBytes(t *testing.T) {
	s := newStore(t)
	raw := []string{"ana", "Ana", "ana\x00", "Jos\xe9", "Jos\xe8", "Jos%E9", "a b", "a+b", "", strings.Repeat("\xff", 255)}
	for i, name := range raw {
		var id PlayerID
		ok(t, json.Unmarshal(must(json.Marshal(walkIn(name).ID)), &id))
		equal(t, id, walkIn(name).ID)
		must(finish(s, duel(MatchID(i+1), walkIn(name), Player{Kind: KindGuest})))
	}
	equal(t, len(collect(s.Records("dominoes"))), len(raw))
	for _, name := range raw {
		equal(t, len(must(s.History(walkIn(name).ID, "", 9))), 1)
	}
	if WalkInID("dominoes", "ana") == WalkInID("football", "ana") {
		t.Error("two ports share their names")
	}
}

func TestUsersAreCreatedAllOrNone(t *testing.T) {
	s := newStore(t)
	ok(t, s.CreateUsers(User{"ana", "1"}, User{"Jos\xe9", "2"}))
	wantError(t, s.CreateUsers(User{"bo", "3"}, User{"ana", "4"}), UserExistsError{"ana"})
	wantError(t, s.CreateUsers(User{"bo", "3"}, User{"bo", "4"}), UserExistsError{"bo"})
	equal(t, must(s.UserHash("ana")), "1")
	equal(t, must(s.UserHash("Jos\xe9")), "2")
	wantError(t, failure(s.UserHash("Ana")), ErrNotFound)
	equal(t, must(s.Counts()), Counts{Users: 2})
}

func TestBanReplacesOneOnTheSameTarget(t *testing.T) {
	s := newStore(t)
	ban := Ban{Kind: BanKey, Target: "x", Reason: "again"}
	ok(t, s.PutBan(Ban{Kind: BanKey, Target: "x"}))
	ok(t, s.PutBan(Ban{Kind: BanAccount, Target: "x"}))
	ok(t, s.PutBan(ban))
	ok(t, s.DeleteBan(BanAccount, "x"))
	wantError(t, s.DeleteBan(BanAccount, "x"), ErrNotFound)
	equal(t, must(reopen(t, s).Bans()), []Ban{ban})
}
