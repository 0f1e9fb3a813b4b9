package vscode

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	// windowTimeout bounds a read of the window.
	windowTimeout = 10 * time.Second
	// snapshotTimeout is how long a snapshot waits for that read, unless it has asked for everything.
	snapshotTimeout = 2 * time.Second
	// A live view shows the last read for this long.
	cacheLife = 10 * time.Second
	// cachePause is the time between two reads for a live view.
	cachePause = time.Second

	stillReading = "the window's palette, chat and sidebars are still being read"
)

// windowCache reads a window in the background, so that a slow tree never holds up the extension's state.
type windowCache struct {
	mu      sync.Mutex
	reading bool
	endedAt time.Time
	window  *surface.Observation
	err     error
}

// latest returns the last read, or nil if that is too old. It starts the next read when one is due.
func (c *windowCache) latest(read func() (*surface.Observation, error)) (*surface.Observation, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.reading && time.Since(c.endedAt) > cachePause {
		c.reading = true
		go func() {
			window, err := read()
			c.mu.Lock()
			defer c.mu.Unlock()
			c.reading = false
			c.endedAt = time.Now()
			c.window = window
			c.err = err
		}()
	}
	if time.Since(c.endedAt) > cacheLife {
		return nil, nil
	}
	return c.window, c.err
}

// addWindow adds what only accessibility shows. It waits for that only where the caller needs it.
func (a *adapter) addWindow(ctx context.Context, observation *surface.Observation, options surface.ObserveOptions) {
	read := readingOf(observation)
	readWithin := func(ctx context.Context, timeout time.Duration) (*surface.Observation, error) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return a.readWindow(ctx, read.live, options)
	}
	var window *surface.Observation
	err := a.whyNoWindow(read.live)
	switch {
	case err != nil:
	case options.Envelope && !options.All:
		window, err = readWithin(ctx, snapshotTimeout)
	case options.All || options.Seek != nil && !hasMatch(observation.Tree, options.Seek):
		window, err = readWithin(ctx, windowTimeout)
	case options.Seek != nil:
		return
	default:
		cache := a.windowCaches.LoadOrStore(read.live.id, &windowCache{})
		window, err = cache.latest(func() (*surface.Observation, error) { return readWithin(context.WithoutCancel(ctx), windowTimeout) })
	}
	switch code := surface.CodeOf(err); {
	case err == nil && window == nil, code.IsLate():
		observation.AX = surface.Missing(stillReading)
		observation.Partial = stillReading
	case err != nil:
		observation.AX = surface.Missing(surface.AsError(err).Message)
	default:
		observation.AX = window.AX
		observation.Native = window.Native
		if window.AX.Available() {
			observation.Partial = window.Partial
			observation.Tree.Children = append(observation.Tree.Children, read.copyWindow(window)...)
		}
	}
}

// hasMatch reports whether the extension's own nodes have the name that is sought.
func hasMatch(tree *surface.Node, seek *surface.Seek) bool {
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

// copyWindow copies the window's tree for the observation. It leaves out the tabs, which the extension has, and gathers the chat in a region.
func (r *reading) copyWindow(window *surface.Observation) []*surface.Node {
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
