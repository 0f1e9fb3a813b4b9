package quartz_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/macos"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/desktop/input/quartz"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/sys/mainthread"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) { os.Exit(mainthread.Serve(m.Run)) }

// The first keys of three layouts, by key code.
const qwerty, azerty, russian = "asdfhgzxcv§bqweryt123465=", "qsdfhgwxcv@bazeryt&é\"'§(-", "фывапрячсм>ийцукне123465="

// rig is a real engine and backend on the stand-in. The person works in Mail, and Notes lies behind it.
type rig struct {
	*mactest.Desktop
	t           *testing.T
	engine      *engine.Engine
	driver      *quartz.Driver
	mail, notes *mactest.App
	window      *mactest.Node
	hold        func(code int32, held bool)
	countDown   func() int64
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	source, err := filepath.Abs("testdata/events.c")
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{Desktop: mactest.StartDesktop(t, source), t: t}
	r.Func(t, &r.hold, "standin_hold")
	r.Func(t, &r.countDown, "standin_down")
	r.useLayout(qwerty)
	r.mail = r.Launch("Mail", "test.mail", mactest.Window("Inbox", mac.Rect{W: 800, H: 600}))
	r.window = mactest.Window("Draft", mac.Rect{X: 100, Y: 100, W: 400, H: 300}, r.Button("Card"), r.Button("Done"),
		r.Field("AXTextField", "Title", mactest.Attrs{"AXTitle": "Title"}))
	r.notes = r.Launch("Notes", "test.notes", r.window)

	desktop := ax.New(macos.New(macos.Options{Libraries: r.Paths, InputLock: r.Path + ".lock"}))
	r.driver = quartz.New(r.Paths, r.Path+".lock", desktop)
	r.engine = engine.New(engine.Options{Adapters: []surface.Adapter{desktop}, StateDir: t.TempDir()})
	t.Cleanup(func() { _ = r.engine.Close(); r.engine, r.driver = nil, nil })
	return r
}

func (r *rig) target() input.Window {
	return input.Window{ID: uint32(r.window.WindowID), PID: r.notes.PID}
}

func (r *rig) useLayout(keys string) {
	var set func(units *uint16, count int64)
	r.Func(r.t, &set, "standin_layout")
	units := utf16.Encode([]rune(keys))
	set(&units[0], int64(len(units)))
}

func (r *rig) try(ctx context.Context, request engine.Request) (*engine.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, testrig.Timeout)
	defer cancel()
	request.Scope = engine.Scope{Surface: fmt.Sprintf("ax:%x", r.window.WindowID), Session: "default"}
	return r.engine.Act(ctx, request)
}

// sends runs an action, which must post exactly these events and leave everything as it was.
func (r *rig) sends(request engine.Request, want ...string) {
	r.t.Helper()
	if _, err := r.try(r.t.Context(), request); err != nil {
		r.t.Fatalf("%s: %v", request.Action.Verb, err)
	}
	if got := r.takeEvents(); !slices.Equal(got, want) {
		r.t.Fatalf("got  %q\nwant %q", got, want)
	}
	r.leftNoTrace()
}

func (r *rig) refuses(code surface.Code, check string, request engine.Request) {
	r.t.Helper()
	_, err := r.try(r.t.Context(), request)
	if surface.CodeOf(err) != code || surface.AsError(err).Delivery != surface.NotDelivered || check != "" && surface.AsError(err).Details["check"] != check {
		r.t.Fatalf("%s gave %#v", request.Action.Verb, err)
	}
	if got := r.takeEvents(); len(got) > 0 {
		r.t.Fatalf("it sent %q", got)
	}
}

func (r *rig) leftNoTrace() {
	r.t.Helper()
	var front string
	r.Do(func() { front = r.Apps[0].Name })
	if front != "Mail" || r.countDown() != 0 {
		r.t.Fatalf("%s is in front, and %d keys or buttons are down", front, r.countDown())
	}
}

func (r *rig) events() string { return testrig.Contents(r.Path + ".events") }

// takeEvents puts the events so far into words. A run of drags counts as its last.
func (r *rig) takeEvents() (events []string) {
	defer func() { _ = os.Remove(r.Path + ".events") }()
	kinds := map[string]string{"1": "down", "2": "up", "3": "right down", "4": "right up", "5": "move", "6": "drag", "10": "+", "11": "-", "22": "wheel"}
	for line := range strings.Lines(r.events()) {
		f := strings.Fields(line)
		app, route, kind, code, clicks, at := f[0], f[1], kinds[f[2]], f[3], f[5], f[6]+","+f[7]
		flags, _ := strconv.Atoi(f[4])
		var held string
		for i, symbol := range []rune("⇪⇧⌃⌥⌘##ƒ") {
			if flags>>(16+i)&1 != 0 {
				held += string(symbol)
			}
		}
		var units []uint16
		for _, field := range f[10:] {
			unit, _ := strconv.ParseUint(field, 10, 16)
			units = append(units, uint16(unit))
		}
		event := fmt.Sprintf("%s %s%s %s x%s", app, held, kind, at, clicks)
		switch kind {
		case "+", "-":
			event = strings.TrimSpace(fmt.Sprintf("%s %s %s%s%s %s", app, route, kind, held, code, string(utf16.Decode(units))))
		case "move":
			event = "move " + at
		case "wheel":
			event = fmt.Sprintf("%s %swheel %s,%s", app, held, f[8], f[9])
		case "drag":
			if strings.Contains(events[len(events)-1], "drag") {
				events = events[:len(events)-1]
			}
		}
		events = append(events, event)
	}
	return events
}

func keys(target string, names ...string) engine.Request {
	request := engine.Request{Target: target, Action: surface.Action{Verb: surface.Press}}
	for _, name := range names {
		key, _ := surface.ParseKey(name)
		request.Action.Keys = append(request.Action.Keys, key)
	}
	return request
}

func withFocus(request engine.Request) engine.Request {
	request.Allow = []surface.Risk{surface.RiskFocus}
	return request
}

func gesture(target string, action surface.Action) engine.Request {
	return engine.Request{Target: target, Action: action, Allow: []surface.Risk{surface.RiskPointer}}
}
