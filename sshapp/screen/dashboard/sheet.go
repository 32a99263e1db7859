package dashboard

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"parlor/sshapp/screen"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// anySheet is a [sheet], whatever its rows are.
type anySheet interface {
	update(msg tea.Msg) error
	catchUp(ctx context.Context, search string) tea.Cmd
	hints() []look.Hint
	draw(c term.Canvas)
}

// sheet is a table that can be sorted and searched. Reading, sorting and searching happen in a
// command, one at a time, so that a key never waits for them, however many rows there are.
type sheet[T any] struct {
	columns []column[T]
	read    func(ctx context.Context) ([]T, error)
	fresh   time.Duration     // how long a reading is good for
	words   func(T) string    // what a search looks at
	same    func(a, b T) bool // of two readings
	watch   func(T) error     // what Enter does, if anything
	empty   string

	wanted  query
	shown   arrangement[T]
	pending chan arrangement[T] // nil unless a command is at work
	list    look.List
}

type column[T any] struct {
	title   string
	width   int  // 0 takes what the others leave
	figure  bool // it is set to the right, and sorts from the greatest
	style   term.Style
	text    func(T) string
	compare func(a, b T) int // if nil, by text
}

// query is how the admin wants the rows.
type query struct {
	by       int // a column
	reversed bool
	search   string
}

// headingClick is a click on the title of a column.
type headingClick int

type entry[T any] struct {
	row   T
	words string // in lower case
}

// arrangement is a reading as a query wants it. It is never changed.
type arrangement[T any] struct {
	query
	all, found []*entry[T]
	staleAt    time.Time // zero before the first reading
	err        error
}

func (s *sheet[T]) update(msg tea.Msg) error {
	clicked, isClick := msg.(headingClick)
	switch key := look.Key(msg); {
	case key == "r", isClick && int(clicked) == s.wanted.by:
		s.wanted.reversed = !s.wanted.reversed
	case isClick:
		s.wanted.by, s.wanted.reversed = int(clicked), false
	case key == "s":
		s.wanted.by, s.wanted.reversed = (s.wanted.by+1)%len(s.columns), false
	case s.list.Update(msg, len(s.shown.found)) && s.watch != nil:
		return s.watch(s.shown.found[s.list.At].row)
	}
	return nil
}

// catchUp shows what the last command made, and returns the next if the rows are stale or not as
// wanted. The result comes by a channel, since a message would go to whichever page is on top.
func (s *sheet[T]) catchUp(ctx context.Context, search string) tea.Cmd {
	s.wanted.search = strings.ToLower(strings.TrimSpace(search))
	select {
	case made := <-s.pending:
		s.show(made)
	default:
	}
	if s.pending != nil || s.shown.query == s.wanted && time.Now().Before(s.shown.staleAt) {
		return nil
	}
	pending, last, wanted := make(chan arrangement[T], 1), s.shown, s.wanted
	s.pending = pending
	return func() tea.Msg {
		pending <- s.arrange(ctx, last, wanted)
		return term.Refresh{}
	}
}

// show keeps the cursor on its row, unless the admin has asked for other rows or another order.
func (s *sheet[T]) show(made arrangement[T]) {
	if made.query != s.shown.query {
		s.list.At = 0
	} else if s.list.At < len(s.shown.found) {
		chosen := s.shown.found[s.list.At].row
		if at := slices.IndexFunc(made.found, func(e *entry[T]) bool { return s.same(e.row, chosen) }); at >= 0 {
			s.list.At = at
		}
	}
	s.shown, s.pending = made, nil
}

func (s *sheet[T]) arrange(ctx context.Context, last arrangement[T], wanted query) arrangement[T] {
	made, stale := last, !time.Now().Before(last.staleAt)
	made.query, made.found = wanted, nil
	if stale {
		var rows []T
		rows, made.err = s.read(ctx)
		made.all, made.staleAt = make([]*entry[T], len(rows)), time.Now().Add(s.fresh)
		for i, row := range rows {
			made.all[i] = &entry[T]{row, strings.ToLower(s.words(row))}
		}
	}
	if stale || wanted.by != last.by || wanted.reversed != last.reversed {
		column, direction := s.columns[wanted.by], 1
		if s.descending(wanted) {
			direction = -1
		}
		made.all = slices.Clone(made.all)
		slices.SortFunc(made.all, func(a, b *entry[T]) int {
			return cmp.Or(direction*column.order(a.row, b.row), strings.Compare(a.words, b.words))
		})
	}
	for _, e := range made.all {
		if strings.Contains(e.words, wanted.search) {
			made.found = append(made.found, e)
		}
	}
	return made
}

func (s *sheet[T]) descending(q query) bool { return s.columns[q.by].figure != q.reversed }

func (c column[T]) order(a, b T) int {
	if c.compare != nil {
		return c.compare(a, b)
	}
	return strings.Compare(strings.ToLower(c.text(a)), strings.ToLower(c.text(b)))
}

func (s *sheet[T]) hints() []look.Hint {
	if s.watch == nil {
		return nil
	}
	return []look.Hint{{Key: "enter", Does: "watch"}}
}

// draw leaves the left of the last row free.
func (s *sheet[T]) draw(c term.Canvas) {
	width, height := c.Size()
	s.cells(c.Sub(2, 0, width-2, 1), func(cell term.Canvas, i int) (string, term.Style) {
		cell.OnClick(headingClick(i))
		switch title := s.columns[i].title; {
		case i != s.wanted.by:
			return title, look.Heading
		case s.descending(s.wanted):
			return title + "▾", look.Title
		default:
			return title + "▴", look.Title
		}
	})
	rows, found := c.Sub(0, 1, width, height-2), s.shown.found
	s.list.Draw(rows, len(found), true, func(row term.Canvas, at int, chosen term.Style) {
		s.cells(row, func(_ term.Canvas, i int) (string, term.Style) {
			return s.columns[i].text(found[at].row), cmp.Or(chosen, s.columns[i].style)
		})
	})
	switch middle := (height - 3) / 2; {
	case s.shown.err != nil:
		rows.Center(middle, screen.Sentence(s.shown.err), look.Bad.Fg())
	case s.shown.staleAt.IsZero():
		rows.Center(middle, "Reading…", look.Dim)
	case len(s.shown.all) == 0:
		rows.Center(middle, s.empty, look.Dim)
	case len(found) == 0:
		rows.Center(middle, "Nothing here has that text.", look.Dim)
	default:
		c.Right(width, height-1, fmt.Sprintf("%d of %d", s.list.At+1, len(found)), look.Dim)
	}
}

// cells writes one line, with each column's text clipped and set to its side.
func (s *sheet[T]) cells(line term.Canvas, content func(cell term.Canvas, i int) (string, term.Style)) {
	const gap, widest = 2, 38
	rest, _ := line.Size()
	for _, column := range s.columns {
		rest -= column.width + gap
	}
	x := 0
	for i, column := range s.columns {
		width := cmp.Or(column.width, min(rest+gap, widest))
		cell := line.Sub(x, 0, width, 1)
		if text, style := content(cell, i); column.figure {
			cell.Right(width, 0, look.Clip(text, width), style)
		} else {
			cell.Text(0, 0, look.Clip(text, width), style)
		}
		x += width + gap
	}
}
