package dashboard

import (
	"strconv"

	"parlor/sshapp/census"
	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

// drawNow shows who is online by SSH and by each legacy port, and the matches: by game, if there is room.
func (d *dashboard) drawNow(c term.Canvas) {
	var games []string
	for _, game := range d.app.Config.Games {
		games = append(games, game.Info.Name)
	}
	width, height := c.Size()
	drawTally(c, "ONLINE", d.now.Online, append([]string{census.SSH}, games...), look.Mine)
	y := len(games) + 3
	if y+len(games) >= height {
		y = height - 1
	}
	drawTally(c.Sub(0, y, width, height-y), "MATCHES", d.now.Playing, games, look.Gold)
}

// drawTally shows a total, and below it each name's share.
func drawTally(c term.Canvas, title string, tally census.Tally, names []string, color term.Color) {
	const bars = 17 // the column where they start
	width, _ := c.Size()
	total := tally.Total()
	c.Text(0, 0, title, look.Heading)
	c.Right(bars-1, 0, strconv.Itoa(total), color.Fg()|term.Bold)
	for i, name := range names {
		count, style := tally[name], look.Dim
		if count > 0 {
			style = 0
			c.Sub(bars, 1+i, max(count*(width-bars)/total, 1), 1).Fill('■', color.Fg())
		}
		c.Text(0, 1+i, name, style)
		c.Right(bars-1, 1+i, strconv.Itoa(count), style)
	}
}

// drawHour charts the last hour, each figure on a scale of its own.
func (d *dashboard) drawHour(c term.Canvas) {
	const axis = 8
	width, height := c.Size()
	peaks := d.hour.Peaks(width - axis - 1)
	if len(peaks) == 0 {
		peaks = make([]census.Load, 1)
	}
	peaks[len(peaks)-1] = peaks[len(peaks)-1].Max(d.now.Load())

	chart := func(y, rows int, name string, color term.Color, figure func(census.Load) int) {
		highest := 0
		for _, load := range peaks {
			highest = max(highest, figure(load))
		}
		c.Sub(axis, y, 1, rows).Fill('│', look.Dim)
		c.Set(axis, y, '┤', look.Dim)
		c.Right(axis-1, y, strconv.Itoa(highest), color.Fg()|term.Bold)
		c.Right(axis-1, y+1, name, look.Dim)
		for i, load := range peaks {
			drawBar(c.Sub(width-len(peaks)+i, y, 1, rows), figure(load), highest, color.Fg())
		}
	}
	lower := (height - 1) * 3 / 7
	upper := height - 1 - lower
	chart(0, upper, "online", look.Mine, func(load census.Load) int { return load.Online })
	chart(upper, lower, "matches", look.Gold, func(load census.Load) int { return load.Matches })

	times := c.Sub(axis, height-1, width-axis, 1)
	times.Fill('─', look.Dim)
	times.Text(0, 0, "╰ an hour ago ", look.Dim)
	times.Center(0, " 30 min ", look.Dim)
	times.Right(width-axis, 0, " now", look.Dim)
}

// drawBar fills a column from the bottom, in eighths of a row. Anything above zero shows.
func drawBar(c term.Canvas, value, highest int, style term.Style) {
	_, rows := c.Size()
	full := 8*rows - 3 // short of the top, which keeps two charts apart
	eighths := (value*full + highest - 1) / max(highest, 1)
	for y := rows - 1; eighths > 0; y, eighths = y-1, eighths-8 {
		c.Set(0, y, '▁'+rune(min(eighths, 8)-1), style)
	}
}
