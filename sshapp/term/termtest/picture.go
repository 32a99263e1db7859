package termtest

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A cell of a picture, in pixels. At this size the font's box-drawing characters meet.
const (
	cellWidth  = 10
	cellHeight = 19
	baseline   = 15
	fontSize   = 16.6
	margin     = 12
)

// Picture writes the screen to a PNG file, as a dark terminal would show it. It needs DejaVu Sans
// Mono: where Debian's fonts-dejavu-core puts it, or else at the path in PARLOR_PICTURE_FONT.
func (s *Screen) Picture(path string) error {
	file, err := os.ReadFile(cmp.Or(os.Getenv("PARLOR_PICTURE_FONT"), "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"))
	if err != nil {
		return err
	}
	typeface, err := opentype.Parse(file)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: fontSize, DPI: 72})
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	s.Look(func(e *vt.Emulator) { err = png.Encode(&encoded, picture(e, face)) })
	if err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o644)
}

func picture(e *vt.Emulator, face font.Face) image.Image {
	ink, paper := color.Color(color.Gray{Y: 0xdd}), color.Color(color.RGBA{R: 0x16, G: 0x16, B: 0x1d, A: 0xff})
	img := image.NewRGBA(image.Rect(0, 0, e.Width()*cellWidth+2*margin, e.Height()*cellHeight+2*margin))
	fill := func(area image.Rectangle, c color.Color) {
		draw.Draw(img, area, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(img.Rect, paper)
	for y := range e.Height() {
		for x := range e.Width() {
			cell := e.CellAt(x, y)
			fg, bg := cmp.Or(cell.Style.Fg, ink), cmp.Or(cell.Style.Bg, paper)
			if cell.Style.Attrs&uv.AttrReverse != 0 {
				fg, bg = bg, fg
			}
			area := image.Rect(0, 0, cell.Width*cellWidth, cellHeight).Add(image.Pt(margin+x*cellWidth, margin+y*cellHeight))
			fill(area, bg)
			if cell.Style.Underline != uv.UnderlineNone {
				fill(image.Rect(area.Min.X, area.Max.Y-2, area.Max.X, area.Max.Y-1), fg)
			}
			if block, ok := blockArea(cell.Content, area); ok {
				fill(block, fg)
				continue
			}
			pen := font.Drawer{Dst: img, Src: image.NewUniform(fg), Face: face}
			for smear := range 1 + int(cell.Style.Attrs&uv.AttrBold) {
				pen.Dot = fixed.P(area.Min.X, area.Min.Y+baseline).Add(fixed.Point26_6{X: fixed.Int26_6(32 * smear)})
				pen.DrawString(cell.Content)
			}
		}
	}
	return img
}

// blockArea returns the part of a cell that a block character fills. Terminals, too, draw these without the font.
func blockArea(content string, area image.Rectangle) (image.Rectangle, bool) {
	switch content {
	case "█":
	case "▀":
		area.Max.Y -= cellHeight - cellHeight/2
	case "▄":
		area.Min.Y += cellHeight / 2
	case "▌":
		area.Max.X -= cellWidth / 2
	case "▐":
		area.Min.X += cellWidth / 2
	default:
		return area, false
	}
	return area, true
}
