package ax

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// mergeMenuBars makes one menu bar of the two that an app such as LibreOffice has. The one that is drawn opens and has the right
// shortcuts, but updates its items only as it opens. The other has no place on the screen, and its items are always current.
func mergeMenuBars(tree *surface.Node) {
	var bars, parents []*surface.Node
	for parent := range tree.All() {
		for _, child := range parent.Children {
			if child.Role == "menubar" && child.Meaning == "" && !child.Is(surface.StateHidden) {
				bars = append(bars, child)
				parents = append(parents, parent)
			}
		}
	}
	undrawn := slices.IndexFunc(bars, func(bar *surface.Node) bool { return bar.Rect == nil })
	if len(bars) != 2 || undrawn < 0 {
		return
	}
	current := bars[undrawn]
	drawn := bars[1-undrawn]
	sameName := func(a, b *surface.Node) bool { return a.Name == b.Name }
	if drawn.Rect == nil || !slices.EqualFunc(drawn.Children, current.Children, sameName) {
		return
	}
	for i, menu := range drawn.Children {
		// An open menu has just been updated.
		if !slices.ContainsFunc(menu.Children, func(item *surface.Node) bool { return !item.Is(surface.StateHidden) }) {
			pairItems(current.Children[i].Children, menu.Children, originOf(current.Children[i]).element)
			menu.Children = current.Children[i].Children
		}
	}
	parent := parents[undrawn]
	parent.Children = slices.DeleteFunc(parent.Children, func(child *surface.Node) bool { return child == current })
}

// pairItems gives each current item the shortcut of its drawn twin, since its own may be a mnemonic.
// A twin that agrees with it also takes its clicks, because the app comes forward for a click on the item itself.
func pairItems(current, drawn []*surface.Node, undrawnMenu *platform.Element) {
	for _, item := range current {
		twin := twinOf(item, drawn)
		item.Shortcut = twin.Shortcut
		pairItems(item.Children, twin.Children, undrawnMenu)
		from := originOf(item)
		if twin.Role == item.Role && isMenuItem(item) && twin.Takes(surface.Click) && !twin.Is(surface.StateDisabled) {
			from.clicked = originOf(twin).element
		} else {
			from.undrawnMenu = undrawnMenu
		}
		item.Private = from
	}
}

// leaveUndrawnMenu gives the window's keys back to its document. After a click, the bar that nobody sees keeps them until Escape.
func (a *Adapter) leaveUndrawnMenu(ctx context.Context, step surface.Step) {
	menu := originOf(step.Target).undrawnMenu
	if menu == nil {
		return
	}
	// The app says so only once it is idle again.
	hasKeys := wait.Within(ctx, focusWait, pollInterval, func() bool {
		now, err := a.backend.Reread(ctx, menu)
		return err == nil && slices.Contains(now.States, surface.StateFocused)
	})
	if !hasKeys {
		return
	}
	// A dialog that the item has opened would get the key.
	window, _, err := a.backend.Read(platform.WithoutMenus(ctx), windowID(step.Observation.Surface))
	if err != nil || window.BlockedBy != nil {
		return
	}
	escape := surface.Step{
		Observation: step.Observation, Target: step.Observation.Tree, Route: postRoute,
		Action: surface.Action{Verb: surface.Press, Keys: []surface.Key{{Name: "escape"}}},
	}
	// The click itself has been delivered.
	_, _ = a.sendInput(ctx, escape)
}

// twinOf returns the only drawn item of an item's name, or else an empty node. "Undo: Typing" is the twin of "Undo".
func twinOf(item *surface.Node, drawn []*surface.Node) *surface.Node {
	command, _, _ := strings.Cut(item.Name, ": ")
	for _, name := range []string{item.Name, command} {
		alike := slices.DeleteFunc(slices.Clone(drawn), func(other *surface.Node) bool { return other.Name != name })
		if name != "" && len(alike) == 1 {
			return alike[0]
		}
	}
	return &surface.Node{}
}
