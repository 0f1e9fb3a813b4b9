package recipe

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// wrappers are the elements that a page's tree leaves out, although they tell what belongs together.
const wrappers = "css=div, section, figure"

// near keeps those of a view's nodes that lie by the text of the selector's NearTextTarget, and reports whether the surface repeats that text.
func (f *finder) near(ctx context.Context, s Selector, view *engine.View, nodes []*surface.Node) (near []*surface.Node, repeated bool, err error) {
	text, err := f.textOf(ctx, s.NearTextTarget)
	if err != nil || text == "" {
		return nil, false, err
	}
	if f.engine == nil || view.Source != surface.ChannelDOM {
		near, repeated = nearText(view, nodes, text)
		return near, repeated, nil
	}
	elements := wrappers
	if _, css, uses := strings.Cut(s.Match, "css="); uses && usesCSS(strings.TrimSpace(s.Match)) {
		elements += ", " + css
	}
	wrapped, _, err := f.engine.Matches(ctx, f.scope, elements, true)
	if err != nil {
		return nil, false, err
	}
	own := map[string]*surface.Node{}
	for _, node := range nodes {
		own[node.Handle] = node
	}
	same := slices.DeleteFunc(slices.Collect(wrapped.Tree.All()), func(node *surface.Node) bool { return node.Handle == "" || own[node.Handle] == nil })
	near, repeated = nearText(wrapped, same, text)
	for i, node := range near {
		near[i] = own[node.Handle]
	}
	return near, repeated, nil
}

// textOf prefers what was entered, since a field is often emptied once it has been submitted.
func (f *finder) textOf(ctx context.Context, name string) (string, error) {
	if text, ok := f.entered[name]; ok {
		return text, nil
	}
	hit, err := f.find(ctx, name)
	if err != nil || len(hit.nodes) != 1 {
		return "", err
	}
	return hit.view.Text(hit.nodes[0]), nil
}

// nearText keeps the nodes that share the smallest container with each place that repeats the text.
// It never looks past the row or the item that holds the text, so a neighbour's nodes are not near.
func nearText(view *engine.View, nodes []*surface.Node, text string) (near []*surface.Node, repeated bool) {
	echoes := echoesOf(view, surface.FoldText(text))
	holders := map[*surface.Node]bool{}
	for _, node := range nodes {
		for ; node != nil; node = view.Parent(node) {
			holders[node] = true
		}
	}
	boxes := map[*surface.Node]bool{}
	for _, box := range echoes {
		role := box.Role
		inItem := false
		for up := box; up != nil; up = view.Parent(up) {
			inItem = inItem || isItem(up)
		}
		for depth := 0; !holders[box] && !isItem(box) && box != view.Tree; depth++ {
			// A card beside this one, with a text of its own in the same place, marks where an item ends.
			parent := view.Parent(box)
			if !inItem && depth > 0 && slices.ContainsFunc(parent.Children, func(card *surface.Node) bool { return holders[card] && hasTextAt(card, depth, role) }) {
				break
			}
			box = parent
		}
		boxes[box] = true
	}
	for _, node := range nodes {
		for up := node; up != nil; up = view.Parent(up) {
			if boxes[up] {
				near = append(near, node)
				break
			}
		}
	}
	return near, len(echoes) > 0
}

func hasTextAt(node *surface.Node, depth int, role surface.Role) bool {
	if depth == 0 {
		return node.Role == role && node.Name != ""
	}
	return !node.IsTarget() && slices.ContainsFunc(node.Children, func(child *surface.Node) bool { return hasTextAt(child, depth-1, role) })
}

func isItem(node *surface.Node) bool {
	return node.Role == surface.RoleRow || node.Role == "listitem" || node.Role == "article" || node.Role == "treeitem"
}

// echoesOf returns the nodes that are named by the text, or else those whose names hold it as whole words.
func echoesOf(view *engine.View, folded string) []*surface.Node {
	var whole, within []*surface.Node
	for node := range view.Tree.All() {
		switch name := surface.FoldText(node.Name); {
		case folded == "", node == view.Tree, node.Is(surface.StateHidden), node.Takes(surface.Fill):
		case name == folded:
			whole = append(whole, node)
		case holdsWords(name, folded):
			within = append(within, node)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return within
}

func holdsWords(text, words string) bool {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	for from := 0; words != ""; from++ {
		at := strings.Index(text[from:], words)
		if at < 0 {
			break
		}
		from += at
		if !inWord(utf8.DecodeLastRuneInString(text[:from])) && !inWord(utf8.DecodeRuneInString(text[from+len(words):])) {
			return true
		}
	}
	return false
}
