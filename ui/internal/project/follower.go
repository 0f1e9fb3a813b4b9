package project

import (
	"context"
	"fmt"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	lookEvery = time.Second
	// findEvery is how soon a git init, or a work tree's removal, is noticed.
	findEvery = 10 * time.Second
)

// Follower keeps an Index up to date. It runs one git at a time.
type Follower struct {
	listings chan []surface.Surface

	// The rest belongs to Run.
	surfaces []surface.Surface
	// roots has the work tree of each folder, or "" for none.
	roots   map[string]string
	foundAt time.Time
	trees   map[string]*tree
}

// NewFollower returns a follower that knows of no surface.
func NewFollower() *Follower { return &Follower{listings: make(chan []surface.Surface, 1)} }

// Tell gives the follower the latest listing, which must not be changed afterwards. It never blocks, and is for one goroutine at a time.
func (f *Follower) Tell(surfaces []surface.Surface) {
	select {
	case <-f.listings:
	default:
	}
	f.listings <- surfaces
}

// Run posts each new Index until ctx ends. A project's branch comes at once, and its counts when git has answered.
func (f *Follower) Run(ctx context.Context, post func(Index)) {
	var posted Index
	// counted is nil while no git runs.
	var counted chan count
	for {
		var look <-chan time.Time
		if len(f.roots) > 0 {
			look = time.After(f.pause())
		}
		select {
		case <-ctx.Done():
			return
		case listed := <-f.listings:
			f.surfaces = readable(listed)
		case <-look:
		case result := <-counted:
			counted = nil
			result.tree.take(result)
		}
		f.survey()
		if index := f.index(); !index.equal(posted) {
			posted = index
			post(index)
		}
		if next := f.mostOverdue(); next != nil && counted == nil {
			counted = next.startCount(ctx)
		}
	}
}

func (f *Follower) pause() time.Duration {
	if len(f.trees) == 0 {
		return findEvery
	}
	return lookEvery
}

// survey finds the surfaces' work trees, and notes what goes on in each.
func (f *Follower) survey() {
	known := f.roots
	if time.Since(f.foundAt) >= findEvery {
		known = nil
		f.foundAt = time.Now()
	}
	f.roots = map[string]string{}
	members := map[string][]surface.Surface{}
	for _, s := range f.surfaces {
		folder := Folder(s)
		if folder == "" {
			continue
		}
		root, ok := f.roots[folder]
		if !ok {
			root, ok = known[folder]
		}
		if !ok {
			root = f.find(folder)
		}
		f.roots[folder] = root
		members[root] = append(members[root], s)
	}
	for root, t := range f.trees {
		if members[root] == nil {
			delete(f.trees, root)
			continue
		}
		t.look(members[root])
	}
}

// find returns the root of a folder's work tree, which it begins to follow, or "".
func (f *Follower) find(folder string) string {
	repository, ok := Find(folder)
	if !ok {
		return ""
	}
	if f.trees == nil {
		f.trees = map[string]*tree{}
	}
	if t := f.trees[repository.Root]; t == nil || t.repository != repository {
		f.trees[repository.Root] = newTree(repository)
	}
	return repository.Root
}

func (f *Follower) index() Index {
	index := Index{byFolder: map[string]Project{}, folders: map[int]string{}}
	for _, s := range f.surfaces {
		folder := Folder(s)
		t := f.trees[f.roots[folder]]
		if t == nil {
			continue
		}
		index.byFolder[folder] = t.project
		for _, port := range s.Ports {
			index.folders[port] = folder
		}
	}
	return index
}

// mostOverdue returns the work tree to count next, or nil if none is due.
func (f *Follower) mostOverdue() *tree {
	sharing := map[pace]int{}
	for _, t := range f.trees {
		sharing[t.pace()]++
	}
	var next *tree
	earliest := time.Now()
	for _, t := range f.trees {
		if due := t.due(sharing[t.pace()]); due.Before(earliest) {
			next = t
			earliest = due
		}
	}
	return next
}

// doings changes when a surface does something after which files may differ.
func doings(s surface.Surface) string {
	if s.Phase == surface.InCommand {
		// A server that logs goes from working to idle and back all day.
		s.Status = ""
	}
	return fmt.Sprintln(s.ID, s.Status, s.Phase, s.Turn, s.App, s.LastCommand, s.DurationMS, s.Failure, s.Sight)
}

// mayEdit reports a surface that can change files at any moment, with no sign of that in the listing.
func mayEdit(s surface.Surface) bool {
	agentAtWork := s.Phase == surface.InTurn || s.Kind == surface.KindAgent && s.Status == surface.StatusWorking
	return agentAtWork || s.Sight >= surface.InView && !s.Self || s.Kind == surface.KindEditor && s.Pane == ""
}
