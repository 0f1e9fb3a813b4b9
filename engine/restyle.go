package engine

import (
	"context"
	"image"
	"maps"
	"slices"

	"github.com/action-tui/action/surface"
)

// ringWidth is how far outside a control its focus ring or shadow may reach, in screen coordinates.
const ringWidth = 12

// restyling tells an action's effect from the focus, hover and pressed styles that any input brings with it.
type restyling struct {
	before *View
	// controls are the target and whatever has the focus, in the pictures' own pixels.
	controls []image.Rectangle
}

// newRestyling returns nil where there are no such styles, or they are the very effect.
func newRestyling(ctx context.Context, s *photo, p *plan) *restyling {
	if verb := p.step.Action.Verb; p.view.Screen != nil || verb.Info().Harmless || verb.IsForSurface() {
		return nil
	}
	r := &restyling{before: p.view}
	r.addControls(ctx, s, p.view, p.step.Target)
	return r
}

func (r *restyling) addControls(ctx context.Context, s *photo, view *View, target *surface.Node) {
	for node := range view.Tree.All() {
		if node == view.Tree || node != target && !node.Is(surface.StateFocused) {
			continue
		}
		if placement, err := view.Place(ctx, node); err == nil {
			r.controls = append(r.controls, s.pixelsOf(surface.RectOf(placement.Rect.Bounds().Inset(-ringWidth))))
		}
	}
}

// explains reports whether those styles may be all that has changed.
func (r *restyling) explains(ctx context.Context, w *visionCheck, change difference) bool {
	after, err := w.engine.Observe(ctx, r.before.Surface.ID, surface.ObserveOptions{})
	if err != nil {
		// It has closed, or shows a dialog.
		code := surface.CodeOf(err)
		return code != surface.SurfaceNotFound && code != surface.DialogOpen
	}
	if after.Surface.Instance != r.before.Surface.Instance {
		return false
	}
	// A page counts what its scripts do about a press. Without that, only its style sheets have been at work.
	if count, isPage := after.Semantic.Fields["reactions"]; isPage && count == r.before.Semantic.Fields["reactions"] {
		return true
	}
	if !maps.Equal(wordsOf(r.before.Tree), wordsOf(after.Tree)) {
		return false
	}
	if hasScrolled(r.before.Tree, after.Tree) {
		// That was only to reach the target.
		return true
	}
	r.addControls(ctx, w.photo, after, nil)
	for node := range after.Tree.All() {
		if node.Role == "tooltip" && !node.Is(surface.StateHidden) {
			r.addControls(ctx, w.photo, after, node)
		}
	}
	// A style may also be on what holds a control, such as its row or its form.
	isApart := func(patch image.Rectangle) bool { return !slices.ContainsFunc(r.controls, patch.Overlaps) }
	return !slices.ContainsFunc(change.patches(w.before.Scale()), isApart)
}

// wordsOf counts what a tree says, apart from its tooltips.
func wordsOf(root *surface.Node) map[string]int {
	words := map[string]int{}
	var add func(node *surface.Node)
	add = func(node *surface.Node) {
		if node.Role == "tooltip" || node.Is(surface.StateHidden) {
			return
		}
		if node.Name != "" || node.Value != "" {
			words[node.Name+"\x00"+node.Value]++
		}
		for _, child := range node.Children {
			add(child)
		}
	}
	add(root)
	return words
}

// hasScrolled reports that other nodes are out of view than were.
func hasScrolled(before, after *surface.Node) bool {
	offscreen := func(root *surface.Node) (handles []string) {
		for node := range root.All() {
			if node.Is(surface.StateOffscreen) {
				handles = append(handles, node.Handle)
			}
		}
		return handles
	}
	return !slices.Equal(offscreen(before), offscreen(after))
}
