package screen

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parlor/games"
	"parlor/games/hall"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
	"parlor/store"
)

// lobby is the first page: the games and other doors on the left, the chosen one on the right, chat below.
type lobby struct {
	app     *App
	chat    *Chat
	menu    look.List
	live    look.List
	inLive  bool // the cursor is among the live matches
	liveID  store.MatchID
	level   games.Level
	variant int
	code    *look.Field // set while a table's code is being typed
	invited string      // the code of the last invitation that rang the bell
}

// door is a row of the menu below the games.
type door struct {
	key, title, blurb string
	open              func(*lobby)
}

func doors() [4]door {
	return [...]door{
		{"o", "Who is online", "Challenge someone, or write to them in private.", func(l *lobby) { l.app.Push(newPeople(l.app, l.request(), l.chat)) }},
		{"s", "Leaderboards", "The best ratings in each game.", func(l *lobby) { l.app.Push(newLeaders(l.app, l.game())) }},
		{"m", "My profile", "Your records, replays, name and keys.", func(l *lobby) { l.app.Push(newProfile(l.app)) }},
		{"?", "Help", "The keys, and what is good to know.", func(l *lobby) { l.app.showHelp() }},
	}
}

func newLobby(app *App) *lobby {
	chat := NewChat(app, app.Visitor.Hall().LobbyRoom)
	chat.Stays = true
	return &lobby{app: app, chat: chat, level: games.Normal}
}

// game returns the game under the cursor, or the first while the cursor is on a door.
func (l *lobby) game() *Game {
	if l.onGame() {
		return &l.app.Config.Games[l.menu.At]
	}
	return &l.app.Config.Games[0]
}

func (l *lobby) onGame() bool { return l.menu.At < len(l.app.Config.Games) }

func (l *lobby) news() hall.GameNews { return l.app.Visitor.Hall().Lobby()[l.game().Info.Name] }

// request is a quick match of the chosen game.
func (l *lobby) request() hall.Request {
	info := &l.game().Info
	request := hall.Request{Game: info.Name}
	if len(info.Variants) > 0 {
		request.Variant = info.Variants[l.variant%len(info.Variants)]
	}
	return request
}

func (l *lobby) Update(msg tea.Msg) tea.Cmd {
	invitation, invited := l.app.Visitor.Invitation()
	key := look.Key(msg)
	switch {
	case msg == term.Refresh{}:
		if invited && invitation.Code != l.invited {
			l.invited = invitation.Code
			l.app.bell()
		}
	case l.code != nil:
		l.typeCode(msg)
	case l.chat.Update(msg):
	case key == "q":
		return tea.Quit
	case key == "t":
		l.chat.Typing = true
	case key == "c":
		l.code = &look.Field{Limit: hall.MaxChat}
	case key == "y" && invited:
		l.app.Warn(l.app.Join(invitation.Code))
	case key == "n" && invited:
		l.app.Visitor.Decline()
	case l.live.Owns(msg), l.inLive && (look.IsListKey(key) || key == "w" || key == "right"):
		l.chooseLive(msg)
	default:
		if l.inLive && l.menu.Owns(msg) {
			l.menu.At = -1 // the cursor was elsewhere, so this click only brings it back
		}
		l.inLive = false
		l.chooseMenu(msg)
	}
	return nil
}

func (l *lobby) typeCode(msg tea.Msg) {
	switch look.Key(msg) {
	case "enter":
		typed := l.code.Text
		if _, code, wholeLine := strings.Cut(typed, " join "); wholeLine {
			typed = code
		}
		if typed != "" {
			l.app.Warn(l.app.Join(typed))
		}
		l.code = nil
	case "esc":
		l.code = nil
	default:
		l.code.Update(msg)
	}
}

// liveMatches returns the chosen game's matches, with the cursor kept on its match as others come and go.
func (l *lobby) liveMatches() []hall.Listing {
	live := l.news().Live
	if i := slices.IndexFunc(live, func(m hall.Listing) bool { return m.ID == l.liveID }); i >= 0 {
		l.live.At = i
	}
	l.inLive = l.inLive && len(live) > 0
	return live
}

func (l *lobby) chooseLive(msg tea.Msg) {
	hadCursor := l.inLive
	l.inLive = true
	live := l.liveMatches()
	if !l.inLive {
		return
	}
	chosen := l.live.Update(msg, len(live)) || look.Key(msg) == "w"
	if l.liveID = live[l.live.At].ID; chosen && hadCursor {
		l.inLive = false
		l.app.Warn(l.app.Watch(live[l.live.At]))
	}
}

func (l *lobby) chooseMenu(msg tea.Msg) {
	count, doors, key := len(l.app.Config.Games), doors(), look.Key(msg)
	chosen := l.menu.Update(msg, count+len(doors))
	for i, door := range doors {
		if key == door.key || chosen && l.menu.At == count+i {
			door.open(l)
			return
		}
	}
	if !l.onGame() {
		return
	}
	game, request := l.game(), l.request()
	switch {
	case chosen:
	case key == "b":
		request.Bot = l.level
	case key == "p":
		request.Private = true
	case key == "a" && game.Info.Solo:
		request.Solo = true
	default:
		l.browse(key, game)
		return
	}
	l.app.Warn(l.app.Play(request))
}

// browse handles the keys that start no match of the player's own.
func (l *lobby) browse(key string, game *Game) {
	switch key {
	case "l":
		levels := games.Levels()
		l.level = levels[(slices.Index(levels, l.level)+1)%len(levels)]
	case "v":
		l.variant++
	case "r":
		l.app.showRules(&game.Info)
	case "w", "right":
		switch live := l.news().Live; {
		case len(live) > 1, len(live) == 1 && key == "right":
			l.inLive = true
		case len(live) == 1 && len(live[0].Players) > 0:
			l.app.Warn(l.app.Watch(live[0]))
		case key == "right":
		case game.Arena != nil:
			l.app.Warn(l.app.Watch(hall.Listing{Game: game.Info.Name}))
		default:
			l.app.Tell("Nobody is playing " + game.Info.Title + " just now.")
		}
	}
}
