package hall

import (
	"slices"
	"testing"
	"time"
)

func TestLobbyListsWhatCanBeJoinedOrWatched(t *testing.T) {
	inHall(t, func(f *fixture) {
		ana, _ := f.duel()
		f.ok(ana.Play("pass"))
		for range lobbyListings {
			sit(f.guest(), versusBot())
		}
		sit(f.walkIn("apart"), Request{Game: "toy", Pool: "class"})
		sit(f.account("cy"), quick())
		wait(time.Second)
		news := f.Lobby()["toy"]
		f.equal([]int{news.Matches, news.Playing, len(news.Live), len(news.Waiting)}, []int{lobbyListings + 1, lobbyListings + 2, lobbyListings, 1})
		f.equal([]string{news.Live[0].Name(), news.Live[0].Progress, news.Waiting[0].Name()}, []string{"ana v bo", "1", "cy"})
		f.equal(news.Live[lobbyListings-1].ID, ana.Latest().ID+lobbyListings-1)
	})
}

func TestPeopleSaysWhatEachDoesAndOmitsPassersBy(t *testing.T) {
	inHall(t, func(f *fixture) {
		f.duel()
		must(f.guest().Watch(Listing{ID: 1}))
		sit(f.guest(), quick())
		f.guest().SetDoing("playing ball")
		must(f.try(Arrival{Passing: true}))
		var doings []string
		for _, person := range f.People() {
			doings = append(doings, person.Doing)
		}
		slices.Sort(doings)
		f.equal(doings, []string{"playing ball", "playing toy", "playing toy", "waiting for toy", "watching toy"})
		f.equal(f.Online(), 5)
	})
}

func (f *fixture) follow(count int) (followers []*Visitor) {
	for range count {
		v := f.guest()
		v.FollowLobby(true)
		followers = append(followers, v)
	}
	wait(time.Minute)
	for _, v := range followers {
		woken(v)
	}
	return followers
}

func TestSmallLobbyHearsAtOnceAndAnIdleOneNothing(t *testing.T) {
	inHall(t, func(f *fixture) {
		v := f.follow(2)
		v[1].FollowLobby(false)
		wait(time.Hour)
		f.equal(woken(v[0]), false)
		f.ok(v[1].Say(f.LobbyRoom(), "hello"))
		wait(0)
		f.equal([]bool{woken(v[0]), woken(v[1])}, []bool{true, false})
	})
}

func TestLargeLobbyHearsOnceASecondSpreadOverIt(t *testing.T) {
	const step = 20 * time.Millisecond
	inHall(t, func(f *fixture) {
		followers := f.follow(3000)
		last := make([]time.Time, len(followers))
		for range 3 * time.Second / step {
			f.Notify()
			wait(step)
			crowd := 0
			for i, v := range followers {
				if woken(v) {
					if gap := time.Since(last[i]); gap < time.Second {
						t.Fatalf("follower %d was woken again after %v", i, gap)
					}
					last[i] = time.Now()
					crowd++
				}
			}
			if crowd > len(followers)/30 {
				t.Fatalf("%d were woken within %v", crowd, step)
			}
		}
		f.equal(time.Since(slices.MinFunc(last, time.Time.Compare)) <= maxRound+step, true)
	})
}
