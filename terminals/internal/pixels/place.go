package pixels

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/host"
)

// Screen finds terminals among the windows of this machine.
type Screen struct {
	Windows surface.WindowSystem
	// Desktop is optional. It tells tabs and splits apart, in the terminals that have an accessibility tree.
	Desktop surface.Desktop
	// DesktopTimeout bounds the wait for Desktop.
	DesktopTimeout time.Duration
}

// macWindows is a WindowSystem that knows which app each process is.
type macWindows interface {
	Owners(apps ...string) (pids []int)
}

// candidate is a window, or one terminal view in it.
type candidate struct {
	window surface.NativeWindow
	view   *surface.Node
}

// Place returns where some of a terminal's cells are.
func (s Screen) Place(ctx context.Context, t Terminal, cells image.Rectangle) (surface.Placement, error) {
	name := cmp.Or(string(t.Host.Kind), "the terminal")
	switch {
	case t.Host.Via != "":
		return surface.Placement{}, NotShown("its terminal is at the other end of " + t.Host.Via).Suggest("Attach from a terminal on this machine.")
	case t.Host.Kind == host.Screen, t.Host.Kind == host.VSCode:
		return surface.Placement{}, surface.Errorf(surface.ActionNotSupported, "%s does not say where it draws a terminal", name).
			Suggest("Capture its whole window instead.")
	case s.Windows == nil:
		return surface.Placement{}, surface.Errorf(surface.PlatformNotSupported, "terminal windows cannot be located on this system")
	}
	windows, err := s.windowsOf(ctx, t.Host)
	if err != nil {
		return surface.Placement{}, err
	}
	if len(windows) == 0 {
		failure := NotShown(name + " has no window on this display")
		if _, isMac := s.Windows.(macWindows); isMac {
			return surface.Placement{}, failure.Suggest("Attach to the session from a terminal window on this Mac.")
		}
		return surface.Placement{}, failure.Suggest("Check DISPLAY. Native Wayland windows are out of reach.")
	}
	candidates := narrow(s.viewsIn(ctx, t.Host.Kind, windows), t)
	if !slices.ContainsFunc(candidates, func(c candidate) bool { return c.couldShow(t) }) && !candidates[0].window.Hidden {
		return surface.Placement{}, NotShown(name + " shows another tab").Suggest("Switch to its tab.")
	}
	if len(candidates) > 1 {
		return surface.Placement{}, surface.Errorf(surface.AmbiguousTarget, "%d of %s's windows or tabs could be showing it", len(candidates), name).
			Suggest("Resize one of them, or print something in the pane.")
	}
	c := candidates[0]
	if c.window.Hidden {
		return surface.Placement{}, NotShown(name + "'s window is minimized or on another workspace").Suggest("Bring it back, if only behind other windows.")
	}
	g := layOut(t, c.window, c.bounds())
	if !g.fits() {
		return surface.Placement{}, surface.Refusef("stable", "%d by %d cells do not fit in %s's window", t.Cols, t.Rows, name).
			Suggest("If the window is being resized, try again.")
	}
	return g.inFront(cells)
}

// NotShown is the error for a terminal that is not on screen.
func NotShown(why string) *surface.Error {
	return surface.Refusef("visible", "the pane is not on screen: %s", why)
}

// windowsOf returns the windows of the nearest ancestor that has any, or the one of them that $WINDOWID names.
func (s Screen) windowsOf(ctx context.Context, h host.Host) ([]surface.NativeWindow, error) {
	all, err := s.Windows.WindowsOf(ctx, h.Lineage)
	for _, pid := range h.Lineage {
		own := slices.DeleteFunc(slices.Clone(all), func(w surface.NativeWindow) bool { return w.PID != pid })
		// A VTE tab that was dragged to another window keeps its old $WINDOWID, so leave the choice to the text.
		if len(own) > 0 && h.Kind.IsVTE() {
			return own, nil
		}
		if len(own) > 0 {
			return prefer(own, func(w surface.NativeWindow) bool { return isNamedBy(h, w) }), nil
		}
	}
	// iTerm2's sessions run under a server that outlives it. The app that takes them up again is no ancestor of theirs.
	if system, isMac := s.Windows.(macWindows); isMac && err == nil && h.Kind == host.ITerm {
		return s.Windows.WindowsOf(ctx, system.Owners("iTerm2", "iTerm"))
	}
	return nil, err
}

func isNamedBy(h host.Host, w surface.NativeWindow) bool {
	return h.WindowID == strconv.FormatUint(w.ID, 10)
}

// prefer keeps the items that pass, unless none does.
func prefer[T any](items []T, passes func(T) bool) []T {
	if !slices.ContainsFunc(items, passes) {
		return items
	}
	return slices.DeleteFunc(items, func(item T) bool { return !passes(item) })
}

func hasTree(kind host.Kind) bool {
	return kind.IsVTE() || kind == host.ITerm || kind == host.Apple || kind == host.Ghostty || kind == host.Warp
}

func (s Screen) viewsIn(ctx context.Context, kind host.Kind, windows []surface.NativeWindow) []candidate {
	ctx, cancel := context.WithTimeout(ctx, s.DesktopTimeout)
	defer cancel()
	found := make([][]candidate, len(windows))
	var reading sync.WaitGroup
	for i, window := range windows {
		found[i] = []candidate{{window: window}}
		if s.Desktop == nil || !hasTree(kind) {
			continue
		}
		reading.Go(func() {
			id := s.Desktop.Info().Scheme + ":" + strconv.FormatUint(window.ID, 16)
			if observation, err := s.Desktop.Observe(ctx, surface.Surface{ID: id}, surface.ObserveOptions{}); err == nil {
				if views := terminalViews(window, observation.Tree, nil); len(views) > 0 {
					found[i] = views
				}
			}
		})
	}
	reading.Wait()
	return slices.Concat(found...)
}

// terminalViews returns the terminals under a node. A text area that spans its scrollback is cut down to the scroll
// area around it.
func terminalViews(window surface.NativeWindow, node *surface.Node, scrollArea *surface.Rect) (views []candidate) {
	if node.Role == surface.RoleTerminal || node.NativeRole == "AXTextArea" {
		view := *node
		if scrollArea != nil && view.Rect != nil {
			shown := surface.RectOf(view.Rect.Bounds().Intersect(scrollArea.Bounds()))
			view.Rect = &shown
		}
		return []candidate{{window, &view}}
	}
	if node.NativeRole == "AXScrollArea" {
		scrollArea = node.Rect
	}
	for _, child := range node.Children {
		views = append(views, terminalViews(window, child, scrollArea)...)
	}
	return views
}

func (c candidate) bounds() image.Rectangle {
	if c.view == nil || c.view.Rect == nil || c.view.Is(surface.StateHidden) {
		return image.Rectangle{}
	}
	return c.view.Rect.Bounds()
}

// shows counts the terminal's lines that the candidate's view holds.
func (c candidate) shows(t Terminal) (count int) {
	for _, line := range append([]string{t.Label}, t.Lines...) {
		if c.view != nil && line != "" && strings.Contains(c.view.Value, line) {
			count++
		}
	}
	return count
}

func (c candidate) couldShow(t Terminal) bool {
	return c.view == nil || !c.bounds().Empty() && (len(t.Lines) == 0 || c.shows(t) > 0)
}

// narrow keeps the candidates that show most of the terminal's text, and of those the ones that have its size.
func narrow(candidates []candidate, t Terminal) []candidate {
	most := 0
	for _, c := range candidates {
		most = max(most, c.shows(t))
	}
	candidates = prefer(candidates, func(c candidate) bool { return c.shows(t) == most })
	candidates = prefer(candidates, func(c candidate) bool { return isNamedBy(t.Host, c.window) })
	return prefer(candidates, func(c candidate) bool {
		g := layOut(t, c.window, c.bounds())
		return g.fits() && g.fills()
	})
}

func (g grid) placement(cells image.Rectangle) (surface.Placement, error) {
	p := surface.Placement{Window: g.window, Rect: g.rect(cells), Measured: g.measured, Basis: g.basis}
	if !g.cellKnown {
		p.Basis = "the terminal's size divided by its cells"
	}
	lost := surface.Errorf(surface.ActionNotSupported, "the pane takes an unknown part of its window, as in a split of the terminal's own").
		Suggest("Give tmux's status line a background colour, which shows where it is, or capture the whole window.")
	switch {
	case g.measured:
	case !g.Bar.Empty():
		if !g.fills() {
			p.Basis = "a window that the pane shares with something else"
		}
		estimate := p
		p.Refine = func(picture surface.Picture) (surface.Placement, error) {
			origin, found := g.findBar(picture)
			switch {
			case found:
				exact := g
				exact.origin = origin
				return surface.Placement{Window: g.window, Rect: exact.rect(cells), Measured: true, Basis: "the status line, found in the picture"}, nil
			case !g.fills():
				return surface.Placement{}, lost
			}
			unconfirmed := estimate
			unconfirmed.Basis += "; the status line was not found, so another tab may be in front"
			return unconfirmed, nil
		}
	case !g.fills():
		return surface.Placement{}, lost
	}
	return p, nil
}
