package panel

import (
	"strconv"

	"charm.land/lipgloss/v2"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// drawCard draws a prompt's question and choices at the bottom of the area, and returns the rest.
func drawCard(s scene.Scene, area widget.Area) widget.Area {
	const longestQuestion, longestChoice, indent = 3, 2, 4
	choices := target.Choices(s.Shown.PromptView())
	width := area.W - 2
	question := widget.Text(theme.Strong, s.Shown.View.Surface.Question).WrapWithin(width-2, widget.Clamp(area.H-2-len(choices), 1, longestQuestion))
	wrapped := make([][]widget.Line, len(choices))
	height := len(question) + 2
	for i, choice := range choices {
		wrapped[i] = widget.Plain(boxOf(choice)+choice.Name).WrapWithin(width-indent-1, widget.Clamp(area.H-height-(len(choices)-i-1), 1, longestChoice))
		height += len(wrapped[i])
	}
	rest, box := area.SplitBottom(min(height, area.H))
	inside, numbers := drawCardBox(s, box)
	top, list := inside.SplitTop(len(question))
	top.Inset(1, 1).PutLines(question)
	answer := s.Mode.Card
	first := 0
	if answer != nil {
		// Choices that do not all fit have one row each.
		first = widget.Clamp(answer.At-list.H+1, 0, len(choices)-list.H)
	}
	for i := first; i < len(choices); i++ {
		var row widget.Area
		row, list = list.SplitTop(len(wrapped[i]))
		if number := strconv.Itoa(i + 1); len(number) == 1 {
			row.Put(2, 0, widget.Text(numbers, number))
		}
		row.Inset(indent, 1).PutLines(wrapped[i])
		if answer != nil && i == answer.At || answer == nil && choices[i].Is(surface.StateSelected) {
			row.CursorBar(answer != nil)
		}
		if answer != nil && answer.Armed {
			row.Clickable(true).OnClick(answer.Take(i))
		}
	}
	return rest
}

func boxOf(choice *surface.Node) string {
	switch {
	case choice.Is(surface.StateChecked):
		return "[x] "
	case choice.Takes(surface.Check):
		return "[ ] "
	default:
		return ""
	}
}

// drawCardBox returns its inside, and the style for the numbers of the choices.
func drawCardBox(s scene.Scene, area widget.Area) (widget.Area, lipgloss.Style) {
	answer := s.Mode.Card
	var note widget.Line
	switch {
	case answer != nil && s.Shown.PromptHasChanged():
		return area.Box(theme.Bad, widget.Text(theme.Bad, "This prompt has changed"), nil), theme.Faint
	case answer != nil && answer.Armed:
		return area.Box(theme.Accent, widget.Text(theme.Heading, "Answer"), nil), theme.Badge
	case answer == nil:
		if tip := s.Tip("answer", "answer"); tip.Key != "" {
			note = widget.Spaced(widget.Text(theme.Strong, tip.Key), widget.Text(theme.Faint, tip.Does))
			area.OnClick(tip.Click)
		}
	}
	return area.Box(theme.Faint, widget.Plain("Asks"), note), theme.Faint
}
