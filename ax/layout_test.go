package ax

import (
	"strings"
	"testing"

	"github.com/action-tui/action/surface"
)

// sketch lays nodes out as drawn: "_" is an unnamed field, "=x" a field named x, "." a gap, and any other word a label.
func sketch(picture string) []*surface.Node {
	var nodes []*surface.Node
	for y, line := range strings.Split(picture, "/") {
		for x, word := range strings.Fields(line) {
			node := &surface.Node{Role: surface.RoleText, Name: word, Rect: &surface.Rect{X: x * 100, Y: y * 30, W: 90, H: 24}}
			if word[0] == '_' || word[0] == '=' {
				node.Role, node.Name = surface.RoleTextbox, word[1:]
			}
			if word != "." {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

func TestFieldsTakeOnlyAnUndoubtedCaption(t *testing.T) {
	for picture, want := range map[string]string{
		"A _ / B _": "A B", "A _ B _": "A B", "A / _ / B / _": "A B", "A B / _ _": "A B", "A _ px": "A",
		"A B _": "?", "_ A _ B": "? ?", "_ / A / _ / B": "? ?", "A / . / . / _": "?", "A _ / _": "A ?",
		"A / _ / _": "A ?", "=A / A / _": "A ?", "Title / _ A": "?", strings.Repeat("x", 61) + " _": "?",
	} {
		nodes := sketch(picture)
		nameFromCaptions(nodes)
		var got []string
		for _, node := range nodes {
			if node.Role == surface.RoleTextbox && node.Name == "" {
				got = append(got, "?")
			} else if node.Role == surface.RoleTextbox {
				got = append(got, node.Name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gave %v, want %s", picture, got, want)
		}
	}
}

func TestOnlyAPlainlyReversedOrderIsTurned(t *testing.T) {
	for order, want := range map[string]string{"dcba": "abcd", "abcd": "abcd", "ca": "ac", "ba": "ba", "cdab": "cdab", "dcab": "dcab"} {
		grid := sketch("a b / c d")
		var nodes []*surface.Node
		for _, letter := range order {
			nodes = append(nodes, grid[letter-'a'])
		}
		fixReversedOrder(nodes)
		got := ""
		for _, node := range nodes {
			got += node.Name
		}
		if got != want {
			t.Errorf("%s became %s, want %s", order, got, want)
		}
	}
}
