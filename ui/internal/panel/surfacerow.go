package panel

import (
	"cmp"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// sections are the headings of the list, in order.
var sections = []string{"WAITING", "TERMINALS", "AGENTS", "BROWSER", "EDITORS", "APPS", "UNAVAILABLE"}

// Section is the index of the heading that a surface stands under.
func Section(s surface.Surface) int {
	if s.Status == surface.StatusWaiting {
		return 0
	}
	switch s.Kind {
	case surface.KindTerminal:
		return 1
	case surface.KindAgent:
		return 2
	case surface.KindPage:
		return 3
	case surface.KindEditor:
		return 4
	case scene.MissingChannel:
		return 6
	default:
		return 5
	}
}

func drawSurface(row widget.Area, s surface.Surface, where, query string) {
	mark, status := Status(s)
	name := widget.Plain(phrase.Surface(s))
	if s.Problem != "" || s.Kind == scene.MissingChannel {
		name.SetStyle(theme.Faint)
	}
	place := widget.Text(theme.Faint, where)
	if room := row.W - name.Width() - len(surface.StatusWaiting) - 5; s.Cwd != "" && place.Width() > room {
		// The end of a path says the most.
		place = widget.Text(theme.Faint, s.Cwd[strings.LastIndexByte(s.Cwd, '/')+1:])
	}
	if len(status) > 0 {
		// Statuses end the row, so that they make a column.
		row.Put(row.W-status.Width(), 0, status)
		row = row.Inset(0, max(status.Width(), len(surface.StatusWaiting))+1)
	}
	row.PutEnds(widget.Spaced(mark, name.Highlight(query)), place.Highlight(query), 0)
}

// Status gives each status a shape and a word, so that none rests on colour.
func Status(s surface.Surface) (mark, word widget.Line) {
	switch {
	case s.Kind == scene.MissingChannel:
		return widget.Text(theme.Faint, "–"), nil
	case s.Problem != "":
		return widget.Text(theme.Faint, "?"), widget.Text(theme.Faint, "no answer")
	case s.Status == surface.StatusWaiting:
		return widget.Mark(theme.Waiting), widget.Text(theme.Strong, "waiting")
	case s.Status == surface.StatusFailed:
		return widget.Mark(theme.Failed), widget.Text(theme.Bad, "failed")
	case s.Status == surface.StatusWorking:
		return widget.Mark(theme.Running), widget.Plain("working")
	case len(s.Conditions) > 0:
		return widget.Mark(theme.Idle), widget.Plain(string(s.Conditions[0]))
	default:
		return widget.Mark(theme.Idle), widget.Text(theme.Faint, string(s.Status))
	}
}

// noteOn returns the second line of a surface's row: what it asks, or what went wrong.
func noteOn(s surface.Surface) string { return cmp.Or(s.Question, s.Failure) }
