package review

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/handoff"
	"github.com/action-tui/action/ui/internal/project"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// mostPanesRead bounds the search for a project's tests.
const mostPanesRead = 12

// HasReceipt reports an agent whose turn has ended with a message.
func HasReceipt(s surface.Surface) bool {
	atRest := s.Status == surface.StatusIdle || s.Status == surface.StatusFailed
	return s.LastMessage != "" && (s.Phase == surface.BetweenTurns || s.Kind == surface.KindAgent && atRest)
}

// Receipt is how an agent's turn has left its project: what the agent said, the files, the tests, its pages' errors and the editor's problems.
type Receipt struct {
	document
	// Open is what a click on the selected item does.
	Open action.Action

	agent    surface.Surface
	reloader reloader
	// isBehind is set if there was news during a read, so that another must follow.
	isBehind bool
	// heard is what the project's surfaces were doing when they were last read.
	heard string
	facts *facts
	// pages are those of the project that have errors.
	pages []surface.Surface
	items []item
	// room is the height that the sections share.
	room int
	// unfolded has the sections that are shown whole.
	unfolded map[string]bool
}

// facts is one reading of a project.
type facts struct {
	tree    workTree
	tests   []testRun
	editors []editorReport
	// edited is when a changed file was last written.
	edited time.Time
}

// Choice is what the item under the cursor stands for. For the agent's message, it is zero.
type Choice struct {
	// Path is that of a changed file, from the project's root.
	Path string
	// At is what an editor can open.
	At surface.Location
	// Line is a file and line as a test's pane shows them.
	Line target.Target
	// Pane is the one that runs a test.
	Pane surface.Surface
	// Page is one that has errors.
	Page surface.Surface
	// Piece is what can be marked.
	Piece handoff.Piece
	// Folded names the section that has more to show.
	Folded string
}

// NewReceipt returns the receipt of an agent.
func NewReceipt(agent surface.Surface) *Receipt {
	r := &Receipt{agent: agent, unfolded: map[string]bool{}}
	r.arrange()
	return r
}

// Agent is the surface as the list last had it.
func (r *Receipt) Agent() surface.Surface { return r.agent }

// Message is what the agent said last.
func (r *Receipt) Message() string { return cmp.Or(r.agent.Reply, r.agent.LastMessage) }

// Ready reports whether the project has been read.
func (r *Receipt) Ready() bool { return r.facts != nil }

// Choice returns what is under the cursor.
func (r *Receipt) Choice() Choice { return r.items[min(r.cursor.item, len(r.items)-1)].choice }

// Unfold shows all of a section.
func (r *Receipt) Unfold(section string) {
	r.unfolded[section] = true
	r.arrange()
}

// Refresh keeps the receipt up to date. It is called before each drawing.
func (r *Receipt) Refresh(s scene.Scene) action.Action {
	members := r.members(s)
	if heard := r.news(s); heard != r.heard {
		r.heard = heard
		r.pages = brokenPages(s.Listed.Surfaces, members)
		r.reloader.fresh = false
		r.isBehind = r.reloader.loading
		if at := slices.IndexFunc(members, func(m surface.Surface) bool { return m.ID == r.agent.ID }); at >= 0 {
			r.agent = members[at]
			r.arrange()
		}
	}
	r.isBehind = r.isBehind && r.reloader.loading
	folder := project.Folder(r.agent)
	return r.reloader.refresh(s, func(ctx context.Context) func() {
		read := readFacts(ctx, s.Env, folder, members)
		return func() {
			r.facts = read
			r.arrange()
		}
	})
}

// IsOutdated reports that the project, or something in it, has changed since the last read began.
func (r *Receipt) IsOutdated(s scene.Scene) bool { return r.news(s) != r.heard || r.isBehind }

func (r *Receipt) news(s scene.Scene) string {
	own, _ := s.Projects.Of(r.agent)
	members := r.members(s)
	return fmt.Sprint(own, doings(members), doings(brokenPages(s.Listed.Surfaces, members)))
}

// members returns the surfaces of the agent's project, or without one, those in its folder. Another work tree's tests say nothing about this one.
func (r *Receipt) members(s scene.Scene) []surface.Surface {
	own, inProject := s.Projects.Of(r.agent)
	folder := project.Folder(r.agent)
	var members []surface.Surface
	for _, each := range s.Listed.Surfaces {
		other, _ := s.Projects.Of(each)
		sameFolder := folder != "" && (project.Folder(each) == folder || editsIn(each, folder))
		if each.ID == r.agent.ID || sameFolder || inProject && other.Root == own.Root {
			members = append(members, each)
		}
	}
	slices.SortFunc(members, func(a, b surface.Surface) int { return strings.Compare(a.ID, b.ID) })
	return members
}

// editsIn reports an editor whose workspace holds a folder.
func editsIn(s surface.Surface, folder string) bool {
	holds := func(root string) bool { return root != "" && strings.HasPrefix(folder+"/", root+"/") }
	return s.Kind == surface.KindEditor && (holds(s.Cwd) || slices.ContainsFunc(s.Folders, holds))
}

func doings(members []surface.Surface) string {
	var all []byte
	for _, m := range members {
		all = fmt.Appendln(all, m.ID, m.Status, m.Phase, m.Failure, m.LastCommand, m.LastMessage, m.Turn, m.Errors)
	}
	return string(all)
}

func readFacts(ctx context.Context, env *scene.Env, folder string, members []surface.Surface) *facts {
	read := &facts{tree: workTree{problem: "Its folder is not known to be on this machine."}}
	if folder == "" {
		return read
	}
	root := folder
	if repository, ok := project.Find(folder); ok {
		root = repository.Root
	}
	var group sync.WaitGroup
	group.Go(func() {
		read.tree = readWorkTree(ctx, folder)
		read.edited = lastEdit(read.tree)
	})
	// A frozen editor or pane must not hold up the rest for long.
	brief, cancel := context.WithTimeout(ctx, scene.ActTimeout)
	defer cancel()
	group.Go(func() {
		for _, m := range members {
			if m.Kind == surface.KindEditor {
				read.editors = append(read.editors, readProblems(brief, env, m, root))
			}
		}
	})
	for _, pane := range likeliestPanes(members) {
		if run, ok := readTests(brief, env.Engine, pane); ok {
			read.tests = append(read.tests, run)
		}
	}
	group.Wait()
	return read
}

// likeliestPanes puts running programs before shells.
func likeliestPanes(members []surface.Surface) []surface.Surface {
	panes := slices.DeleteFunc(slices.Clone(members), func(m surface.Surface) bool { return !mayRunTests(m) })
	slices.SortStableFunc(panes, func(a, b surface.Surface) int { return cmp.Compare(a.Phase, b.Phase) })
	return panes[:min(len(panes), mostPanesRead)]
}

func lastEdit(tree workTree) (last time.Time) {
	for _, f := range tree.Files {
		if info, err := os.Lstat(filepath.Join(tree.root, f.Path)); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}

// Heading names the agent and its project.
func (r *Receipt) Heading(s scene.Scene) (title, note widget.Line) {
	p, _ := s.Projects.Of(r.agent)
	title = dotted(widget.Text(theme.Heading, cmp.Or(r.agent.Program, r.agent.App)), widget.Plain(p.Name), widget.Plain(p.Branch))
	switch {
	case r.agent.Status == surface.StatusFailed:
		return title, widget.Spaced(widget.Mark(theme.Failed), widget.Plain("failed"))
	case r.agent.Status == surface.StatusWaiting:
		return title, widget.Spaced(widget.Mark(theme.Waiting), widget.Plain("asks"))
	case !HasReceipt(r.agent):
		return title, widget.Spaced(widget.Mark(theme.Running), widget.Plain("working"))
	default:
		return title, widget.Spaced(widget.Mark(theme.Done), widget.Plain("done"))
	}
}

// Draw shows the receipt, with a cursor if it is focused.
func (r *Receipt) Draw(s scene.Scene, area widget.Area, focused bool) {
	r.isMarked = func(item int) bool { return s.Marks.Has(r.items[item].choice.Piece) }
	// A notice takes a few rows for a moment, and must not fold anything.
	const slack = 6
	if r.width != area.W-2 || area.H > r.room || area.H < r.room-slack {
		r.room = area.H
		r.width = area.W - 2
		r.arrange()
	}
	if verdict := r.verdict(); len(verdict) > 0 && r.lineCount() > area.H && area.H > slack {
		var top widget.Area
		top, area = area.SplitTop(1)
		top.Inset(1, 1).Put(0, 0, verdict)
	}
	r.draw(area, focused, r.Open)
}
