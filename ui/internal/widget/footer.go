package widget

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	"charm.land/lipgloss/v2"

	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/theme"
)

// Tip is one key in the footer. One without a Key is left out.
type Tip struct {
	Key, Does string
	Click     action.Action
}

func (t Tip) width() int { return lipgloss.Width(strings.TrimSpace(t.Key + " " + t.Does)) }

var footer = help.Model{ShortSeparator: "  ", Styles: help.Styles{ShortKey: theme.Strong, ShortDesc: theme.Faint}}

// Footer draws as many tips as fit. The last always does.
func (a Area) Footer(tips []Tip) {
	tips = slices.DeleteFunc(tips, func(t Tip) bool { return t.Key == "" })
	row := a.Inset(1, 0)
	var shown []key.Binding
	x := 0
	for i, t := range tips {
		next := x + t.width() + len(footer.ShortSeparator)
		if last := len(tips) - 1; i < last && next+tips[last].width() > row.W {
			continue
		}
		if t.Click != nil {
			row.Sub(x, 0, t.width(), 1).OnClick(t.Click)
		}
		shown = append(shown, key.NewBinding(key.WithKeys(t.Key), key.WithHelp(t.Key, t.Does)))
		x = next
	}
	row.putView(footer.ShortHelpView(shown))
}
