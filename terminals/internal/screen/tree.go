package screen

import (
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
)

// Tree returns the terminal's root. Under it, each line of text is followed by the targets in it.
func (p *Page) Tree(title string, patterns ...Pattern) *surface.Node {
	root := &surface.Node{
		Role: surface.RoleTerminal, Name: title, Handle: "root", Actions: []surface.Verb{surface.Type, surface.Press},
		Rect: &surface.Rect{W: p.Screen.Cols, H: p.Screen.Rows, Unit: surface.UnitCell},
	}
	untracked := false
	for _, l := range p.lines {
		text := strings.TrimSpace(l.text)
		untracked = text == "Untracked files:" || untracked && strings.HasPrefix(l.text, "  ") && text != ""
		if text == "" {
			continue
		}
		start := strings.Index(l.text, text)
		root.Children = append(root.Children, l.node(found{role: surface.RoleText, name: text, start: start, end: start + len(text)}))
		targets := findTargets(l, patterns)
		if untracked {
			targets = untrackedPath(l.text)
		}
		for _, target := range targets {
			root.Children = append(root.Children, l.node(target))
		}
	}
	return root
}

// Node returns a node for the bytes from start to end of one of the Lines.
func (p *Page) Node(role surface.Role, name string, line, start, end int) *surface.Node {
	return p.lines[line].node(found{role: role, name: name, start: start, end: end})
}

func (l line) node(f found) *surface.Node {
	node := &surface.Node{Role: f.role, Name: f.name, NativeRole: f.kind, Spans: l.spans(f.start, f.end)}
	first := node.Spans[0]
	left := first.Col
	right := first.Col + first.Width
	for _, span := range node.Spans[1:] {
		left = min(left, span.Col)
		right = max(right, span.Col+span.Width)
	}
	node.Rect = &surface.Rect{X: left, Y: first.Row, W: right - left, H: len(node.Spans), Unit: surface.UnitCell}
	node.Handle = string(f.role) + strconv.Itoa(first.Row) + "," + strconv.Itoa(first.Col)
	return node
}
