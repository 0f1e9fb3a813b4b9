// Package windowserver asks macOS which windows and displays exist, and whether
// the screen is locked. It needs no permission and no answer from any app.
package windowserver

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/surface"
)

// Options of CGWindowListCopyWindowInfo.
const (
	listOnScreen       = 1 << 0
	listWithoutDesktop = 1 << 4
)

// Values of Window.Layer, from CGWindowLevel.h.
const (
	// DockLayer is the lowest of the system's own windows: the Dock, menus and status items.
	DockLayer = 20
	MenuLayer = 101
	// OverlayLayer is the screen saver's. Overlays use it, Action's among them, and let clicks through.
	OverlayLayer = 1000
)

const maxDisplays = 32

// Server loads CoreGraphics when it is first used. Its methods may be called concurrently.
type Server struct {
	load func() (*graphics, error)
	// photographed is set once a guarded camera has taken a picture.
	photographed atomic.Bool
}

type graphics struct {
	*mac.CF
	windowList             func(options, relativeTo uint32) mac.Ref
	rectOf                 func(dictionary mac.Ref, rect *mac.Rect) bool
	displayList            func(most uint32, ids, count *uint32) int32
	mainDisplay            func() uint32
	displayBounds          func(id uint32) mac.Rect
	displayMode            func(id uint32) mac.Ref
	modePixels, modePoints func(mode mac.Ref) uint64
	session                func() mac.Ref
	mayCapture             func() bool
}

// New does no I/O.
func New(paths mac.Paths) *Server {
	return &Server{load: sync.OnceValues(func() (*graphics, error) {
		cf, err := mac.OpenCF(paths)
		if err != nil {
			return nil, err
		}
		lib := paths.Open("CoreGraphics")
		g := &graphics{CF: cf}
		for symbol, pointer := range map[string]any{
			"CGWindowListCopyWindowInfo": &g.windowList, "CGRectMakeWithDictionaryRepresentation": &g.rectOf,
			"CGGetActiveDisplayList": &g.displayList, "CGDisplayBounds": &g.displayBounds, "CGDisplayCopyDisplayMode": &g.displayMode,
			"CGDisplayModeGetPixelWidth": &g.modePixels, "CGDisplayModeGetWidth": &g.modePoints,
			"CGSessionCopyCurrentDictionary": &g.session, "CGMainDisplayID": &g.mainDisplay,
			"CGPreflightScreenCaptureAccess": &g.mayCapture,
		} {
			lib.Func(pointer, symbol)
		}
		return g, lib.Err()
	})}
}

// Load fails if a library or symbol is missing.
func (s *Server) Load() error {
	_, err := s.load()
	return err
}

// Window is anything that the window server draws, menus and tooltips included.
type Window struct {
	ID  uint32
	PID int
	// App is the owner's name. Title is empty without Screen Recording.
	App, Title string
	// Layer is 0 for ordinary windows, and higher for what floats over them.
	Layer int
	Rect  surface.Rect
	// OnScreen is also true for a covered window.
	OnScreen bool
}

// Windows lists every window that is not fully transparent, in no set order.
func (s *Server) Windows() ([]Window, error) { return s.list(listWithoutDesktop) }

// OnScreen lists the windows of the current Spaces, front first.
func (s *Server) OnScreen() ([]Window, error) { return s.list(listWithoutDesktop | listOnScreen) }

func (s *Server) list(options uint32) ([]Window, error) {
	g, err := s.load()
	if err != nil {
		return nil, err
	}
	list := g.windowList(options, 0)
	defer g.Release(list)
	entries, ok := g.Items(list)
	if !ok {
		return nil, noSession()
	}
	var windows []Window
	for _, entry := range entries {
		number := func(key string) float64 { value, _ := g.Number(g.Lookup(entry, key)); return value }
		text := func(key string) string { value, _ := g.String(g.Lookup(entry, key)); return value }
		var rect mac.Rect
		if bounds := g.Lookup(entry, "kCGWindowBounds"); !g.IsDictionary(bounds) || !g.rectOf(bounds, &rect) || number("kCGWindowAlpha") == 0 {
			continue
		}
		windows = append(windows, Window{
			ID: uint32(number("kCGWindowNumber")), PID: int(number("kCGWindowOwnerPID")), Layer: int(number("kCGWindowLayer")),
			App: text("kCGWindowOwnerName"), Title: text("kCGWindowName"), Rect: rect.Rounded(), OnScreen: number("kCGWindowIsOnscreen") != 0,
		})
	}
	return windows, nil
}

func noSession() error {
	return surface.Errorf(surface.PlatformNotSupported, "there is no desktop: this process is outside the login session, as over ssh").
		Suggest("To see app windows, run Action from a terminal on the Mac's own screen.")
}

// HasSession reports whether this process has a desktop, locked or not.
func (s *Server) HasSession() bool {
	g, err := s.load()
	if err != nil {
		return false
	}
	session := g.session()
	g.Release(session)
	return session != 0
}

// Unlocked fails unless the person's desktop is on the screen. Otherwise macOS gives wrong answers, not errors.
func (s *Server) Unlocked() error {
	g, err := s.load()
	if err != nil {
		return err
	}
	session := g.session()
	if session == 0 {
		return noSession()
	}
	defer g.Release(session)
	if locked, _ := g.Number(g.Lookup(session, "CGSSessionScreenIsLocked")); locked != 0 {
		return surface.Refusef("unlocked", "the screen is locked").Suggest("Unlock it. tmux panes work meanwhile.")
	}
	if onConsole, known := g.Number(g.Lookup(session, "kCGSSessionOnConsoleKey")); known && onConsole == 0 {
		return surface.Refusef("unlocked", "another user has the screen").Suggest("Switch back to your account.")
	}
	return nil
}

// Display is one screen. Its Rect is in points, and may have a negative origin.
type Display struct {
	Rect surface.Rect
	// Scale is pixels to a point, or zero when unknown.
	Scale float64
}

// Displays lists the screens that are awake, the main one first.
func (s *Server) Displays() ([]Display, error) {
	g, err := s.load()
	if err != nil {
		return nil, err
	}
	ids := make([]uint32, maxDisplays)
	count := uint32(0)
	if g.displayList(maxDisplays, &ids[0], &count) != 0 {
		return nil, noSession()
	}
	displays := make([]Display, min(count, maxDisplays))
	for i := range displays {
		displays[i] = g.display(ids[i])
	}
	return displays, nil
}

// MainDisplay returns the screen that holds the origin, even while it sleeps.
func (s *Server) MainDisplay() Display {
	g, err := s.load()
	if err != nil {
		return Display{}
	}
	return g.display(g.mainDisplay())
}

func (g *graphics) display(id uint32) Display {
	display := Display{Rect: g.displayBounds(id).Rounded()}
	if mode := g.displayMode(id); mode != 0 {
		display.Scale = float64(g.modePixels(mode)) / float64(max(g.modePoints(mode), 1))
		g.Release(mode)
	}
	return display
}

// ScaleAt returns the scale of the display that shows most of the rectangle, which is the one it is drawn for.
func ScaleAt(displays []Display, rect surface.Rect) (scale float64) {
	most := 0
	for _, display := range displays {
		if shown := display.Rect.Bounds().Intersect(rect.Bounds()).Size(); shown.X*shown.Y > most {
			most = shown.X * shown.Y
			scale = display.Scale
		}
	}
	return scale
}

// WindowsOf implements surface.WindowSystem.
func (s *Server) WindowsOf(_ context.Context, pids []int) ([]surface.NativeWindow, error) {
	if err := s.Unlocked(); err != nil {
		return nil, err
	}
	windows, err := s.Windows()
	if err != nil {
		return nil, err
	}
	displays, err := s.Displays()
	var natives []surface.NativeWindow
	for _, w := range windows {
		if slices.Contains(pids, w.PID) && w.IsSizeable() && (w.Layer == 0 || w.OnScreen) {
			natives = append(natives, surface.NativeWindow{
				ID: uint64(w.ID), PID: w.PID, Title: w.Title, Rect: w.Rect, Scale: ScaleAt(displays, w.Rect), Hidden: !w.OnScreen,
			})
		}
	}
	// An off-screen window may be minimized, but is as often one that the app has closed and kept. Prefer those on screen.
	if slices.ContainsFunc(natives, func(w surface.NativeWindow) bool { return !w.Hidden }) {
		natives = slices.DeleteFunc(natives, func(w surface.NativeWindow) bool { return w.Hidden })
	}
	return natives, err
}

// IsSizeable is false for the small helper windows that every app owns, such as its menu bar.
func (w Window) IsSizeable() bool {
	const least = 50
	return w.Rect.W >= least && w.Rect.H >= least
}
