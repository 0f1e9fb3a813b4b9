package macos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/surface"
)

// focusWait allows for the animation to another Space.
const focusWait = 1500 * time.Millisecond

func (b *backend) FocusOwner(ctx context.Context) (string, error) {
	api, err := b.ready()
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	windows, err := b.screen.OnScreen()
	pid := 0
	system, _ := api.SystemWide().Read(ctx, "AXFocusedApplication")
	if front := system.Element("AXFocusedApplication"); front != nil {
		pid = front.PID()
		values, _ := front.Read(ctx, "AXFocusedWindow")
		if focused := values.Element("AXFocusedWindow"); focused != nil {
			if id := b.idOfFocused(ctx, pid, focused, windows); id != 0 {
				return "ax:" + hexID(id), nil
			}
		}
	}
	// Some apps never say, and a frozen one cannot.
	for _, w := range windows {
		if w.Layer == 0 && w.IsSizeable() && (pid == 0 || w.PID == pid) {
			return "ax:" + hexID(w.ID), nil
		}
	}
	return fmt.Sprintf("pid:%d", pid), err
}

// idOfFocused returns the window server's id for an app's focused window, or zero.
func (b *backend) idOfFocused(ctx context.Context, pid int, focused *axapi.Element, drawn []windowserver.Window) uint32 {
	id := focused.WindowID(ctx)
	own := slices.DeleteFunc(slices.Clone(drawn), func(w windowserver.Window) bool { return w.PID != pid })
	if slices.ContainsFunc(own, func(w windowserver.Window) bool { return w.ID == id }) {
		return id
	}
	b.mu.Lock()
	a := b.apps[pid]
	b.mu.Unlock()
	if a == nil {
		return id
	}
	values, _ := focused.Read(ctx, "AXRole", "AXIdentifier", "AXPosition", "AXSize")
	window, _ := a.drawnAs(id, values, own)
	return cmp.Or(window.ID, id)
}

func (b *backend) Raise(ctx context.Context, id string) error {
	w, err := b.find(ctx, id)
	if err != nil {
		return err
	}
	if w.element == nil {
		return surface.Errorf(surface.ActionNotSupported, "%s, so it cannot be raised", w.NoTree)
	}
	top := w
	for top.owner != nil {
		top = top.owner
	}
	// Apps turn down one or another of these and still come forward, so only the outcome counts.
	if top.Minimized {
		_ = top.element.Set(ctx, "AXMinimized", false)
	}
	_ = top.element.Set(ctx, "AXMain", true)
	_ = top.element.Perform(ctx, "AXRaise")
	_ = w.app.root.Set(ctx, "AXFrontmost", true)
	if waitFor(ctx, focusWait, func(ctx context.Context) bool {
		root, _ := w.app.root.Read(ctx, "AXFrontmost", "AXFocusedWindow")
		focused := root.Element("AXFocusedWindow")
		return root.True("AXFrontmost") && (focused.Is(w.element) || focused.Is(top.element) || w.BlockedBy != nil)
	}) {
		return nil
	}
	return surface.Errorf(surface.ActionFailed, "%s was asked to come forward, and has not", w.App).After(surface.Uncertain).Suggest("Switch to it yourself.")
}

// contains reports whether inner is the node or lies inside it.
func (n *node) contains(ctx context.Context, inner *axapi.Element) (bool, error) {
	for range maxDepth {
		if inner == nil || inner.Is(n.element) {
			break
		}
		values, err := inner.Read(ctx, "AXParent")
		if err != nil {
			return false, n.window.app.failure(unlessGone(err))
		}
		inner = values.Element("AXParent")
	}
	return inner.Is(n.element), nil
}

func (b *backend) IsAt(ctx context.Context, element *platform.Element, x, y int) (bool, error) {
	n := nodeOf(element)
	if _, err := b.ready(); err != nil {
		return false, err
	}
	hit, err := n.window.app.root.At(ctx, x, y)
	if err != nil {
		return false, n.window.app.failure(err)
	}
	return n.contains(ctx, hit)
}

func (b *backend) HasFocus(ctx context.Context, element *platform.Element) (bool, error) {
	n := nodeOf(element)
	if _, err := b.ready(); err != nil {
		return false, err
	}
	root, err := n.window.app.root.Read(ctx, "AXFocusedUIElement", "AXFocusedWindow")
	if err != nil {
		return false, n.window.app.failure(err)
	}
	if n.parent == nil && root.Element("AXFocusedWindow").Is(n.element) {
		return true, nil
	}
	return n.contains(ctx, root.Element("AXFocusedUIElement"))
}

func (b *backend) Focus(ctx context.Context, element *platform.Element) error {
	n := nodeOf(element)
	attribute := "AXFocused"
	if has, err := b.HasFocus(ctx, element); has || err != nil {
		return err
	}
	if n.parent == nil {
		attribute = "AXMain"
	}
	if err := n.element.Set(ctx, attribute, true); errors.Is(err, axapi.InvalidElement) {
		return n.window.app.failure(err)
	}
	if !waitFor(ctx, effectWait, func(ctx context.Context) bool { has, _ := b.HasFocus(ctx, element); return has }) {
		return surface.Errorf(surface.ActionNotSupported, "%s did not move its focus to the element", n.window.App).With("check", "supported")
	}
	return nil
}
