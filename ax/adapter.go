// Package ax shows app windows as trees and acts on them through the
// platform's accessibility API, without taking the focus.
package ax

import (
	"context"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/surface"
)

const scheme = "ax"

// Backend is one platform's accessibility, keyboard and pointer. It is opaque: the sub-packages make one, and New takes it.
type Backend = platform.Sealed

// Adapter serves every window that its backend can see.
type Adapter struct {
	backend platform.Backend
	// input and aimer are nil if the backend supports no keyboard and pointer.
	input     input.Driver
	inspector platform.Inspector
	labels    labelCache
}

var _ interface {
	surface.Desktop
	surface.Diagnoser
} = (*Adapter)(nil)

// New returns an adapter that owns the backend. It does no I/O.
func New(backend Backend) *Adapter {
	tree, driver := platform.Unseal(backend)
	a := &Adapter{backend: tree}
	if inspector, ok := tree.(platform.Inspector); ok && driver != nil {
		a.input = driver
		a.inspector = inspector
	}
	return a
}

// Info implements surface.Adapter. Accessibility is the baseline, so it has the lowest priority.
func (a *Adapter) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: scheme, Scheme: scheme}
}

// Close closes the backend.
func (a *Adapter) Close() error { return a.backend.Close() }

// FocusOwner implements surface.FocusSensor.
func (a *Adapter) FocusOwner(ctx context.Context) (string, error) { return a.backend.FocusOwner(ctx) }

// Diagnose implements surface.Diagnoser.
func (a *Adapter) Diagnose(ctx context.Context) []surface.Finding { return a.backend.Diagnose(ctx) }

// List implements surface.Lister.
func (a *Adapter) List(ctx context.Context) ([]surface.Surface, error) {
	windows, err := a.backend.Windows(ctx)
	surfaces := make([]surface.Surface, len(windows))
	for i, window := range windows {
		surfaces[i] = surfaceOf(window)
	}
	a.labels.label(ctx, a.backend, windows, surfaces)
	return surfaces, err
}

func windowID(s surface.Surface) string { return strings.TrimPrefix(s.ID, scheme+":") }

func surfaceOf(window platform.Window) surface.Surface {
	s := surface.Surface{
		ID: scheme + ":" + window.ID, Kind: surface.KindWindow, Adapter: scheme,
		App: window.App, Title: window.Title, PID: window.PID, Instance: window.Instance,
	}
	if window.Frozen {
		s.Problem = "not responding"
	}
	if window.Modal {
		s.Conditions = append(s.Conditions, "modal")
	}
	if window.BlockedBy != nil {
		s.Conditions = append(s.Conditions, "behind a dialog")
	}
	if window.Minimized {
		s.Conditions = append(s.Conditions, surface.Minimized)
	}
	if window.NoTree != "" {
		s.Conditions = append(s.Conditions, surface.NoAccessibility)
	}
	return s
}

// Observe implements surface.Adapter.
func (a *Adapter) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	window, root, err := a.read(ctx, windowID(s), options)
	if err != nil {
		return nil, err
	}
	observation := &surface.Observation{
		Surface: surfaceOf(window), Source: surface.ChannelAX, Native: nativeSection(window),
		Semantic: surface.Missing("no adapter knows this app's own channel"),
	}
	if window.NoTree != "" {
		recognise(window, nil, nil).attach(observation)
		if options.Seek != nil && options.Seek.Role != surface.RoleWindow {
			// "No match" would be a wrong answer to a query.
			return nil, surface.Errorf(surface.ActionNotSupported, "%s", window.NoTree)
		}
		observation.AX = surface.Missing(window.NoTree)
		observation.Partial = window.NoTree
		observation.Tree = &surface.Node{Role: surface.RoleWindow, Name: window.Title, Rect: window.Rect}
		return observation, nil
	}
	pages := pager{backend: a.backend, options: options, rows: map[*platform.Element][]*platform.Element{}}
	if err := pages.load(ctx, root); err != nil {
		return nil, err
	}
	observation.Tree = shapeWindow(window, root, pages.rows)
	recognise(window, root, pages.rows).attach(observation)
	a.offerInput(observation)
	if options.Document {
		observation.Document = documentOf(observation.Tree)
	}
	observation.Partial = strings.Join(pages.leftOut, "; ")
	observation.BeyondReach = pages.beyondReach
	fields := map[string]any{"toolkit": window.Toolkit}
	if window.BundleID != "" {
		fields["bundle_id"] = window.BundleID
	}
	if dialog := window.BlockedBy; dialog != nil {
		fields["blocked_by"] = scheme + ":" + dialog.ID
	}
	observation.AX = surface.Present(fields)
	return observation, nil
}

func (a *Adapter) read(ctx context.Context, id string, options surface.ObserveOptions) (platform.Window, *platform.Element, error) {
	if options.RootOnly {
		return platform.Glance(ctx, a.backend, id)
	}
	return a.backend.Read(readingFor(ctx, options), id)
}

func nativeSection(window platform.Window) surface.Section {
	if window.Rect == nil {
		return surface.Missing("the window system does not list this window, so rectangles may count from its corner")
	}
	return surface.Present(map[string]any{"window_id": window.ID, "pid": window.PID, "rect": window.Rect})
}

// Refresh implements surface.Refresher.
func (a *Adapter) Refresh(ctx context.Context, _ *surface.Observation, node *surface.Node) (*surface.Node, error) {
	origin := originOf(node)
	if origin.element == nil {
		return nil, surface.Errorf(surface.StaleRef, "the window has no accessibility tree")
	}
	element, err := a.backend.Reread(ctx, origin.element)
	if err != nil {
		return nil, err
	}
	fresh := describe(element, origin.inherited)
	// A fresh node has no children, so keep what was derived from them.
	fresh.Role = node.Role
	fresh.Actions = node.Actions
	if nameOf(element) == nameOf(origin.element) {
		fresh.Name = node.Name
	}
	return fresh, nil
}

// Watch implements surface.Watcher. The channel is never closed.
func (a *Adapter) Watch(ctx context.Context, s surface.Surface) (<-chan struct{}, error) {
	signals := make(chan struct{}, 1)
	err := a.backend.Watch(ctx, windowID(s), func() {
		select {
		case signals <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return nil, err
	}
	return signals, nil
}
