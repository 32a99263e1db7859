package football

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"parlor/games"
	rules "parlor/games/football"
	"parlor/games/text"
)

// Scene is the JSON of an FT_GAME. Its cells count from the pitch's corner, whatever the variant's do.
type Scene struct {
	Players []Player
	Ball    rules.Cell
	Score   [2]int // only D's scenes carry it
}

// Player is someone in a [Scene].
type Player struct {
	Name string
	Team games.Seat
	Cell rules.Cell
}

// Outer coordinates are the pitch's plus this margin.
const marginX, marginY = 2, 1

// SceneEncoder writes the scenes and scores of one client, which must be of a variant that draws.
type SceneEncoder struct {
	Variant Variant
	Pitch   rules.Pitch

	longest [2]int // of each list so far
}

// Scene returns an FT_GAME with as many of the players as fit, from the first on.
func (e *SceneEncoder) Scene(scene Scene) Frame {
	l := e.Variant.layout()
	entries := make([]string, len(scene.Players))
	for i, p := range scene.Players {
		entries[i] = e.entry(p)
	}
	for ; ; entries = entries[:len(entries)-1] {
		var lists [2][]string
		for i, entry := range entries {
			list := int(scene.Players[i].Team) % len(l.shape.lists)
			lists[list] = append(lists[list], entry)
		}
		out := []byte{'{'}
		for i, key := range l.shape.lists {
			for l.shape.padded && len(lists[i]) < e.longest[i] {
				lists[i] = append(lists[i], `{"name":"","x":-1,"y":-1}`)
			}
			out = fmt.Appendf(out, `"%s":[%s],`, key, strings.Join(lists[i], ","))
		}
		out = fmt.Appendf(out, `"ball":{"x":%d,"y":%d}`, scene.Ball.X, scene.Ball.Y)
		if l.shape.mixed() {
			out = append(out, ","+l.shape.score(scene.Score)...)
		}
		if out = append(out, '}'); len(out) < l.text.size {
			e.longest = [2]int{len(lists[0]), len(lists[1])}
			return Frame{Kind: Game, Text: string(out)}
		}
	}
}

func (e *SceneEncoder) entry(p Player) string {
	s := e.Variant.layout().shape
	x, y := p.Cell.X+marginX, p.Cell.Y+marginY
	if !s.outer {
		x, y = min(max(p.Cell.X, 0), e.Pitch.Width-1), min(max(p.Cell.Y, 0), e.Pitch.Height-1)
	}
	var team string
	if s.mixed() {
		team = fmt.Sprintf(`"team":%d,`, p.Team)
	}
	return fmt.Sprintf(`{%s,%s"%s":%d,"%s":%d}`, nameMember(p.Name), team, s.x, x, s.y, y)
}

// Score returns an FT_SCORE, unless the variant takes each for a goal and there is no scorer.
func (e *SceneEncoder) Score(score [2]int, scorer string) (f Frame, due bool) {
	if s := e.Variant.layout().shape; !s.mixed() {
		return Frame{Kind: Score, Text: "{" + s.score(score) + "}"}, true
	}
	return Frame{Kind: Score, Text: "{" + nameMember(scorer) + "}"}, scorer != ""
}

func (s shape) score(score [2]int) string {
	return fmt.Sprintf(`"score":{"%s":%d,"%s":%d}`, s.goals[0], score[0], s.goals[1], score[1])
}

// nameMember escapes no more than JSON demands, since room is short. A wire name has no control characters.
func nameMember(name string) string {
	return `"name":"` + strings.ReplaceAll(strings.ReplaceAll(wireName(name), `\`, `\\`), `"`, `\"`) + `"`
}

// DecodeScene reads the text of an FT_GAME, for a variant that draws. Names come back safe to show.
func (v Variant) DecodeScene(payload string) (Scene, error) {
	var scene Scene
	s, r := v.layout().shape, reading{kind: Game}
	root := r.root(payload)
	for list, key := range s.lists {
		for _, entry := range member[[]any](&r, root, key, "an array") {
			p := Player{Name: text.Clean(member[string](&r, entry, "name", "a string")), Team: games.Seat(list)}
			if p.Cell = r.cell(entry, s.x, s.y); s.outer {
				p.Cell = rules.Cell{X: p.Cell.X - marginX, Y: p.Cell.Y - marginY}
			}
			if s.mixed() {
				p.Team = team(int32(r.number(entry, "team")))
			}
			scene.Players = append(scene.Players, p)
		}
	}
	if s.padded {
		scene.Players = slices.DeleteFunc(scene.Players, func(p Player) bool { return p.Name == "" })
	}
	scene.Ball = r.cell(r.object(root, "ball"), "x", "y")
	if s.mixed() {
		scene.Score = r.score(root, s)
	}
	if r.err != nil {
		return Scene{}, r.err
	}
	return scene, nil
}

// DecodeScore reads the text of an FT_SCORE, which names the scorer in D and holds the score in the others.
func (v Variant) DecodeScore(payload string) (score [2]int, scorer string, err error) {
	s, r := v.layout().shape, reading{kind: Score}
	if root := r.root(payload); s.mixed() {
		scorer = text.Clean(member[string](&r, root, "name", "a string"))
	} else {
		score = r.score(root, s)
	}
	return score, scorer, r.err
}

// reading is a walk through JSON that remembers its first fault.
type reading struct {
	kind Kind
	err  error
}

func (r *reading) root(payload string) (root any) {
	if err := json.Unmarshal([]byte(payload), &root); err != nil {
		r.err = broken("the text of "+r.kind.String()+" is JSON", "one whole object before the NUL (%s)", text.Clean(err.Error()))
	}
	return root
}

func member[T any](r *reading, parent any, key, sort string) T {
	members, _ := parent.(map[string]any)
	value, ok := members[key].(T)
	if !ok && r.err == nil {
		r.err = broken("every key of "+r.kind.String()+" is mandatory", "%q with %s", key, sort)
	}
	return value
}

func (r *reading) object(parent any, key string) any {
	return member[map[string]any](r, parent, key, "an object")
}

// number truncates, since the course's servers send the ball's position as a real number.
func (r *reading) number(parent any, key string) int {
	const limit = math.MaxInt32 / 2
	return int(min(max(member[float64](r, parent, key, "a number"), -limit), limit))
}

func (r *reading) cell(parent any, x, y string) rules.Cell {
	return rules.Cell{X: r.number(parent, x), Y: r.number(parent, y)}
}

func (r *reading) score(root any, s shape) [2]int {
	goals := r.object(root, "score")
	return [2]int{r.number(goals, s.goals[0]), r.number(goals, s.goals[1])}
}
