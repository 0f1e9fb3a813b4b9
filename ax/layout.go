package ax

import (
	"slices"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

// longestCaption is the most characters that a text may have and still count as a label.
const longestCaption = 60

// fixReversedOrder puts siblings in reading order when they come in exactly the
// opposite one, as those of a GTK 3 grid do. A single line is left alone, since
// it may be written from right to left.
func fixReversedOrder(siblings []*surface.Node) {
	var last *surface.Rect
	goesUp := false
	for _, node := range siblings {
		rect := boundsOf(node)
		switch {
		case rect == nil:
			continue
		case last == nil, onOneLine(rect, last) && isLeftOf(rect, last):
		case isAbove(rect, last):
			goesUp = true
		default:
			return
		}
		last = rect
	}
	if goesUp {
		slices.Reverse(siblings)
	}
}

// boundsOf returns a node's rectangle or, if it has none, that of its first descendant with one.
func boundsOf(node *surface.Node) *surface.Rect {
	for inner := range node.All() {
		if inner.Rect != nil {
			return inner.Rect
		}
	}
	return nil
}

// nameFromCaptions gives each unnamed field the name that a person would call it by.
// Where the layout leaves any doubt, the field stays unnamed.
func nameFromCaptions(siblings []*surface.Node) {
	if !slices.ContainsFunc(siblings, isUnnamedField) {
		return
	}
	placed := slices.DeleteFunc(slices.Clone(siblings), func(node *surface.Node) bool { return boundsOf(node) == nil })
	slices.SortStableFunc(placed, func(a, b *surface.Node) int { return boundsOf(a).Y - boundsOf(b).Y })
	for _, field := range placed {
		if !isUnnamedField(field) {
			continue
		}
		caption := captionOf(field, placed)
		if caption == nil || utf8.RuneCountInString(caption.Name) > longestCaption {
			continue
		}
		// A label that the app has tied to another control is that control's.
		if !slices.ContainsFunc(siblings, func(other *surface.Node) bool { return other.IsTarget() && other.Name == caption.Name }) {
			field.Name = caption.Name
		}
	}
}

func isUnnamedField(node *surface.Node) bool {
	switch node.Role {
	case surface.RoleTextbox, surface.RoleCombobox, "searchbox", "slider", "spinbutton", "switch", "listbox":
		return node.Name == "" && node.Rect != nil
	default:
		return false
	}
}

func isCaption(node *surface.Node) bool { return node.Role == surface.RoleText && node.Name != "" }

func captionOf(field *surface.Node, placed []*surface.Node) *surface.Node {
	line := lineOf(field, placed)
	if !slices.ContainsFunc(line, isCaption) {
		return captionAbove(field, placed)
	}
	// A line that starts with a control may have its labels on the right.
	at := slices.Index(line, field)
	if at == 0 || !isCaption(line[0]) || !isCaption(line[at-1]) || at > 1 && isCaption(line[at-2]) {
		return nil
	}
	if caption := line[at-1]; isLeftOf(boundsOf(caption), field.Rect) && len(lineOf(caption, placed)) <= len(line) {
		return caption
	}
	return nil
}

func captionAbove(field *surface.Node, placed []*surface.Node) *surface.Node {
	above := neighbours(field, placed, isAbove)
	if len(above) != 1 || !isCaption(above[0]) {
		return nil
	}
	caption := above[0]
	rect := boundsOf(caption)
	below := neighbours(caption, placed, func(a, b *surface.Rect) bool { return isAbove(b, a) })
	switch {
	case field.Rect.Y-(rect.Y+rect.H) > rect.H, len(below) != 1:
	case slices.ContainsFunc(lineOf(caption, placed), (*surface.Node).IsTarget):
	case slices.ContainsFunc(neighbours(caption, placed, isAbove), isUnnamedField):
		// Labels may stand below their fields.
	default:
		return caption
	}
	return nil
}

// lineOf returns the nodes that share a node's line, itself included, from the left.
func lineOf(node *surface.Node, placed []*surface.Node) []*surface.Node {
	line := slices.DeleteFunc(slices.Clone(placed), func(other *surface.Node) bool { return !onOneLine(boundsOf(other), boundsOf(node)) })
	slices.SortStableFunc(line, func(a, b *surface.Node) int { return boundsOf(a).X - boundsOf(b).X })
	return line
}

// neighbours returns the nearest line of nodes in a node's column, on one side of it.
func neighbours(node *surface.Node, placed []*surface.Node, onSide func(other, own *surface.Rect) bool) []*surface.Node {
	own := boundsOf(node)
	var nearest []*surface.Node
	for _, other := range placed {
		switch rect := boundsOf(other); {
		case !onSide(rect, own) || isLeftOf(rect, own) || isLeftOf(own, rect):
		case len(nearest) == 0 || onSide(boundsOf(nearest[0]), rect):
			nearest = []*surface.Node{other}
		case onOneLine(rect, boundsOf(nearest[0])):
			nearest = append(nearest, other)
		}
	}
	return nearest
}

func isAbove(a, b *surface.Rect) bool   { return a.Y+a.H <= b.Y }
func isLeftOf(a, b *surface.Rect) bool  { return a.X+a.W <= b.X }
func onOneLine(a, b *surface.Rect) bool { return !isAbove(a, b) && !isAbove(b, a) }
