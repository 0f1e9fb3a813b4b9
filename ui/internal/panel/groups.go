package panel

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/project"
	"github.com/action-tui/action/ui/internal/scene"
)

const (
	// fewestFolded is the least number of shells that is worth a fold.
	fewestFolded = 3
	// spareLines must be free before shells unfold again, so that they do not come and go with each item in the queue.
	spareLines = 6
)

// groupKind orders the list.
type groupKind int

const (
	queueGroup groupKind = iota
	projectGroup
	otherGroup
	appsGroup
	permissionGroup
	unavailableGroup
)

// group is the items under one heading.
type group struct {
	kind    groupKind
	project project.Project
	items   []listItem
}

// surfaceRow is a place for the cursor. A fold, and a channel that gave nothing, pose as a surface.
type surfaceRow struct {
	listItem
	group *group
	// folded are the items that a fold stands for, and isOpen says that their rows follow it.
	folded []listItem
	isOpen bool
	// inFold is the id of the open fold that the row belongs to.
	inFold string
	// hasTwin is set if only its place tells the row from another.
	hasTwin bool
}

// Section ranks the kinds of surface, after those that wait.
func Section(s surface.Surface) int {
	if s.Status == surface.StatusWaiting {
		return 0
	}
	kinds := []surface.Kind{surface.KindTerminal, surface.KindAgent, surface.KindPage, surface.KindEditor}
	if at := slices.Index(kinds, s.Kind); at >= 0 {
		return at + 1
	}
	return len(kinds) + 1
}

func (it listItem) groupKind() groupKind {
	switch {
	case it.Need() != "":
		return queueGroup
	case it.project.Root != "":
		return projectGroup
	case isOnOffer(it.lacks):
		return permissionGroup
	case it.Kind == scene.MissingChannel:
		return unavailableGroup
	case it.Kind == surface.KindWindow:
		return appsGroup
	default:
		return otherGroup
	}
}

// groupsOf puts the worktrees of one repository side by side.
func groupsOf(items []listItem, queue []surface.Surface) []*group {
	var groups []*group
	for _, it := range items {
		own := &group{kind: it.groupKind()}
		if own.kind == projectGroup {
			own.project = it.project
		}
		at := slices.IndexFunc(groups, func(g *group) bool { return g.kind == own.kind && g.project.Root == own.project.Root })
		if at < 0 {
			at = len(groups)
			groups = append(groups, own)
		}
		groups[at].items = append(groups[at].items, it)
	}
	slices.SortFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.project.Repository, b.project.Repository),
			cmp.Compare(a.project.Name, b.project.Name), cmp.Compare(a.project.Root, b.project.Root))
	})
	for _, g := range groups {
		rank := listItem.rank
		if g.kind == queueGroup {
			rank = func(it listItem) int {
				return slices.IndexFunc(queue, func(s surface.Surface) bool { return s.ID == it.ID })
			}
		}
		slices.SortStableFunc(g.items, func(a, b listItem) int { return rank(a) - rank(b) })
	}
	return groups
}

// rank orders a group by what its items are and never by what they do, so that rows stay where they are.
func (it listItem) rank() int {
	switch {
	case !it.SpeaksForItself():
		return 5
	case it.isAgent():
		return 0
	case len(it.pane().Ports) > 0:
		return 1
	case it.Kind != surface.KindTerminal:
		return 3
	case it.other.ID != "" || it.project.Root == "":
		return 2
	default:
		// A project's plain terminals are mostly shells, which go where their fold would be.
		return 4
	}
}

// height is about the number of lines that the groups take with no shell folded, and a blank line after each.
func height(groups []*group) int {
	lines := 0
	for _, g := range groups {
		switch g.kind {
		case queueGroup:
			lines += 2*len(g.items) + 1
		case unavailableGroup:
			lines++
		default:
			lines += len(g.items) + 2
		}
	}
	return lines
}

// folding decides what a fold stands for.
type folding struct {
	shells, channels bool
	opened           map[string]bool
	// current is the id under the cursor, which no fold may hide.
	current string
}

// rows returns the group's rows, which end in its fold if it has one.
func (f folding) rows(g *group) []surfaceRow {
	fold := surfaceRow{group: g}
	fold.ID = "fold " + strconv.Itoa(int(g.kind)) + g.project.Root
	fold.Kind = scene.Fold
	fold.isOpen = f.opened[fold.ID]
	isChannels := g.kind == unavailableGroup
	folds := func(it listItem) bool {
		return (isChannels && f.channels || f.shells && it.isQuietShell()) && (fold.isOpen || !it.has(f.current))
	}
	fold.folded = slices.DeleteFunc(slices.Clone(g.items), func(it listItem) bool { return !folds(it) })
	isWorthIt := len(fold.folded) >= fewestFolded || isChannels && len(fold.folded) > 0
	var rows []surfaceRow
	for _, it := range g.items {
		if !isWorthIt || !folds(it) {
			rows = append(rows, surfaceRow{listItem: it, group: g})
		}
	}
	if !isWorthIt {
		return rows
	}
	fold.Title = plain.Count(len(fold.folded), "shell")
	if isChannels {
		fold.Title = strconv.Itoa(len(fold.folded)) + " unavailable"
	}
	rows = append(rows, fold)
	if fold.isOpen {
		for _, it := range fold.folded {
			rows = append(rows, surfaceRow{listItem: it, group: g, inFold: fold.ID})
		}
	}
	return rows
}

// markTwins finds the rows that would look alike.
func markTwins(rows []surfaceRow) {
	type look struct {
		group             *group
		name, label, root string
	}
	first := map[look]int{}
	for i, r := range rows {
		own := look{r.group, r.name(), r.label(), r.project.Root}
		if at, ok := first[own]; ok {
			rows[at].hasTwin = true
			rows[i].hasTwin = true
		}
		first[own] = i
	}
}
