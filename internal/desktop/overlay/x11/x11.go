// Package x11 shows the overlay in override-redirect windows, which no window
// manager lists or focuses. Shape cuts them out, so no compositor is needed.
package x11

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xinerama"
	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/internal/desktop/xconn"
	"github.com/action-tui/action/surface"
)

// class is the WM_CLASS by which overlays know each other, and compositors' rules can name them.
const class = "action-overlay\x00Action-overlay\x00"

type screen struct {
	*xconn.Conn
	format  xconn.PixelFormat
	windows [overlay.LayerCount]window
	// escapes are all the keys that give Escape, as Caps Lock often does.
	escapes     []int
	hasXinerama bool
	wayland     bool
}

// Open connects to a display such as ":0". Wayland says that it is XWayland's.
func Open(display string, wayland bool) (overlay.Screen, error) {
	conn, err := xconn.Dial(display)
	if err != nil {
		return nil, surface.Errorf(surface.PlatformNotSupported, "%v", err).
			Suggest("Set DISPLAY to the display that you look at, or unset it.")
	}
	s := &screen{Conn: conn, wayland: wayland}
	if err := s.prepare(); err != nil {
		conn.Close()
		return nil, err
	}
	return s, nil
}

func unsupported(what string) error {
	return surface.Errorf(surface.PlatformNotSupported, "the X display %s, so there can be no overlay", what)
}

func (s *screen) prepare() error {
	if !s.Enable("SHAPE") {
		return unsupported("lacks the Shape extension")
	}
	if version, err := shape.QueryVersion(s.Server).Reply(); err != nil || version.MajorVersion == 1 && version.MinorVersion < 1 {
		return unsupported("cannot let clicks through a window")
	}
	var ok bool
	s.format, ok = s.PixelFormat(s.Screen.RootVisual, s.Screen.RootDepth)
	if !ok {
		return unsupported("has a palette of colours")
	}
	s.hasXinerama = s.Enable("XINERAMA")
	setup := xproto.Setup(s.Server)
	keys, err := xproto.GetKeyboardMapping(s.Server, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return err
	}
	const escape = 0xff1b
	each := int(keys.KeysymsPerKeycode)
	for at := 0; at < len(keys.Keysyms); at += each {
		if keys.Keysyms[at] == escape {
			s.escapes = append(s.escapes, int(setup.MinKeycode)+at/each)
		}
	}
	return nil
}

// Flush also reports what the server refused, and drops its events, which would otherwise block xgb.
func (s *screen) Flush() error {
	_, err := xproto.GetInputFocus(s.Server).Reply()
	for err == nil {
		event, refusal := s.Server.PollForEvent()
		if refusal != nil {
			return surface.Errorf(surface.ActionFailed, "the X server refused the overlay: %v", refusal)
		}
		if event == nil {
			break
		}
	}
	return err
}

func (s *screen) SeesKeys() bool { return !s.wayland && len(s.escapes) > 0 }

func (s *screen) EscapeDown() (bool, error) {
	state, err := xproto.QueryKeymap(s.Server).Reply()
	return err == nil && slices.ContainsFunc(s.escapes, func(key int) bool { return state.Keys[key/8]>>(key%8)&1 == 1 }), err
}

// firstFour returns zeros for a property that is not set.
func firstFour(property xconn.Property) (four [4]int) {
	if numbers, _ := property.Numbers(); len(numbers) >= len(four) {
		for i := range four {
			four[i] = int(int32(numbers[i]))
		}
	}
	return four
}

func rectangle(x, y int16, width, height uint16) image.Rectangle {
	return image.Rect(0, 0, int(width), int(height)).Add(image.Pt(int(x), int(y)))
}

func (s *screen) Monitors() ([]overlay.Monitor, image.Point, error) {
	pointer, err := xproto.QueryPointer(s.Server, s.Root).Reply()
	if err != nil {
		return nil, image.Point{}, err
	}
	rects := []image.Rectangle{rectangle(0, 0, s.Screen.WidthInPixels, s.Screen.HeightInPixels)}
	if s.hasXinerama {
		if all, err := xinerama.QueryScreens(s.Server).Reply(); err == nil && len(all.ScreenInfo) > 0 {
			rects = nil
			for _, one := range all.ScreenInfo {
				rects = append(rects, rectangle(one.XOrg, one.YOrg, one.Width, one.Height))
			}
		}
	}
	work := firstFour(s.Property(s.Root, s.Atoms.WorkArea))
	zoom := zoomOf(s.Property(s.Root, xproto.AtomResourceManager).Text())
	var monitors []overlay.Monitor
	for _, rect := range rects {
		usable := rect.Intersect(image.Rect(work[0], work[1], work[0]+work[2], work[1]+work[3]))
		if usable.Empty() {
			usable = rect
		}
		monitors = append(monitors, overlay.Monitor{Rect: rect, Usable: usable, Scale: 1, Zoom: zoom})
	}
	return monitors, image.Pt(int(pointer.RootX), int(pointer.RootY)), nil
}

// zoomOf reads Xft.dpi, which is where desktops publish their scale.
func zoomOf(resources string) float64 {
	for line := range strings.Lines(resources) {
		if value, ok := strings.CutPrefix(line, "Xft.dpi:"); ok {
			if dpi, err := strconv.ParseFloat(strings.TrimSpace(value), 64); err == nil && dpi > 96 {
				return min(dpi/96, 4)
			}
		}
	}
	return 1
}

func (s *screen) Stacking(id uint64) (overlay.Stacking, error) {
	siblings, err := xproto.QueryTree(s.Server, s.Root).Reply()
	if err != nil {
		return overlay.Stacking{}, err
	}
	// The stack holds the window manager's frame, which is an ancestor of the window.
	frame := xproto.Window(id)
	for !slices.Contains(siblings.Children, frame) {
		tree, err := xproto.QueryTree(s.Server, frame).Reply()
		if err != nil || tree == nil {
			return overlay.Stacking{}, nil
		}
		frame = tree.Parent
	}
	stacking := overlay.Stacking{Rect: s.shown(xproto.Window(id))()}
	var above []func() image.Rectangle
	for _, other := range siblings.Children[slices.Index(siblings.Children, frame)+1:] {
		above = append(above, s.shown(other))
	}
	for _, reply := range above {
		if cover := reply(); cover.Overlaps(stacking.Rect) {
			stacking.Covers = append(stacking.Covers, cover)
		}
	}
	return stacking, nil
}

// shown asks where a window is, without its shadow. The result is empty for one that shows nothing, and for an overlay.
func (s *screen) shown(id xproto.Window) func() image.Rectangle {
	attributes := xproto.GetWindowAttributes(s.Server, id)
	geometry := xproto.GetGeometry(s.Server, xproto.Drawable(id))
	origin := xproto.TranslateCoordinates(s.Server, id, s.Root, 0, 0)
	name := s.Property(id, xproto.AtomWmClass)
	extents := s.Property(id, s.Atoms.FrameExtents)
	return func() image.Rectangle {
		state, _ := attributes.Reply()
		size, _ := geometry.Reply()
		at, _ := origin.Reply()
		if state == nil || size == nil || at == nil || name.Text() == class ||
			state.MapState != xproto.MapStateViewable || state.Class == xproto.WindowClassInputOnly {
			return image.Rectangle{}
		}
		r := rectangle(at.DstX, at.DstY, size.Width, size.Height)
		shadow := firstFour(extents)
		return image.Rect(r.Min.X+shadow[0], r.Min.Y+shadow[2], r.Max.X-shadow[1], r.Max.Y-shadow[3])
	}
}
