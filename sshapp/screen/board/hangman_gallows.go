package board

import (
	"math"
	"math/bits"

	"parlor/sshapp/screen/look"
	"parlor/sshapp/term"
)

const (
	minGallows    = 12 // dots square
	maxGallows    = 40
	gallowsStages = 6 // post, beam, head, body, arms and legs: one for each of the usual attempts
	timberStages  = 2
	headStages    = 3
)

// dots is a picture of square dots, two to a cell: bit x of row y.
type dots [maxGallows]uint64

// stroke is a straight line of dots.
type stroke struct{ x0, y0, x1, y1 int }

func (s stroke) length() int { return max(s.x1-s.x0, s.x0-s.x1, s.y1-s.y0, s.y0-s.y1) + 1 }

// trace draws the first part of a path: so many parts of a whole.
func (d *dots) trace(path []stroke, parts, whole int) {
	total := 0
	for _, s := range path {
		total += s.length()
	}
	ink := max(total*parts/whole, min(parts, 1))
	for _, s := range path {
		for i := range min(s.length(), ink) {
			along := float64(i) / float64(max(s.length()-1, 1))
			x, y := math.Round(along*float64(s.x1-s.x0)), math.Round(along*float64(s.y1-s.y0))
			d[s.y0+int(y)] |= 1 << (s.x0 + int(x))
		}
		ink -= s.length()
	}
}

// drawGallows builds as much of the gallows as the misses have earned: all of it only with the last
// attempt. What is still to come is dotted.
func drawGallows(c term.Canvas, misses, attempts int, color term.Color) {
	width, height := c.Size()
	size := min(width-2, 2*height, maxGallows) &^ 1
	if size < minGallows {
		return
	}
	ground, post, x := size-1, size/8, size*11/16
	r, brace, limb := size/8, size/4, size/5 // r is the head's radius
	cut, crown := (r+1)/2, size*3/16&^1
	chin := crown + 2*r
	shoulder, drop, hip := chin+1+size/32, limb-2, ground-2-limb
	stages := [gallowsStages][]stroke{
		{{post, ground - 1, post, 0}},
		{{post + 1, 0, x + 1, 0}, {post + 1, brace, post + brace, 1}, {x, 1, x, crown - 1}},
		{
			{x - r + cut, crown, x + r - cut, crown}, {x + r - cut, crown, x + r, crown + cut},
			{x + r, crown + cut, x + r, chin - cut}, {x + r, chin - cut, x + r - cut, chin},
			{x + r - cut, chin, x - r + cut, chin}, {x - r + cut, chin, x - r, chin - cut},
			{x - r, chin - cut, x - r, crown + cut}, {x - r, crown + cut, x - r + cut, crown},
		},
		{{x, chin + 1, x, hip}},
		{{x - 1, shoulder + 1, x - limb, shoulder + drop}, {x + 1, shoulder + 1, x + limb, shoulder + drop}},
		{{x - 1, hip + 1, x - limb + 1, hip + limb}, {x + 1, hip + 1, x + limb - 1, hip + limb}},
	}
	var plan, timber, man dots
	timber[ground] = 1<<size - 1
	for i, path := range stages {
		built := &man
		if i < timberStages {
			built = &timber
			plan.trace(path, 1, 1)
		}
		built.trace(path, min(max(misses*gallowsStages-i*attempts, 0), attempts), attempts)
	}
	for y := range ground {
		timber[y] |= timber[y] & (1 << post) >> 1 // the post is two dots thick
	}
	eye := '·'
	if misses == attempts {
		color, eye = look.Bad, '×'
	}
	c = c.Sub((width-size)/2, height-size/2, size, size/2)
	for y := range size / 2 {
		upper, lower := timber[2*y]|man[2*y], timber[2*y+1]|man[2*y+1]
		for row := upper | lower | plan[2*y] | plan[2*y+1]; row != 0; row &= row - 1 {
			x := bits.TrailingZeros64(row)
			style, dot := look.Wood.Fg(), uint64(1)<<x
			if (man[2*y]|man[2*y+1])&dot != 0 {
				style = color.Fg()
			}
			if (upper|lower)&dot == 0 {
				c.Set(x, y, '·', look.Dim)
			}
			setDots(c, x, y, upper&dot != 0, lower&dot != 0, style)
		}
	}
	if misses*gallowsStages >= headStages*attempts {
		c.Set(x-r/2, (crown+r)/2, eye, color.Fg()|term.Bold)
		c.Set(x+r/2, (crown+r)/2, eye, color.Fg()|term.Bold)
	}
}
