package football

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"parlor/games"
	rules "parlor/games/football"
	"parlor/games/text"
	"parlor/games/trace"
)

func drawing() []Variant { return []Variant{A, B, C, D, E} }

func twoPlayers() Scene {
	return Scene{
		Players: []Player{{"ann", rules.Red, rules.Cell{X: 7, Y: 4}}, {"bob", rules.Blue, rules.Cell{X: 116, Y: 25}}},
		Ball:    rules.Cell{X: 57, Y: 12}, Score: [2]int{2, 1},
	}
}

func TestEachVariantGetsItsOwnJSON(t *testing.T) {
	const colours = `{"score":{"red":2,"blue":1}}`
	for v, want := range map[Variant][2]string{
		A: {`{"red":[{"name":"ann","x":9,"y":5}],"blue":[{"name":"bob","x":118,"y":26}],"ball":{"x":57,"y":12}}`, colours},
		B: {`{"red":[{"name":"ann","x":9,"y":5}],"blue":[{"name":"bob","x":118,"y":26}],"ball":{"x":57,"y":12}}`, colours},
		C: {`{"reds":[{"name":"ann","x":9,"y":5}],"blues":[{"name":"bob","x":118,"y":26}],"ball":{"x":57,"y":12}}`, colours},
		D: {`{"users":[{"name":"ann","team":0,"locx":7,"locy":4},{"name":"bob","team":1,"locx":114,"locy":24}],` +
			`"ball":{"x":57,"y":12},"score":{"rscore":2,"bscore":1}}`, `{"name":"ann"}`},
		E: {`{"rteam":[{"name":"ann","locx":7,"locy":4}],"bteam":[{"name":"bob","locx":114,"locy":24}],"ball":{"x":57,"y":12}}`,
			`{"score":{"rscore":2,"bscore":1}}`},
	} {
		e := SceneEncoder{Variant: v, Pitch: rules.CoursePitch()}
		if got := e.Scene(twoPlayers()); got != (Frame{Kind: Game, Text: want[0]}) {
			t.Errorf("%v: scene %+v", v, got)
		}
		if got, due := e.Score([2]int{2, 1}, "ann"); got != (Frame{Kind: Score, Text: want[1]}) || !due {
			t.Errorf("%v: score %+v, %v", v, got, due)
		}
		if _, due := e.Score([2]int{2, 1}, ""); due == (v == D) {
			t.Errorf("%v: a score without a goal is due: %v", v, due)
		}
		score, scorer, err := v.DecodeScore(want[1])
		if err != nil || v == D && scorer != "ann" || v != D && score != [2]int{2, 1} {
			t.Errorf("%v: the score is decoded as %v, %q, %v", v, score, scorer, err)
		}
	}
}

func TestAListNeverShrinksForC(t *testing.T) {
	e := SceneEncoder{Variant: C, Pitch: rules.CoursePitch()}
	e.Scene(twoPlayers())
	const want = `{"reds":[{"name":"","x":-1,"y":-1}],"blues":[{"name":"","x":-1,"y":-1}],"ball":{"x":0,"y":0}}`
	if got := e.Scene(Scene{}).Text; got != want {
		t.Errorf("got %s", got)
	}
}

func TestScenesFitAndKeepTheFirstPlayers(t *testing.T) {
	player := rapid.Custom(func(t *rapid.T) Player {
		return Player{
			Name: "p" + rapid.StringOfN(rapid.SampledFrom([]rune(`a"\%김<`)), 0, 30, -1).Draw(t, "name"),
			Cell: rules.Cell{X: rapid.IntRange(0, 114).Draw(t, "x"), Y: rapid.IntRange(0, 24).Draw(t, "y")},
		}
	})
	byTeam := func(a, b Player) int { return int(a.Team - b.Team) }
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.SampledFrom(drawing()).Draw(t, "variant")
		e := SceneEncoder{Variant: v, Pitch: rules.CoursePitch()}
		for range 3 {
			players := rapid.SliceOfN(player, rapid.IntRange(1, 22).Draw(t, "least"), 22).Draw(t, "players")
			for i := range players {
				players[i].Team = games.Seat(i % 2)
			}
			payload := e.Scene(Scene{Players: players}).Text
			got, err := v.DecodeScene(payload)
			if err != nil || len(payload) >= wireOf(v).capacity || strings.Contains(payload, "%") || len(got.Players) < min(len(players), 5) {
				t.Fatalf("%s: %v", payload, err)
			}
			want := players[:len(got.Players)]
			for i := range want {
				want[i].Name = wireName(want[i].Name)
			}
			slices.SortStableFunc(want, byTeam)
			if slices.SortStableFunc(got.Players, byTeam); !slices.Equal(got.Players, want) {
				t.Fatalf("got %v, want %v", got.Players, want)
			}
		}
	})
}

func TestAnotherServersSceneIsRead(t *testing.T) {
	got, err := B.DecodeScene("{\n\t\"red\": [{\"name\": \"ann\\u001b\", \"x\": 9, \"y\": 5, \"fd\": 4}],\n\t\"blue\": [], \"ball\": {\"x\": 57.8, \"y\": 12.1}}")
	want := Scene{Players: twoPlayers().Players[:1], Ball: rules.Cell{X: 57, Y: 12}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for payload, want := range map[string]string{
		`{"red":[],"blue":[],"ball":{"x":5`:              "is JSON",
		`{"red":[],"ball":{"x":5,"y":5}}`:                `"blue" with an array`,
		`{"red":[],"blue":[],"ball":{"x":"5","y":5}}`:    `"x" with a number`,
		`{"red":[7],"blue":[],"ball":{"x":5,"y":5}}`:     `"name" with a string`,
		`{"red":[],"blue":[],"ball":[{"x":5,"y":5},{}]}`: `"ball" with an object`,
	} {
		if _, err := B.DecodeScene(payload); trace.AsViolation(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", payload, err, want)
		}
	}
}

func FuzzScene(f *testing.F) {
	for i, v := range drawing() {
		e := SceneEncoder{Variant: v, Pitch: rules.CoursePitch()}
		score, _ := e.Score([2]int{1, 2}, "ann")
		f.Add(uint8(i), e.Scene(twoPlayers()).Text)
		f.Add(uint8(i), score.Text)
	}
	f.Fuzz(func(t *testing.T, which uint8, payload string) {
		v := drawing()[int(which)%len(drawing())]
		if _, scorer, err := v.DecodeScore(payload); err != nil && trace.AsViolation(err) == nil || scorer != text.Clean(scorer) {
			t.Fatalf("score: %q, %v", scorer, err)
		}
		scene, err := v.DecodeScene(payload)
		if err != nil && trace.AsViolation(err) == nil {
			t.Fatalf("%v is no violation", err)
		}
		e := SceneEncoder{Variant: v, Pitch: rules.CoursePitch()}
		if again, err := v.DecodeScene(e.Scene(scene).Text); err != nil || again.Ball != scene.Ball {
			t.Fatalf("%+v came back as %+v, %v", scene, again, err)
		}
	})
}
