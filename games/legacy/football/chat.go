package football

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	rules "parlor/games/football"
	"parlor/games/hall"
	"parlor/games/stadium"
	"parlor/games/text"
	"parlor/store"
)

// lineColumns is what a client's chat window shows of a line.
const lineColumns = 90

// hidden stands in the trace for the text of a private line.
const hidden = "(private)"

// whisper returns what follows the @ of a private line, which it reads as the hall does.
func whisper(said string) (addressed string, private bool) {
	return strings.CutPrefix(strings.TrimSpace(text.Clean(said)), "@")
}

func (p *peer) say(said string) {
	var err error
	addressed, private := whisper(said)
	if private {
		said, err = readdress(p.player.ticket.View(), addressed)
	}
	if err == nil {
		err = p.player.visitor.Say(p.player.ticket.Room(), said)
	}
	if err != nil { // which may quote a private line's first word
		p.tell(Frame{Kind: Wall, Text: err.Error()}, private)
	}
}

// readdress turns a name from the scene, where it may be cut or numbered, into the hall's.
func readdress(view *stadium.View, addressed string) (string, error) {
	name, said, _ := strings.Cut(addressed, " ")
	place := placeOf(view, name)
	if place == rules.NoPlace {
		return "@" + addressed, nil
	}
	label := view.People[place].Label()
	if other := placeOf(view, label); other != rules.NoPlace && other != place {
		return "", fmt.Errorf("%s cannot be reached in private while another %s is on the pitch", name, label)
	}
	return "@" + label + " " + said, nil
}

func (p *peer) relayChat(view *stadium.View) {
	for _, line := range p.player.visitor.ChatSince(p.player.ticket.Room(), p.player.chatSeq) {
		p.player.chatSeq = line.Seq
		p.tell(chatFrame(view, line), line.Private())
	}
}

func chatFrame(view *stadium.View, line hall.Line) Frame {
	if line.Notice() {
		return Frame{Kind: Wall, Text: line.Text}
	}
	from := seenAs(view, line.From)
	frame := Frame{Kind: Msg, Team: from.Team, Name: from.Name, Text: line.Text}
	if line.Private() {
		frame.Text = "@" + seenAs(view, line.To).Name + " " + line.Text
	}
	return frame
}

// seenAs returns a person's name and team in the scene. Anyone off the pitch is shown as red.
func seenAs(view *stadium.View, person store.Player) Player {
	if place := slices.Index(view.People[:], person); place >= 0 {
		return Player{Name: stadium.WireName(view.Players[place].Name), Team: view.Players[place].Team}
	}
	return Player{Name: wireName(person.Name)}
}

func (p *peer) notify(notice string) { p.tell(Frame{Kind: Wall, Text: notice}, false) }

// tell sends chat or a notice, in as many frames as it takes lines.
func (p *peer) tell(frame Frame, private bool) {
	meaning, said, indent := "a notice", frame.Text, ""
	if frame.Kind == Msg {
		meaning = "chat from " + frame.Name
		if p.variant.layout().wallOnly {
			frame.Kind, frame.Name, said = Wall, "", frame.Name+": "+said
		}
	}
	if p.unsettled { // so that it reads at both offsets
		indent = strings.Repeat(" ", F.layout().text.at-C.layout().text.at)
	}
	for line := range strings.SplitSeq(ansi.Wrap(said, lineColumns-len(indent), ""), "\n") {
		frame.Text = indent + line
		p.write(p.variant.EncodeServer(frame))
		if private {
			frame.Text, line = hidden, hidden
		}
		p.trace.Sent(p.variant.EncodeServer(frame), fmt.Sprintf("%v: %s: %s", frame.Kind, meaning, line))
	}
}
