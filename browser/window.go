package browser

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// windowTimeout keeps accessibility, which is slow on a large page, from holding up the page's own tree.
const windowTimeout = 700 * time.Millisecond

func (a *adapter) browserWindows(ctx context.Context, v *view) ([]surface.NativeWindow, error) {
	if v.tab.Headless {
		return nil, surface.Errorf(surface.SurfaceNotFound, "the browser is headless, so it has no window")
	}
	if a.options.Windows == nil {
		return nil, surface.Errorf(surface.SurfaceNotFound, "no window system was given")
	}
	return a.options.Windows.WindowsOf(ctx, []int{v.tab.PID})
}

// windowHolding is windowOf that also finds the window of a tab that is not selected, if the browser has only one.
func (a *adapter) windowHolding(ctx context.Context, v *view) (surface.NativeWindow, error) {
	windows, _ := a.browserWindows(ctx, v)
	if len(windows) == 1 {
		return windows[0], nil
	}
	return a.windowOf(ctx, v)
}

// windowOf finds the one window that shows the tab now.
func (a *adapter) windowOf(ctx context.Context, v *view) (surface.NativeWindow, error) {
	windows, err := a.browserWindows(ctx, v)
	if err != nil {
		return surface.NativeWindow{}, err
	}
	page := v.screen.place(v.top.Viewport).Bounds()
	windows = slices.DeleteFunc(windows, func(w surface.NativeWindow) bool { return !strings.HasPrefix(w.Title, v.tab.Title) })
	if len(windows) > 1 {
		corner := func(w surface.NativeWindow) image.Point { return w.Rect.Bounds().Max.Sub(page.Max) }
		near := image.Rect(-widestBorder, -widestBorder, widestBorder, widestBorder)
		windows = slices.DeleteFunc(windows, func(w surface.NativeWindow) bool { return !corner(w).In(near) })
	}
	if len(windows) != 1 {
		return surface.NativeWindow{}, surface.Errorf(surface.SurfaceNotFound, "no one window is known to show this tab")
	}
	return windows[0], nil
}

// addWindow fills the envelope with the browser's own window: its place, its toolbar and its tabs.
func (a *adapter) addWindow(ctx context.Context, observation *surface.Observation) {
	ctx, cancel := context.WithTimeout(ctx, driver.CapWait(ctx, windowTimeout))
	defer cancel()
	window, err := a.windowHolding(ctx, viewOf(observation))
	if err != nil {
		observation.Native = surface.Missing(surface.AsError(err).Message)
		observation.AX = observation.Native
		return
	}
	id := fmt.Sprintf("%x", window.ID)
	observation.Native = surface.Present(map[string]any{"window_id": id, "pid": window.PID, "rect": window.Rect})
	if a.options.Desktop == nil {
		return
	}
	desktop, err := a.options.Desktop.Observe(ctx, surface.Surface{ID: a.surfaceID(window)}, surface.ObserveOptions{})
	switch {
	case ctx.Err() != nil:
		observation.AX = surface.Missing("the browser's window was too slow to read; it is a surface of its own")
	case err != nil:
		observation.AX = surface.Missing(surface.AsError(err).Message)
	case !desktop.AX.Available():
		observation.AX = desktop.AX
	default:
		controls := windowControls{toolbar: []surface.Node{}, tabs: []surface.Node{}}
		controls.collect(desktop.Tree)
		observation.AX = surface.Present(map[string]any{"window": desktop.Surface.ID, "toolbar": controls.toolbar, "tabs": controls.tabs})
	}
}

// windowControls are the browser's own toolbar and tabs. They are acted on through the window's surface.
type windowControls struct{ toolbar, tabs []surface.Node }

func (c *windowControls) collect(node *surface.Node) {
	if node.Role == "document" || node.Is(surface.StateHidden) {
		return
	}
	flat := surface.Node{Role: node.Role, Name: node.Name, Value: plain.WithoutPassword(node.Value), States: node.States, Rect: node.Rect}
	if node.Role == "tab" {
		c.tabs = append(c.tabs, flat)
		return
	}
	if node.Role.IsTarget() && node.Name != "" {
		c.toolbar = append(c.toolbar, flat)
	}
	for _, child := range node.Children {
		c.collect(child)
	}
}
