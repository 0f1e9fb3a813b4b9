package screen

import (
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
)

// Tree returns the terminal's root. Under it, each line of text is followed by the targets in it.
func (p *Page) Tree(title string) *surface.Node {
	root := &surface.Node{
		Role: surface.RoleTerminal, Name: title, Handle: "root", Actions: []surface.Verb{surface.Type, surface.Press},
		Rect: &surface.Rect{W: p.Screen.Cols, H: p.Screen.Rows, Unit: surface.UnitCell},
	}
	for _, l := range p.lines {
		text := strings.TrimSpace(l.text)
		if text == "" {
			continue
		}
		start := strings.Index(l.text, text)
		root.Children = append(root.Children, l.node(found{role: surface.RoleText, name: text, start: start, end: start + len(text)}))
		for _, target := range findTargets(l) {
			root.Children = append(root.Children, l.node(target))
		}
	}
	return root
}

func (l line) node(f found) *surface.Node {
	node := &surface.Node{Role: f.role, Name: f.name, Value: f.value, Spans: l.spans(f.start, f.end)}
	first := node.Spans[0]
	left, right := first.Col, first.Col+first.Width
	for _, span := range node.Spans[1:] {
		left, right = min(left, span.Col), max(right, span.Col+span.Width)
	}
	node.Rect = &surface.Rect{X: left, Y: first.Row, W: right - left, H: len(node.Spans), Unit: surface.UnitCell}
	node.Handle = string(f.role) + strconv.Itoa(first.Row) + "," + strconv.Itoa(first.Col)
	return node
}
