package ax

import (
	"slices"
	"strings"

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
			pairItems(current.Children[i].Children, menu.Children)
			menu.Children = current.Children[i].Children
		}
	}
	parent := parents[undrawn]
	parent.Children = slices.DeleteFunc(parent.Children, func(child *surface.Node) bool { return child == current })
}

// pairItems gives each current item the shortcut of its drawn twin, since its own may be a mnemonic.
// A twin that agrees with it also takes its clicks, because the app comes forward for a click on the item itself.
func pairItems(current, drawn []*surface.Node) {
	for _, item := range current {
		twin := twinOf(item, drawn)
		item.Shortcut = twin.Shortcut
		pairItems(item.Children, twin.Children)
		if twin.Role == item.Role && isMenuItem(item) && twin.Takes(surface.Click) && !twin.Is(surface.StateDisabled) {
			from := originOf(item)
			from.clicked = originOf(twin).element
			item.Private = from
		}
	}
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
