package panel

import (
	"cmp"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
)

// opening is a click in a window that may bring up a panel, such as a bar for Find and Replace.
type opening struct {
	// before is the window as it was then.
	before *engine.View
	until  time.Time
}

func (v *Viewer) expectPanel(on target.Target, a surface.Action) {
	v.opening = nil
	isCommand := on.Node != nil && (on.Node.Role == surface.RoleButton || strings.HasPrefix(string(on.Node.Role), "menuitem"))
	if isCommand && a.Verb == surface.Click && v.View != nil && v.View.Surface.Kind == surface.KindWindow {
		v.opening = &opening{before: v.View, until: time.Now().Add(scene.ActTimeout)}
	}
}

// followPanel goes to a field that the click has brought up.
func (v *Viewer) followPanel() {
	o := v.opening
	t, isTree := v.content.(*tree)
	if o == nil || !isTree {
		return
	}
	if time.Now().After(o.until) {
		v.opening = nil
		return
	}
	var first, focused *surface.Node
	for _, it := range t.items {
		field := t.field(it.node)
		if !t.isOpenField(it.node) || field.Is(surface.StateReadOnly) || o.shows(v.View, field) {
			continue
		}
		first = cmp.Or(first, it.node)
		if field.Is(surface.StateFocused) {
			focused = it.node
		}
	}
	if first != nil {
		v.opening = nil
		v.seek(v.View.Pin(cmp.Or(focused, first)))
		// The rest of the panel, below the field, comes into view too.
		const rowsAbove = 4
		v.list.At, _ = t.row(v)
		v.list.Top = max(v.list.At-rowsAbove, 0)
	}
}

// shows reports a node of a later view that was on screen before the click.
func (o *opening) shows(view *engine.View, node *surface.Node) bool {
	for was := range o.before.Tree.All() {
		if was.Role != node.Role || was.Is(surface.StateHidden) {
			continue
		}
		if node.Handle != "" && was.Handle == node.Handle || node.Handle == "" && o.before.Key(was) == view.Key(node) {
			return true
		}
	}
	return false
}
