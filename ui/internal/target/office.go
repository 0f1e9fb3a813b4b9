package target

import "github.com/action-tui/action/surface"

// Sheet returns the spreadsheet that the target's surface shows, or nil.
func (t Target) Sheet() *surface.Node {
	for node := range t.View.Tree.All() {
		if node.IsSheet() && !node.Is(surface.StateHidden) {
			return node
		}
	}
	return nil
}

// HasLines reports a document, a paragraph or a field whose text of several lines can be replaced.
func (t Target) HasLines() bool {
	node := t.Node
	return node.Takes(surface.Fill) && (node.Content != nil || node.Is(surface.StateMultiline)) && !node.Is(surface.StateSecure) && node.Range == nil
}

// WholeText returns the document that the target is in, or else the target if it has lines, or else the text that a window shows.
func (t Target) WholeText() (Target, bool) {
	for node := t.Node; node != nil; node = t.View.Parent(node) {
		if whole := (Target{View: t.View, Node: node}); node.Role == "document" && whole.HasLines() {
			return whole, true
		}
	}
	if t.HasLines() || t.View.Document == nil || t.View.Surface.Kind != surface.KindWindow {
		return t, t.HasLines()
	}
	for leaf := range surface.Leaves(t.View.Document.Blocks) {
		if first := (Target{View: t.View, Node: leaf.Node}); first.HasLines() {
			return first.WholeText()
		}
	}
	// A document with no words has no leaves.
	for node := range t.View.Tree.All() {
		if empty := (Target{View: t.View, Node: node}); node.Content != nil && empty.HasLines() {
			return empty, true
		}
	}
	return t, false
}
