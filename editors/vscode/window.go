package vscode

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/desktop/forward"
	"github.com/action-tui/action/surface"
)

// refineTimeout bounds what Refine, which has no context, may spend.
const refineTimeout = 2 * time.Second

// Match takes over the product's windows from accessibility.
func (a *adapter) Match(s surface.Surface) bool {
	return a.desktop != nil && s.Kind == surface.KindWindow && surface.Scheme(s.ID) == a.desktop.Info().Scheme &&
		slices.Contains(a.windowApps, strings.ToLower(s.App))
}

// Refine gives a window its extension's state, or failing that the state on disk.
func (a *adapter) Refine(observation *surface.Observation) {
	ctx, cancel := context.WithTimeout(context.Background(), refineTimeout)
	defer cancel()
	a.usesDesktop.Store(true)
	window := *observation
	title := observation.Surface.Title
	read := &reading{window: &window}
	observation.Private = read
	candidates := slices.DeleteFunc(a.companions(ctx), func(c companion) bool { return c.live == nil || !c.live.fits(title) })
	if len(candidates) == 1 {
		read.live, _ = a.read(ctx, candidates[0].id, true)
	}
	if read.live == nil {
		observation.Semantic = a.savedState(ctx, title)
		return
	}
	observation.Semantic = read.live.Semantic()
	observation.Semantic.Fields["editor"] = read.live.id
}

// titleHas looks among the parts of a title such as "● main.go - shop - Cursor". A Mac has longer dashes.
func titleHas(title, part string) bool {
	const dash = " - "
	title = strings.ReplaceAll(strings.TrimPrefix(title, "● "), " — ", dash)
	return part != "" && strings.Contains(dash+title+dash, dash+part+dash)
}

// fits reports whether a title is this editor's: it has the workspace's name, or with no workspace the active tab's.
func (s *state) fits(title string) bool {
	name := s.Name
	for _, tab := range s.Tabs {
		if name == "" && tab.Active {
			name = tab.Label
		}
	}
	return !s.InBrowser && titleHas(title, name)
}

// findWindow finds an editor's window by its title, since no stable API names it.
func (a *adapter) findWindow(ctx context.Context, live *state) (surface.Surface, error) {
	if err := a.whyNoWindow(live); err != nil {
		return surface.Surface{}, err
	}
	a.usesDesktop.Store(true)
	windows, err := a.desktop.List(ctx)
	if err != nil {
		return surface.Surface{}, err
	}
	windows = slices.DeleteFunc(windows, func(s surface.Surface) bool { return !a.Match(s) || !live.fits(s.Title) })
	if len(windows) != 1 {
		return surface.Surface{}, surface.Errorf(surface.ActionNotSupported, "%d windows of %s have this workspace in their title", len(windows), a.app).
			Suggest("Name the window itself; `action-tui surfaces` lists it.")
	}
	return windows[0], nil
}

func (a *adapter) readWindow(ctx context.Context, live *state, options surface.ObserveOptions) (*surface.Observation, error) {
	window, err := a.findWindow(ctx, live)
	if err != nil {
		return nil, err
	}
	return a.desktop.Observe(ctx, window, options)
}

func (a *adapter) whyNoWindow(live *state) error {
	switch {
	case live.InBrowser:
		return surface.Errorf(surface.ActionNotSupported, "this editor is drawn in a browser's tab, and has no window of its own").Suggest("Name that page with -s.")
	case a.desktop == nil:
		return surface.Errorf(surface.ActionNotSupported, "accessibility is not connected")
	}
	return nil
}

// inWindow returns the step as accessibility knows it, and false for a step that goes to the extension.
func inWindow(step surface.Step) (surface.Step, bool) {
	read := readingOf(step.Observation)
	target := read.original(step.Target)
	if target == nil || isEditorVerb(step.Action.Verb) {
		return step, false
	}
	step.Observation = read.window
	step.Target = target
	step.Option = read.original(step.Option)
	step.Destination = read.original(step.Destination)
	options := make([]*surface.Node, len(step.MoreOptions))
	for i, option := range step.MoreOptions {
		options[i] = read.original(option)
	}
	step.MoreOptions = options
	return step, step.Action.Verb != surface.Drag || step.Destination != nil
}

// original returns the window's node for one of the observation's, or nil.
func (r *reading) original(node *surface.Node) *surface.Node {
	if r.window != nil && r.originals == nil {
		return node
	}
	return r.originals[node]
}

func (a *adapter) raise(ctx context.Context, live *state, step surface.Step) (surface.Outcome, error) {
	window, err := a.findWindow(ctx, live)
	if err != nil {
		return surface.Outcome{}, err
	}
	return forward.Focus(ctx, a.desktop, window.ID, step.Caller)
}

// Refresh serves accessibility's nodes. The extension reads its own changes back.
func (a *adapter) Refresh(ctx context.Context, observation *surface.Observation, node *surface.Node) (*surface.Node, error) {
	read := readingOf(observation)
	if original := read.original(node); original != nil {
		return a.desktop.Refresh(ctx, read.window, original)
	}
	return node, nil
}

func (a *adapter) Watch(ctx context.Context, s surface.Surface) (<-chan struct{}, error) {
	if a.Match(s) {
		return a.desktop.Watch(ctx, s)
	}
	return nil, surface.Errorf(surface.ActionNotSupported, "the extension is polled")
}

// FocusOwner connects to accessibility only if something else already has.
func (a *adapter) FocusOwner(ctx context.Context) (string, error) {
	if a.usesDesktop.Load() {
		return a.desktop.FocusOwner(ctx)
	}
	return "", nil
}
