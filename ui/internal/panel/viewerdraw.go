package panel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Heading implements Panel.
func (v *Viewer) Heading(s scene.Scene) (string, widget.Line) {
	title := cmp.Or(phrase.Surface(v.Current()), "Surface")
	switch {
	case v.View == nil && v.previous != nil:
		_, note := v.previous.Heading(s)
		return title, note
	case v.View == nil:
		return title, nil
	case s.Paused, v.place != nil:
		return title, widget.Text(theme.Faint, string(v.View.Source))
	default:
		return title, widget.Text(theme.Faint, string(v.View.Source)+" · live")
	}
}

// Tips implements Panel.
func (v *Viewer) Tips(s scene.Scene) []widget.Tip {
	open := s.Tip("open", "actions")
	hints := s.Tip("hints", "hints")
	back := s.Tip("back", "back")
	var tips []widget.Tip
	switch node := v.Selected; {
	case v.Dialog() != nil:
		tips = []widget.Tip{s.Tip("answer", "answer"), back}
	case v.View == nil:
		return []widget.Tip{back, s.Tip("find", "find")}
	case v.showsGrid():
		return gridTips(s)
	case v.AsText && v.Surface.Kind == surface.KindWindow:
		return documentTips(s)
	case v.AsText:
		return v.pageTips(s)
	case node != nil && (node.Role == surface.RolePath || node.Role == surface.RoleURL && s.OpenURL != nil):
		tips = []widget.Tip{s.Tip("open-link", "open"), s.Tip("copy", "copy"), s.Tip("paste", "paste"), hints, back}
	case v.IsTerminal() && node == nil:
		tips = []widget.Tip{s.Tip("type", "type"), hints, back, s.Tip("run", "run"), open}
	case node != nil && node.Takes(surface.Choose):
		tips = []widget.Tip{s.Tip("type", "path"), open, hints, back}
	case node != nil && (node.Takes(surface.Fill) || target.FieldIn(v.View, node) != nil):
		tips = []widget.Tip{s.Tip("type", "edit"), open, hints, back}
	case node != nil && len(node.Actions) == 0:
		tips = []widget.Tip{s.Tip("copy", "copy"), s.Tip("paste", "paste"), open, hints, back}
	default:
		tips = []widget.Tip{open, hints, back}
	}
	if v.Lines != nil {
		return v.historyTips(s)
	}
	tips = append(v.historyTips(s), tips...)
	if v.View != nil && v.Surface.Kind == surface.KindWindow {
		tips = slices.Insert(tips, max(0, len(tips)-1), s.Tip("menus", "menus"))
	}
	if v.Recipes.Any() {
		tips = slices.Insert(tips, 1, s.Tip("recipes", "recipe"))
	}
	if v.Wording != "" {
		tips = slices.Insert(tips, 0, s.Tip("answer", "answer"))
	}
	if v.View != nil && v.View.Document != nil {
		tips = append(tips, s.Tip("other-view", "text"))
	} else if v.grid != nil {
		tips = append(tips, s.Tip("other-view", "grid"))
	}
	filtering := "filter"
	if v.IsTerminal() {
		tips = append(tips, s.Tip("wrap", "wrap"))
		filtering = "search"
	}
	return append(tips, s.Tip("find", "find"), s.Tip("capture", "capture"), s.Tip("filter", filtering), s.Tip("go-there", "go there"))
}

// Draw implements Panel.
func (v *Viewer) Draw(s scene.Scene, area widget.Area, focused bool) {
	if v.Surface.Kind == surface.KindPage && area.H > 2 {
		var row widget.Area
		row, area = area.SplitTop(1)
		// It comes last, to tell how far the text is scrolled now.
		defer v.drawAddress(s, row)
	}
	switch {
	case s.Listed.Gap != nil:
		explainGap(s, area, s.Listed.Gap)
	case !v.Exists() && s.Listed.Filtered:
		area.Explain("No surface matches the filter", "")
	case !v.Exists() && s.Listed.Starting:
		area.Explain("Looking for surfaces…", "")
	case !v.Exists():
		area.Explain("No surface to show", "`action-tui doctor` tests each channel, and `action-tui demo` opens sample panes.")
	case v.Dialog() != nil:
		area.Explain(phrase.Dialog(v.Dialog()), "The page waits for an answer.")
	case v.Failure != nil:
		area.Explain(v.Failure.Message, cmp.Or(phrase.Advice(v.Failure), "It shows here as soon as it can be read."))
	case v.View != nil:
		v.drawView(s, area, focused)
	case v.Surface.Problem != "":
		area.Explain(v.Surface.Problem, "It shows here as soon as it answers.")
	case v.previous == nil:
		area.Explain("Reading…", "")
	case v.previous.View != nil:
		s.Shown = v.previous.Shown
		v.previous.drawView(s, area.Picture(), false)
	}
}

func (v *Viewer) drawView(s scene.Scene, area widget.Area, focused bool) {
	rest := area
	if s.ShowsCard() {
		rest = drawCard(s, area)
	}
	switch {
	case rest.H == 0:
	case v.AsText:
		v.drawText(s, v.drawBanner(s, rest), focused)
	default:
		v.visible().draw(v, s, v.drawWhereabouts(v.drawBanner(s, rest)), focused)
	}
	if v.Surface.Problem != "" {
		area.SetStyle(theme.Faint)
	}
}

// drawBanner shows what is worth knowing before acting, and returns the rest of the area.
func (v *Viewer) drawBanner(s scene.Scene, area widget.Area) widget.Area {
	const longest = 3
	var lines []widget.Line
	add := func(mark, words widget.Line) {
		if len(words) > 0 {
			lines = append(lines, widget.Spaced(mark, words).Wrap(area.W-2)...)
		}
	}
	add(widget.Mark(theme.Warning), widget.Text(theme.Strong, v.Surface.Problem))
	if !v.IsTerminal() && !s.ShowsCard() {
		add(widget.Mark(theme.Waiting), widget.Text(theme.Strong, v.View.Surface.Question))
	}
	conditions := v.View.Surface.ConditionTexts()
	if v.Surface.Kind == surface.KindPage {
		// The address line shows that a page loads, without moving its text.
		conditions = slices.DeleteFunc(conditions, func(text string) bool { return text == "loading" || text == "headless" })
	}
	add(widget.Mark(theme.Warning), widget.Text(theme.Strong, strings.Join(conditions, ", ")))
	if !v.showsGrid() {
		add(widget.Text(theme.Caution, "…"), widget.Text(theme.Faint, v.View.Partial))
	}
	if v.Recipes.Any() {
		lines = append(lines, widget.Spaced(widget.Text(theme.Good, RecipeMark), widget.Text(theme.Faint, v.Recipes.String())))
	}
	banner, rest := area.SplitTop(min(len(lines), longest, area.H/3))
	banner.Inset(1, 1).PutLines(lines)
	return rest
}

// offer makes a drawn node clickable, and gives it a place for a label if it is a target.
func (v *Viewer) offer(node *surface.Node, area, label widget.Area, focused bool) {
	area.OnClick(clicked(scene.Viewer, focused && node == v.Selected, Select{Node: node}))
	if node.IsTarget() {
		label.OnHint(node, action.Batch{scene.Focus{Panel: scene.Viewer}, Select{Node: node}})
	}
}
