package ax

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

func windowOf(nodes ...*surface.Node) *surface.Node {
	return &surface.Node{Role: surface.RoleWindow, Children: nodes}
}

func each(nodes []*surface.Node, word func(*surface.Node) string) string {
	var words []string
	for _, node := range nodes {
		words = append(words, word(node))
	}
	return strings.Join(words, " ")
}

func names(nodes []*surface.Node) string {
	return each(nodes, func(node *surface.Node) string { return node.Name })
}

func TestAnyOrderOfAGridIsReadInLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		nodes := sketch("a b c / d . e / f g")
		// A tall key joins the line where it starts, and labels sit a little lower than fields.
		nodes[4].Rect.H += 30
		for _, node := range nodes {
			node.Rect.Y += random.IntN(5)
		}
		random.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
		listed := names(nodes)
		putInScreenOrder(windowOf(nodes...))
		if names(nodes) != "a b c d e f g" {
			t.Fatalf("%s became %s", listed, names(nodes))
		}
		slices.SortFunc(nodes, func(a, b *surface.Node) int { return a.Listed - b.Listed })
		if names(nodes) != listed {
			t.Fatalf("the app's order %s was kept as %s", listed, names(nodes))
		}
	}
}

func TestOverlappingBoxesLoseNoNode(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		nodes := sketch("a b c d e f")
		for _, node := range nodes {
			node.Rect = &surface.Rect{X: random.IntN(9), Y: random.IntN(9) - 4, W: random.IntN(9), H: random.IntN(9)}
		}
		putInScreenOrder(windowOf(nodes...))
		slices.SortFunc(nodes, func(a, b *surface.Node) int { return a.Listed - b.Listed })
		if names(nodes) != "a b c d e f" {
			t.Fatal(names(nodes))
		}
	}
}

func TestAnArabicWindowIsReadFromTheRight(t *testing.T) {
	nodes := sketch("حفظ فتح / نسخ")
	for _, node := range nodes {
		node.Role = surface.RoleButton
	}
	want := names([]*surface.Node{nodes[1], nodes[0], nodes[2]})
	putInScreenOrder(windowOf(nodes...))
	if names(nodes) != want {
		t.Error(names(nodes))
	}
}

func TestTwinsAreToldApartByWhereTheyAre(t *testing.T) {
	for picture, want := range map[string]string{
		"x x": "left right", "x / . x": "top bottom", "x x x": "left middle right", "x / x / x": "top middle bottom",
		"x x / x": "1st 2nd 3rd", "x x x x": "1st 2nd 3rd 4th", "x y": " ",
	} {
		nodes := sketch(picture)
		placeTwins(windowOf(nodes...))
		if got := each(nodes, func(node *surface.Node) string { return node.Place }); got != want {
			t.Errorf("%s gave %q, want %q", picture, got, want)
		}
	}
}

func TestOnlyMarkupIsTakenFromATooltip(t *testing.T) {
	for tooltip, want := range map[string]string{
		"<p style='white-space:pre'>Count\n(slow)</p>": "Count (slow)", "<b>Sa</b>ve &amp; quit<br>now": "Save & quit now",
		"<html><head><style>p {}</style></head><body><p>A</p><p>B</p></body></html>": "A B",
		"<!DOCTYPE HTML><p title='a > b'>1 &lt; 2<!-- <b>no</b> --></p>":             "1 < 2",
		"Insert <stdio.h>": "Insert <stdio.h>", "a < b": "a < b", "Add a <p> tag": "Add a <p> tag",
	} {
		root := &platform.Element{Role: surface.RoleWindow, Children: []*platform.Element{
			{Role: surface.RoleButton, Description: tooltip}, {Role: roleTab, Name: tooltip},
		}}
		if nodes := shapeWindow(platform.Window{}, root, nil).Children; nodes[0].Name != want || nodes[1].Name != tooltip {
			t.Errorf("%q gave the button %q and the tab %q", tooltip, nodes[0].Name, nodes[1].Name)
		}
	}
}

func TestACopyOfAMenuIsMarked(t *testing.T) {
	owner := func(role surface.Role, items ...string) *platform.Element {
		element := &platform.Element{Role: role, Name: "New"}
		for _, name := range items {
			element.Children = append(element.Children, &platform.Element{Role: roleMenuItem, Name: name, States: []surface.State{surface.StateHidden}})
		}
		return element
	}
	root := &platform.Element{Role: surface.RoleWindow, Children: []*platform.Element{
		{Role: "menubar", Children: []*platform.Element{owner(roleMenu, "a", "b")}},
		owner(surface.RoleButton, "a", "b"), owner(surface.RoleButton, "a", "c"),
	}}
	nodes := slices.Collect(shapeWindow(platform.Window{}, root, nil).All())
	listed := slices.DeleteFunc(nodes, func(node *surface.Node) bool { return node.Role != roleMenuItem || node.Repeats })
	if names(listed) != "a b a c" {
		t.Error(names(listed))
	}
}
