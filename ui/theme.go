package ui

import (
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/ui/internal/canvas"
)

type line = canvas.Line

// Words are in the default colour, magenta or red, which read on light and dark
// alike. Yellow and green are for symbols and badges.
var (
	faint   = &canvas.Style{Attrs: uv.AttrFaint}
	strong  = &canvas.Style{Attrs: uv.AttrBold}
	accent  = &canvas.Style{Fg: ansi.Magenta}
	heading = &canvas.Style{Fg: ansi.Magenta, Attrs: uv.AttrBold}
	good    = &canvas.Style{Fg: ansi.Green}
	caution = &canvas.Style{Fg: ansi.Yellow}
	bad     = &canvas.Style{Fg: ansi.Red}
	// badge is black on yellow by way of reverse video, which survives NO_COLOR.
	badge = &canvas.Style{Fg: ansi.Yellow, Bg: ansi.Black, Attrs: uv.AttrReverse}
	alarm = &canvas.Style{Fg: ansi.Red, Attrs: uv.AttrReverse | uv.AttrBold}
)

func text(style *canvas.Style, words string) line { return canvas.Text(style, words) }

func embolden(s *canvas.Style) {
	if s.Attrs&uv.AttrFaint == 0 {
		s.Attrs |= uv.AttrBold
	}
}

func fade(s *canvas.Style) { *s = *faint }

func underline(s *canvas.Style) { s.Underline = uv.UnderlineSingle }

func highlight(s *canvas.Style) { *s = canvas.Style{Fg: ansi.Magenta, Attrs: uv.AttrReverse} }

// marked shows, in place, which letters a query matched.
func marked(l line, query string) line {
	for _, at := range l.Find(query) {
		l[at : at+1].Restyle(func(s *canvas.Style) { s.Fg, s.Underline = accent.Fg, uv.UnderlineSingle })
	}
	return l
}
