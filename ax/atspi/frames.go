package atspi

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/surface"
)

// frame is a top-level window as its app describes it.
type frame struct {
	ref
	app                  *app
	appName, toolkitName string
	toolkit              toolkit
	role                 role
	name                 string
	states               stateSet
	extents              surface.Rect
}

// id names a frame that the window system does not list, as under Wayland.
func (f frame) id() string {
	return fmt.Sprintf("%s-%06x", strings.TrimPrefix(f.owner, ":"), crc32.ChecksumIEEE([]byte(f.path))>>8)
}

// isPopup reports a menu or tooltip, whose items are also in their owner's tree.
func (f frame) isPopup() bool {
	switch f.role {
	case roleDialog, roleAlert, roleFileChooser:
		return false
	case roleFrame:
		return f.name == "" && f.toolkit == chromium
	}
	return f.name == "" || f.role == roleToolTip || f.role == rolePopupMenu || f.role == roleMenu
}

func (a *app) frames(ctx context.Context, calls *batch) ([]frame, error) {
	var name, toolkitName, version string
	var frames []frame
	calls.get(a.root(), "Accessible.Name", into(&name))
	calls.get(a.root(), "Application.ToolkitName", into(&toolkitName))
	calls.get(a.root(), "Application.Version", into(&version))
	calls.call(a.root(), "Accessible.GetChildren", func(r reply) {
		children := slices.DeleteFunc(refsAt(r, 0), ref.isNull)
		frames = make([]frame, len(children))
		for i, child := range children {
			f := &frames[i]
			f.ref = child
			f.app = a
			calls.call(child, "Accessible.GetRole", func(r reply) { f.role = role(at[uint32](r, 0)) })
			calls.call(child, "Accessible.GetState", func(r reply) { f.states = statesAt(r, 0) })
			calls.get(child, "Accessible.Name", into(&f.name))
			calls.call(child, "Component.GetExtents", func(r reply) { f.extents = rectAt(r, 0) }, screenCoordinates)
		}
	})
	if err := calls.run(ctx); err != nil {
		return nil, err
	}
	frames = slices.DeleteFunc(frames, func(f frame) bool {
		return !f.states.has(stateVisible|stateShowing|stateIconified) || f.states.has(stateDefunct)
	})
	for i := range frames {
		frames[i].appName = name
		frames[i].toolkit = toolkitOf(toolkitName, version)
		frames[i].toolkitName = strings.TrimSpace(toolkitName + " " + version)
	}
	a.mu.Lock()
	a.lastFrames = frames
	a.mu.Unlock()
	return frames, nil
}

// pair returns the index of each window's frame, or -1. AT-SPI has no window ids,
// so they are matched by title, then geometry, then age. Both lists are oldest first.
func pair(windows []display.Window, frames []frame) []int {
	type fit struct{ window, frame, titles, distance int }
	var fits []fit
	for w, window := range windows {
		for f, frame := range frames {
			const nearby = 150
			titles := titleDistance(window.Title, frame.name)
			distance := frame.distanceTo(window.Rect)
			alone := len(windows) == 1 && len(frames) == 1
			if titles < unrelatedTitles || distance < nearby && !frame.isPopup() || alone {
				fits = append(fits, fit{w, f, titles, distance})
			}
		}
	}
	slices.SortStableFunc(fits, func(a, b fit) int { return cmp.Or(a.titles-b.titles, a.distance-b.distance) })
	paired := slices.Repeat([]int{-1}, len(windows))
	for _, fit := range fits {
		if paired[fit.window] < 0 && !slices.Contains(paired, fit.frame) {
			paired[fit.window] = fit.frame
		}
	}
	return paired
}

const unrelatedTitles = 2

func titleDistance(title, name string) int {
	switch {
	case title == "" || name == "":
		return unrelatedTitles
	case title == name:
		return 0
	case strings.HasPrefix(title, name) || strings.HasPrefix(name, title):
		return 1
	}
	return unrelatedTitles
}

// scaleTo is 2 for a toolkit that counts a HiDPI window's pixels in pairs.
func (f frame) scaleTo(window surface.Rect) int {
	if f.extents.W <= 0 {
		return 1
	}
	return max(1, (window.W+f.extents.W/2)/f.extents.W)
}

func (f frame) distanceTo(window surface.Rect) int {
	gap := func(a, b int) int { return max(a-b, b-a) }
	scale := f.scaleTo(window)
	r := f.extents
	distance := gap(r.W*scale, window.W) + gap(r.H*scale, window.H)
	if f.toolkit != gtk4 {
		distance += gap(r.X*scale, window.X) + gap(r.Y*scale, window.Y)
	}
	return distance
}
