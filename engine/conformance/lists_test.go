package conformance_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// row is one record, as a list shows it.
type row struct {
	// ID is what the app reports for a click. It is not shown.
	ID   string `json:"id"`
	Text string `json:"text"`
	// Node names the widgets that show it. An app keeps those of a Node that it has shown already.
	Node int `json:"node"`
}

// list is a scene in which each row has one button.
type list struct {
	Shape string `json:"shape"`
	Rows  []row  `json:"rows"`
}

// The ways in which apps build a row. Its button is named Delete, except in the last two.
const (
	namedGroups = "group"  // a group that has the text as its name
	realRows    = "row"    // a row or list item around the text and the button
	plainBoxes  = "box"    // a container without a role around them
	noBoxes     = "flat"   // all texts and buttons are siblings
	bareButtons = "button" // the text is the button's name
	menu        = "menu"   // the text is a choice in a prompt
)

func (l list) String() string {
	var rows []string
	for _, r := range l.Rows {
		rows = append(rows, fmt.Sprintf("%s %q on node %d", r.ID, r.Text, r.Node))
	}
	return l.Shape + ": " + strings.Join(rows, ", ")
}

func (l list) showing(text string) []row {
	return slices.DeleteFunc(slices.Clone(l.Rows), func(r row) bool { return r.Text != text })
}

func (l list) looksLike(other list) bool {
	return slices.EqualFunc(l.Rows, other.Rows, func(a, b row) bool { return a.Text == b.Text })
}

// shuffler makes lists and changes them, the same way for the same seed.
type shuffler struct {
	*rand.Rand
	serial int
}

func (s *shuffler) next() int { s.serial++; return s.serial }

// newRow's texts are much alike, and one is often the start of another.
func (s *shuffler) newRow() row {
	return row{ID: fmt.Sprint("record", s.next()), Text: fmt.Sprint([]string{"Order ", "Order no. "}[s.IntN(2)], s.IntN(120)), Node: s.next()}
}

func (s *shuffler) newList(shape string) list {
	l := list{Shape: shape}
	for range 2 + s.IntN(5) {
		l.Rows = append(l.Rows, s.newRow())
	}
	return l
}

// change makes up to three changes, and leaves between two and eight rows.
func (s *shuffler) change(l list) list {
	rows := slices.Clone(l.Rows)
	for range s.IntN(4) {
		at, gap, fresh := s.IntN(len(rows)), s.IntN(len(rows)+1), s.newRow()
		switch kind := s.IntN(8); {
		case kind == 0 && len(rows) < 8: // insert
			rows = slices.Insert(rows, gap, fresh)
		case kind == 1 && len(rows) < 8: // duplicate
			fresh.Text = rows[at].Text
			rows = slices.Insert(rows, gap, fresh)
		case kind <= 2 && len(rows) > 2: // remove
			rows = slices.Delete(rows, at, at+1)
		case kind == 3: // reorder
			s.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		case kind == 4: // rename
			rows[at].Text = fresh.Text
		case kind == 5: // reuse one node for a new record
			rows[at].ID, rows[at].Text = fresh.ID, fresh.Text
		case kind == 6: // reuse each node for the next record, as in a list that scrolls
			for i := range rows {
				from := append(rows[:len(rows):len(rows)], fresh)[i+1]
				rows[i].ID, rows[i].Text = from.ID, from.Text
			}
		default: // build every node again
			for i := range rows {
				rows[i].Node = s.next()
			}
		}
	}
	return list{l.Shape, rows}
}

// undetectable reports that another record has taken the target's place, with no sign of it in any tree.
func undetectable(before, after list, at int) bool {
	target := before.Rows[at]
	if before.Shape == menu {
		return before.looksLike(after) && after.Rows[at].ID != target.ID
	}
	alike := after.showing(target.Text)
	if slices.ContainsFunc(alike, func(r row) bool { return r.Node == target.Node && r.ID != target.ID }) {
		return true
	}
	return len(before.showing(target.Text)) == 1 && len(alike) == 1 && alike[0].ID != target.ID
}

// due reports that the target is plainly still there, so that a refusal is a fault.
func due(before, after list, at int) bool {
	target := before.Rows[at]
	if before.Shape == menu {
		return before.looksLike(after)
	}
	return len(before.showing(target.Text)) == 1 && slices.Equal(after.showing(target.Text), []row{target})
}
