package engine

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/surface"
)

// A node's identity has three layers. Its twins are the nodes that have the same context.
//
// Its context is its role and name, the names of the containers around it, and
// the text of the rows around it. That must always hold.
//
// Many lists have no row roles, only nameless boxes. So a node also has an
// anchor: the text of the largest box that holds it and none of its twins, and,
// where that text says nothing, the text beside the box. The anchor is waived
// only for the very same element when it has never had a twin. What such
// an element is about is left to its subject (subject.go).
//
// Twins that no box tells apart must also keep the adapter's handle, and the
// addresses in their box. A list reuses its handles, though. So where even that
// leaves two alike, as in a pinned column of buttons, the text of a wider box must hold too.
//
// The hashes are stored in snapshots. Changing how they are made turns every
// stored ref stale.

type digest uint64

const emptyDigest digest = 14695981039346656037

// with is FNV-1a, with a terminator so that ("ab", "c") differs from ("a", "bc").
func (d digest) with(text string) digest {
	for i := range len(text) {
		d = (d ^ digest(text[i])) * 1099511628211
	}
	return (d ^ 0xff) * 1099511628211
}

func (d digest) and(other digest) digest {
	d = (d ^ other) * 0x9e3779b97f4a7c15
	return d ^ d>>29
}

func (d digest) short() uint32 { return uint32(d ^ d>>32) }

func (d digest) String() string { return strconv.FormatUint(uint64(d), 36) }

type identities struct {
	context []digest
	// text digests the names in each subtree, and named counts them.
	text  []digest
	named []int
	twins map[digest][]int
	// anchors is set for nodes that have twins.
	anchors map[int]anchor
}

// isRow reports whether a container's text is what tells it from its siblings.
func (v *View) isRow(at int) bool {
	e := v.entries[at]
	switch e.node.Role {
	case surface.RoleRow, "listitem", "treeitem", surface.RoleOption, "article", "alertdialog":
		return at > 0
	case surface.RoleGroup:
		return at > 0 && e.folded == ""
	case surface.RoleDialog:
		return at > 0 && !v.holdsField(at)
	default:
		return false
	}
}

// holdsField tells a form, whose text changes as it is filled in, from a question, which is its text.
func (v *View) holdsField(at int) bool {
	for i := at + 1; i < v.entries[at].end; i++ {
		if v.entries[i].node.Takes(surface.Fill) {
			return true
		}
	}
	return false
}

func (v *View) identify() *identities {
	count := len(v.entries)
	ids := &identities{
		context: make([]digest, count), text: make([]digest, count), named: make([]int, count),
		twins: make(map[digest][]int, count), anchors: map[int]anchor{},
	}
	v.digestText(ids)
	// around is the context that a node gives to its children.
	around := make([]digest, count)
	for at, e := range v.entries {
		own := emptyDigest.with(string(e.node.Role))
		if at == 0 {
			// The root's name is a title, which changes freely.
			ids.context[0] = own
			around[0] = own
			ids.twins[own] = []int{0}
			if e.node.Role == "alertdialog" && !v.holdsField(0) {
				around[0] = own.and(v.rowText(0))
			}
			continue
		}
		own = own.with(e.folded).with(e.node.Meaning).and(around[e.parent])
		if e.node.Role == surface.RoleLink && e.node.URL != "" {
			own = own.with(e.node.URL)
		}
		around[at] = around[e.parent]
		if v.isRow(at) {
			own = own.and(v.rowText(at))
			around[at] = own
		} else if e.folded != "" && e.node.Role != "document" {
			around[at] = own
		}
		ids.context[at] = own
		ids.twins[own] = append(ids.twins[own], at)
	}
	for _, twins := range ids.twins {
		if len(twins) > 1 {
			v.anchorTwins(ids, twins)
		}
	}
	return ids
}

func (v *View) digestText(ids *identities) {
	for at := len(v.entries) - 1; at >= 0; at-- {
		e := v.entries[at]
		// The root's name is a title, which changes freely.
		if e.folded != "" && at > 0 {
			ids.text[at] = emptyDigest.with(e.folded)
			ids.named[at] = 1
		}
		for child := at + 1; child < e.end; child = v.entries[child].end {
			if ids.named[child] > 0 && v.sameVisibility(at, child) {
				ids.text[at] = ids.text[at].and(ids.text[child])
				ids.named[at] += ids.named[child]
			}
		}
	}
}

func (v *View) sameVisibility(a, b int) bool {
	return v.entries[a].node.Is(surface.StateHidden) == v.entries[b].node.Is(surface.StateHidden)
}

// rowText digests a row without the rows nested in it. Values count only where
// the row has nothing else to say, so that filling one field spares its neighbours.
func (v *View) rowText(row int) digest {
	names := emptyDigest
	values := emptyDigest
	hasCaption := v.entries[row].folded != ""
	for at := row + 1; at < v.entries[row].end; {
		e := v.entries[at]
		if !v.sameVisibility(row, at) || e.node.Role != surface.RoleGroup && v.isRow(at) {
			at = e.end
			continue
		}
		if e.folded != "" {
			names = names.with(e.folded)
			hasCaption = hasCaption || e.end == at+1 && !e.node.Role.IsTarget() && !v.repeatsParent(at, row)
		}
		if e.node.Value != "" {
			values = values.with(e.node.Value)
		}
		at++
	}
	if hasCaption {
		return names
	}
	return names.and(values)
}

func (v *View) identityOf(at int) session.Identity {
	node := v.entries[at].node
	a, hasTwins := v.anchorOf(at)
	return session.Identity{
		Role: node.Role, Name: v.plainLabel(at), NameDigest: digestOf(v.entries[at].folded), Handle: node.Handle, Context: v.identities().context[at].String(),
		Anchor: v.anchorText(v.identities(), at, a).String(), Up: a.up, Beside: a.beside,
		HadTwins: hasTwins, NeedsHandle: a.needHandle, Wider: a.wider,
	}
}

func digestOf(text string) string { return emptyDigest.with(text).String() }

// plainLabel returns a name that is safe to store: a few plain words on a control, such as "Save as".
// Any other may be a secret: a URL, a key, a command line in a title, or a suggestion that repeats what was typed.
func (v *View) plainLabel(at int) string {
	const mostWords, longestWord = 3, 12
	e := v.entries[at]
	isChoice := e.node.Role == surface.RoleOption && v.Screen != nil
	if !isChoice && !isField(e.node) && !slices.Contains([]surface.Role{surface.RoleButton, "menuitem"}, e.node.Role) {
		return ""
	}
	words := strings.Fields(e.folded)
	if len(words) > mostWords || slices.ContainsFunc(words, func(word string) bool {
		return utf8.RuneCountInString(word) > longestWord || strings.ContainsFunc(word, func(c rune) bool { return !unicode.IsLetter(c) })
	}) {
		return ""
	}
	return e.node.Name
}

// withIdentity returns the nodes that still have an identity.
func (v *View) withIdentity(id session.Identity) []int {
	context, _ := strconv.ParseUint(id.Context, 36, 64)
	twins := v.identities().twins[digest(context)]
	stored := anchor{up: id.Up, beside: id.Beside, needHandle: id.NeedsHandle, wider: id.Wider}
	var found []int
	for _, at := range twins {
		sameElement := id.Handle != "" && v.entries[at].node.Handle == id.Handle
		anchored := v.anchorText(v.identities(), at, stored).String() == id.Anchor
		switch {
		case sameElement && (anchored || !id.HadTwins && len(twins) == 1):
			return []int{at}
		case anchored && !id.NeedsHandle:
			found = append(found, at)
		}
	}
	// In a terminal, the same text is the same target.
	if len(found) == 1 && len(twins) > 1 && !id.HadTwins && v.Screen == nil {
		return v.withLookalikes(found[0], twins, id.Handle)
	}
	return found
}

// withLookalikes adds the twins that a node has gained and cannot be told from, which makes its ref ambiguous.
// Its anchor is no proof, since a twin that has taken its place has its neighbours too.
func (v *View) withLookalikes(anchored int, twins []int, handle string) []int {
	anchors := v.identities().anchors
	return slices.DeleteFunc(slices.Clone(twins), func(at int) bool {
		sameElement := handle != "" && v.entries[at].node.Handle == handle
		return at != anchored && !sameElement && (!anchors[at].needHandle || !anchors[anchored].needHandle)
	})
}

// Key returns a node's stability key: equal across observations while the
// node's identity holds, and different for every node of one observation.
func (v *View) Key(node *surface.Node) string { return ifOwn(v, node, v.key) }

func (v *View) key(at int) string {
	ids := v.identities()
	key := emptyDigest.with(v.Surface.ID).with(v.Surface.Instance).and(ids.context[at])
	if a, hasTwins := ids.anchors[at]; hasTwins {
		key = key.and(v.anchorText(ids, at, anchor{up: a.up}))
		if handle := v.entries[at].node.Handle; a.needHandle && handle != "" {
			key = key.with(handle)
		} else if a.needHandle {
			key = key.with(strconv.Itoa(at))
		}
	}
	return key.String()
}
