package ax_test

import (
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// inputTestRig is a rig whose adapter has the keyboard and the pointer.
type inputTestRig struct {
	*rig
	driver input.X11
	x      *xgb.Conn
	user   *testrig.Typist
	keymap []xproto.Keysym
}

func newInputTestRig(t *testing.T) *inputTestRig {
	t.Helper()
	h := &inputTestRig{rig: newRig(t)}
	for _, entry := range h.Env {
		if name, found := strings.CutPrefix(entry, "DISPLAY="); found {
			h.driver.Display = name
		}
	}
	h.adapter = ax.New(atspi.New(atspi.Options{Env: h.Env}))
	h.engine = engine.New(engine.Options{Adapters: []surface.Adapter{h.adapter}, StateDir: filepath.Join(h.Dir, "state")})
	var err error
	if h.x, err = xgb.NewConnDisplay(h.driver.Display); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { h.x.Close(); _ = h.engine.Close() })
	if err := xtest.Init(h.x); err != nil {
		t.Fatal(err)
	}
	return h
}

func (h *inputTestRig) pad() *inputTestRig {
	h.app = h.Spawn(h.Python("import gi; gi.require_version('Gtk', '3.0')"), h.fixturePath("pad.py"), h.log)
	h.aim(titled("Fixture"))
	return h.watch()
}

// xterm starts a window without a tree, whose log is the bytes that it reads.
func (h *inputTestRig) xterm() *inputTestRig {
	h.Spawn("xterm", "-T", "Bare", "-geometry", "60x10+40+40", "-e", "sh", "-c", "stty raw -echo; exec cat > "+h.log)
	h.scope.Surface = h.listed(titled("Bare")).ID
	testrig.Until(h.t, "the terminal's reader", func() bool { found, _ := filepath.Glob(h.log); return len(found) > 0 })
	return h.watch()
}

// watch sets the person to work elsewhere.
func (h *inputTestRig) watch() *inputTestRig {
	h.Run("xdotool", "mousemove", "1590", "10")
	h.user, h.keymap = h.UserIsTyping(), h.readKeymap()
	return h
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (h *inputTestRig) readKeymap() []xproto.Keysym {
	setup := xproto.Setup(h.x)
	return must(xproto.GetKeyboardMapping(h.x, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()).Keysyms
}

func (h *inputTestRig) pointer() (at image.Point, state uint16) {
	reply := must(xproto.QueryPointer(h.x, xproto.Setup(h.x).DefaultScreen(h.x).Root).Reply())
	return image.Pt(int(reply.RootX), int(reply.RootY)), reply.Mask
}

// fake is the person's own hand. xdotool would put the layout's group back after each key.
func (h *inputTestRig) fake(kind, detail byte) {
	h.t.Helper()
	if err := xtest.FakeInputChecked(h.x, kind, detail, 0, 0, 0, 0, 0).Check(); err != nil {
		h.t.Fatal(err)
	}
}

func (h *inputTestRig) tap(codes ...byte) {
	for _, code := range codes {
		h.fake(xproto.KeyPress, code)
		h.fake(xproto.KeyRelease, code)
	}
}

func (h *inputTestRig) leftNothingDown() {
	h.t.Helper()
	if _, state := h.pointer(); state != 0 || slices.Max(must(xproto.QueryKeymap(h.x).Reply()).Keys) != 0 {
		h.t.Fatalf("a key or a button is down; the state is %#x", state)
	}
	if !slices.Equal(h.readKeymap(), h.keymap) {
		h.t.Fatal("the keymap has changed")
	}
}

func (h *inputTestRig) leftNoTrace() {
	h.t.Helper()
	h.leftNothingDown()
	h.user.Undisturbed()
}

// by runs an action that must go by the channel, and leave everything as it was.
func (h *inputTestRig) by(channel surface.Channel, request engine.Request, lines ...string) *engine.Result {
	h.t.Helper()
	result := h.delivers(request, lines...)
	if result.Channel != channel {
		h.t.Fatalf("%s %s went by %s", request.Action.Verb, request.Target, result.Channel)
	}
	h.leftNoTrace()
	return result
}

// rejects is for refusals that come only at delivery.
func (h *inputTestRig) rejects(code surface.Code, request engine.Request) (suggestion string) {
	h.t.Helper()
	_, err := h.try(h.t.Context(), request)
	if surface.CodeOf(err) != code || surface.AsError(err).Delivery != surface.NotDelivered {
		h.t.Fatalf("%s %s: got %#v, want %s", request.Action.Verb, request.Target, err, code)
	}
	h.logged()
	h.leftNoTrace()
	return surface.AsError(err).Suggestion
}

func (h *inputTestRig) needs(risk surface.Risk, request engine.Request) {
	h.t.Helper()
	if suggestion := h.rejects(surface.PolicyDenied, request); !strings.Contains(suggestion, "--allow "+string(risk)) {
		h.t.Fatalf("%s %s: %s", request.Action.Verb, request.Target, suggestion)
	}
}

func (h *inputTestRig) cover(rect *surface.Rect) string {
	geometry := "40x12+" + strconv.Itoa(rect.X) + "+" + strconv.Itoa(rect.Y)
	h.Spawn("xterm", "-T", "Cover", "-geometry", geometry)
	return h.Window("Cover")
}

func withFocus(request engine.Request) engine.Request {
	request.Allow = append(request.Allow, surface.RiskFocus)
	return request
}

func withPointer(request engine.Request) engine.Request {
	request.Allow = append(request.Allow, surface.RiskPointer)
	return request
}

func keys(target string, names ...string) engine.Request {
	request := do(surface.Press, target)
	for _, name := range names {
		request.Action.Keys = append(request.Action.Keys, must(surface.ParseKey(name)))
	}
	return request
}

func gesture(target string, action surface.Action) engine.Request {
	return withPointer(engine.Request{Target: target, Action: action})
}

func clickAt(target string, x, y int) engine.Request {
	return gesture(target, surface.Action{Verb: surface.Click, At: &surface.Point{X: x, Y: y}})
}

func drag(from, to string) engine.Request {
	request := gesture(from, surface.Action{Verb: surface.Drag})
	request.Destination = to
	return request
}
