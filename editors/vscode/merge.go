package vscode

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	// windowPatience bounds a read of the window.
	windowPatience = 10 * time.Second
	// snapshotPatience is how long a snapshot waits for it, unless it is to hold everything.
	snapshotPatience = 2 * time.Second
	// A live view shows the last read for glanceLife, and begins the next after glancePause.
	glanceLife, glancePause = 10 * time.Second, time.Second

	stillReading = "the window's palette, chat and sidebars are still being read"
)

// glance reads a window in the background, so that a slow tree never holds up the extension's state.
type glance struct {
	mu      sync.Mutex
	reading bool
	endedAt time.Time
	window  *surface.Observation
	err     error
}

// latest returns the last read, or nothing if there is none to speak of, and sees to the next.
func (g *glance) latest(read func() (*surface.Observation, error)) (*surface.Observation, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.reading && time.Since(g.endedAt) > glancePause {
		g.reading = true
		go func() {
			window, err := read()
			g.mu.Lock()
			defer g.mu.Unlock()
			g.reading = false
			g.endedAt = time.Now()
			g.window = window
			g.err = err
		}()
	}
	if time.Since(g.endedAt) > glanceLife {
		return nil, nil
	}
	return g.window, g.err
}

// addWindow adds what only accessibility shows. It waits for that only where the caller needs it.
func (a *adapter) addWindow(ctx context.Context, observation *surface.Observation, options surface.ObserveOptions) {
	read := readingOf(observation)
	readWithin := func(ctx context.Context, patience time.Duration) (*surface.Observation, error) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		return a.readWindow(ctx, read.live, options)
	}
	var window *surface.Observation
	err := a.whyNoWindow(read.live)
	switch {
	case err != nil:
	case options.Envelope && !options.All:
		window, err = readWithin(ctx, snapshotPatience)
	case options.All || options.Seek != nil && !answers(observation.Tree, options.Seek):
		window, err = readWithin(ctx, windowPatience)
	case options.Seek != nil:
		return
	default:
		g, _ := a.glances.LoadOrStore(read.live.id, &glance{})
		window, err = g.(*glance).latest(func() (*surface.Observation, error) { return readWithin(context.WithoutCancel(ctx), windowPatience) })
	}
	switch code := surface.CodeOf(err); {
	case err == nil && window == nil, code == surface.Timeout, code == surface.AppUnresponsive:
		observation.AX = surface.Missing(stillReading)
		observation.Partial = stillReading
	case err != nil:
		observation.AX = surface.Missing(surface.AsError(err).Message)
	default:
		observation.AX = window.AX
		observation.Native = window.Native
		if window.AX.Available() {
			observation.Partial = window.Partial
			observation.Tree.Children = append(observation.Tree.Children, read.graft(window)...)
		}
	}
}

// answers reports whether the extension's own nodes have the name that is sought.
func answers(tree *surface.Node, seek *surface.Seek) bool {
	if isAnyName := seek.Name("\x00"); isAnyName {
		return false
	}
	for node := range tree.All() {
		if (seek.Role == "" || seek.Role == node.Role) && node.Name != "" && seek.Name(node.Name) {
			return true
		}
	}
	return false
}

// graft copies the window's tree, less the tabs that the extension has, and gathers the chat in a region.
func (r *reading) graft(window *surface.Observation) []*surface.Node {
	r.window = window
	r.originals = map[*surface.Node]*surface.Node{}
	chat := &surface.Node{Role: "region", Name: "Chat", Private: chatRegion{}}
	chatPart, hasChat := partAround(window.Tree, chatInput(window.Tree))
	var copyAll func(nodes []*surface.Node, inEditors, inChat bool) []*surface.Node
	copyAll = func(nodes []*surface.Node, inEditors, inChat bool) (copies []*surface.Node) {
		for _, node := range nodes {
			if inEditors && node.Role == "tablist" {
				continue
			}
			beginsChat := hasChat && !inChat && node.Rect != nil && !node.Rect.Bounds().Empty() && node.Rect.Bounds().In(chatPart)
			copied := *node
			// Text with no target goes to the document, whether or not the window has been read yet.
			copied.States = slices.DeleteFunc(slices.Clone(node.States), func(s surface.State) bool { return s == surface.StateFocused })
			copied.Children = copyAll(node.Children, inEditors || node.Role == roleEditors, inChat || beginsChat)
			r.originals[&copied] = node
			if beginsChat {
				chat.Children = append(chat.Children, &copied)
			} else {
				copies = append(copies, &copied)
			}
		}
		return copies
	}
	rest := &surface.Node{Role: surface.RoleGroup, Name: "Workbench", Children: copyAll(window.Tree.Children, false, false)}
	if hasChat {
		return []*surface.Node{chat, rest}
	}
	return []*surface.Node{rest}
}
