package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/surface"
)

// mostCompared bounds what is stored of a snapshot for the next one to be compared with.
const mostCompared = 100_000

// Diff counts how a snapshot differs from the caller's last one of the same surface.
type Diff struct {
	// Compared is false if the snapshot is whole, and Reason then says why.
	Compared  bool   `json:"compared"`
	Reason    string `json:"reason,omitempty"`
	New       int    `json:"new"`
	Changed   int    `json:"changed"`
	Gone      int    `json:"gone"`
	Reordered bool   `json:"reordered,omitempty"`
}

// compareWithLast returns no changes if there is nothing to compare with.
func (e *Engine) compareWithLast(scope Scope, view *View, root string, now []sketch) (*Diff, map[int]surface.Change) {
	last, err := e.store.Shown(scope.caller(), view.Surface.ID, root)
	switch {
	case err != nil:
		return &Diff{Reason: "the earlier snapshot cannot be read"}, nil
	case last == nil && root != "":
		return &Diff{Reason: "there is no earlier snapshot from this root"}, nil
	case last == nil:
		return &Diff{Reason: "there is no earlier snapshot of this surface"}, nil
	case last.Instance != view.Surface.Instance && view.Surface.Kind == surface.KindPage:
		return &Diff{Reason: "the page has been replaced since the last snapshot"}, nil
	case last.Instance != view.Surface.Instance:
		return &Diff{Reason: "what is behind this surface has been replaced since the last snapshot"}, nil
	case len(now) > mostCompared:
		return &Diff{Reason: fmt.Sprintf("more than %d nodes cannot be compared", mostCompared)}, nil
	}
	found := compareSketches(decodeSketches(last.Digests), now)
	diff := &Diff{Compared: true, Gone: len(found.gone), Reordered: found.reordered}
	for _, change := range found.changes {
		if change == surface.ChangeNew {
			diff.New++
		} else {
			diff.Changed++
		}
	}
	return diff, found.changes
}

// keepShown is best effort. If it fails, the next diff reaches further back, and so misses nothing.
func (e *Engine) keepShown(scope Scope, view *View, root string, now []sketch) {
	shown := session.Shown{Instance: view.Surface.Instance, Digests: encodeSketches(now[:min(len(now), mostCompared)])}
	_ = e.store.SetShown(scope.caller(), view.Surface.ID, root, shown)
}

// copyChanges is copy for a diff.
func (c *copier) copyChanges(root int, changes map[int]surface.Change) *surface.Node {
	listed := map[int]surface.Change{}
	for _, at := range slices.Sorted(maps.Keys(changes)) {
		switch {
		case c.options.Interactive && !c.view.entries[at].node.IsTarget():
		case len(listed) == c.room:
			c.overflowed = true
		default:
			listed[at] = changes[at]
		}
	}
	tree := c.copyAlone(root)
	tree.Change = changes[root]
	if tree.Change == "" {
		// A terminal's value, for one, is all of its text.
		tree.Value = ""
	}
	tree.Children = c.view.outline(root, listed, c.copyAlone)
	return tree
}

// withoutText drops a terminal's copy of its whole screen.
func withoutText(section surface.Section) surface.Section {
	section.Fields = maps.Clone(section.Fields)
	delete(section.Fields, "text")
	return section
}

// latestAfterDiff keeps short refs meaning what they did, since a diff does not list all the targets again.
func (e *Engine) latestAfterDiff(scope Scope, view *View) session.Latest {
	if latest, _ := e.store.Latest(scope.caller()); latest.Surface == view.Surface.ID {
		return latest
	}
	return session.Latest{Surface: view.Surface.ID}
}
