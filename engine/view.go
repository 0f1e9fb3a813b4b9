package engine

import (
	"iter"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// View is an observation, indexed for queries. Its methods are safe for concurrent use, and only
// Place does I/O. A node that is not in its own tree, such as one of an earlier view or of a Snapshot,
// gives an empty result or InvalidArgs; Pin and Locate carry a node from one view to the next.
type View struct {
	*surface.Observation
	adapter surface.Adapter
	// entries hold the tree depth-first, so a subtree is a range.
	entries []entry

	positions  func() map[*surface.Node]int
	byName     func() map[string][]int
	identities func() *identities
	lists      func() *lists
	facts      func() []shownFact
	keypad     func() int
	subjects   subjects

	readAt time.Time
	// ticks is set on the views of a surface that is followed.
	ticks map[uint32]tick
}

type entry struct {
	node *surface.Node
	// folded is the name that identity goes by, and typed the one that is shown. They differ only if the node has Spoken.
	folded, typed string
	// parent is -1 for the root; end is one past the last descendant.
	parent, end int
}

func newView(adapter surface.Adapter, observation *surface.Observation) *View {
	v := &View{Observation: observation, adapter: adapter, readAt: time.Now()}
	size := 0
	for range observation.Tree.All() {
		size++
	}
	v.entries = make([]entry, 0, size)
	v.add(observation.Tree, -1)
	v.positions = sync.OnceValue(func() map[*surface.Node]int {
		positions := make(map[*surface.Node]int, len(v.entries))
		for i, e := range v.entries {
			positions[e.node] = i
		}
		return positions
	})
	v.byName = sync.OnceValue(func() map[string][]int {
		byName := make(map[string][]int, len(v.entries))
		for i, e := range v.entries {
			byName[e.folded] = append(byName[e.folded], i)
			if e.typed != e.folded {
				byName[e.typed] = append(byName[e.typed], i)
			}
		}
		return byName
	})
	v.identities = sync.OnceValue(v.identify)
	v.lists = sync.OnceValue(v.findLists)
	v.facts = sync.OnceValue(v.readFacts)
	v.keypad = sync.OnceValue(v.findKeypad)
	v.subjects = subjects{known: map[subjectKey]string{}, sections: map[int]int{}}
	return v
}

func (v *View) add(node *surface.Node, parent int) {
	at := len(v.entries)
	typed := surface.FoldName(node.Name)
	v.entries = append(v.entries, entry{node: node, folded: typed, typed: typed, parent: parent})
	if node.Spoken != nil {
		v.entries[at].folded = surface.FoldName(*node.Spoken)
	}
	for _, child := range node.Children {
		v.add(child, at)
	}
	v.entries[at].end = len(v.entries)
}

// Prepare builds the indexes that are otherwise built on first use, so that a
// caller can keep that work off its interactive path.
func (v *View) Prepare() {
	v.positions()
	v.byName()
	v.identities()
	if v.Screen == nil {
		v.facts()
	}
}

// Len returns the number of nodes.
func (v *View) Len() int { return len(v.entries) }

// Parent returns a node's parent, or nil for the root.
func (v *View) Parent(node *surface.Node) *surface.Node {
	if at, own := v.positions()[node]; own && at > 0 {
		return v.entries[v.entries[at].parent].node
	}
	return nil
}

// ifOwn keeps a node of another tree from passing for the root, whose position is zero.
func ifOwn[T any](v *View, node *surface.Node, describe func(at int) T) (none T) {
	if at, own := v.positions()[node]; own {
		return describe(at)
	}
	return none
}

func errForeignNode() error {
	return surface.Errorf(surface.InvalidArgs, "the node is not in the view that it was used with").
		Suggest("Pin a node in its own view, and Locate the pin in a later one.")
}

func (v *View) contains(outer, inner int) bool { return outer < inner && inner < v.entries[outer].end }

func (v *View) children(parent int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for child := parent + 1; child < v.entries[parent].end && yield(child); {
			child = v.entries[child].end
		}
	}
}

// nearest returns the innermost node around this one that passes the test, or 0 for none but the root.
func (v *View) nearest(at int, test func(*surface.Node) bool) int {
	for up := v.entries[at].parent; up > 0; up = v.entries[up].parent {
		if test(v.entries[up].node) {
			return up
		}
	}
	return 0
}

// text joins the names inside a node, as a person would read them. It stops
// once it is longer than limit bytes, if limit is positive.
func (v *View) text(at, limit int) string {
	var text strings.Builder
	hidden := v.entries[at].node.Is(surface.StateHidden)
	for i := at + 1; i < v.entries[at].end && (limit <= 0 || text.Len() <= limit); {
		e := v.entries[i]
		if e.node.Is(surface.StateHidden) != hidden {
			i = e.end
			continue
		}
		if e.folded != "" && !v.repeatsParent(i, at) {
			if text.Len() > 0 {
				text.WriteByte(' ')
			}
			text.WriteString(e.node.Name)
		}
		i++
	}
	return text.String()
}

// repeatsParent spots the label inside a button, or the link that gives a cell its name.
func (v *View) repeatsParent(at, within int) bool {
	for up := v.entries[at].parent; up > within; up = v.entries[up].parent {
		if name := v.entries[up].folded; name != "" {
			return name == v.entries[at].folded
		}
	}
	return false
}

// within names the nearest row or named container around a node, short of the root.
func (v *View) within(at int) string {
	const limit = 60
	for up := v.entries[at].parent; up > 0; up = v.entries[up].parent {
		e := v.entries[up]
		if e.typed != "" && e.folded != v.entries[at].folded {
			return plain.Cut(e.node.Name, limit)
		}
		// A sheet's cell is named by its place, so its row would say nothing.
		if v.isRow(up) && v.entries[at].node.Cell == nil {
			return plain.Cut(v.text(up, limit), limit)
		}
	}
	return ""
}

// describe names a node in a message.
func describe(node *surface.Node) string {
	place := ""
	if node.Place != "" {
		place = " [" + node.Place + "]"
	}
	if node.Name == "" {
		return "the " + string(node.Role) + place
	}
	return string(node.Role) + " " + QuoteName(plain.Cut(node.Name, 60)) + place
}
