package reader

import (
	"charm.land/lipgloss/v2"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/theme"
)

// look is a set of ways to draw text.
type look uint8

const (
	strong look = 1 << iota
	slanted
	underlined
	accent
	faint

	title = strong | accent
)

func lookOf(run surface.Inline, isHint bool) look {
	var l look
	if run.Style&surface.StyleStrong != 0 {
		l |= strong
	}
	if run.Style&surface.StyleEmphasis != 0 {
		l |= slanted
	}
	if run.Style&surface.StyleCode != 0 {
		l |= accent
	}
	switch node := run.Target; {
	case isHint, run.Style&surface.StyleStruck != 0, node != nil && (node.Is(surface.StateDisabled) || node.Is(surface.StateCovered)):
		l |= faint
	case run.Kind >= surface.InlineButton:
		l = accent
	case node != nil && node.Is(surface.StateSelected):
		l |= underlined | title
	case node != nil:
		l |= underlined
	case run.Kind == surface.InlineImage:
		l |= faint
	}
	return l
}

func (l look) style() lipgloss.Style {
	style := theme.Plain
	switch {
	case l&faint != 0:
		style = theme.Faint
	case l&accent != 0:
		style = theme.Accent
	}
	return style.Bold(l&strong != 0 && l&faint == 0).Italic(l&slanted != 0).Underline(l&underlined != 0)
}
