package ax_test

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const briefly = 100 * time.Millisecond

// rig is a real engine on a private desktop, aimed at one window.
type rig struct {
	*testrig.Desktop
	t       *testing.T
	adapter *ax.Adapter
	engine  *engine.Engine
	scope   engine.Scope
	app     *testrig.Process
	// log is where the app writes what happens to it, and expected what it should hold by now.
	log, expected string
	// frozen is set once the app is meant to be silent, and not merely starved of CPU.
	frozen bool
	// subject is set for the tests that every backend passes, and standIn for those on macOS's.
	subject subject
	standIn *mactest.Desktop
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{Desktop: testrig.StartDesktop(t), t: t}
	r.log = filepath.Join(r.Dir, "log")
	r.connect(r.Env)
	return r
}

func (r *rig) connect(env []string) { r.open(atspi.New(atspi.Options{Env: env})) }

// withInput replaces a backend's keyboard and pointer.
func withInput(backend ax.Backend, driver input.Driver) ax.Backend {
	tree, _ := platform.Unseal(backend)
	return platform.Seal(tree, driver)
}

// open leaves accessibility as the only route.
func (r *rig) open(backend ax.Backend) {
	r.adapter = ax.New(withInput(backend, nil))
	r.engine = engine.New(engine.Options{Adapters: []surface.Adapter{r.adapter}, StateDir: filepath.Join(r.Dir, "state")})
	r.scope.Session = "default"
	opened := r.engine
	// The testing package keeps a cleanup that has run, and on macOS what that holds counts as leaked.
	r.t.Cleanup(func() { _, opened = opened.Close(), nil })
}

func (r *rig) fixturePath(name string) string {
	return filepath.Join(testrig.Root(), "ax", "testdata", name)
}

// fixture starts one of the synthetic apps and aims at it.
func (r *rig) fixture(name string, args ...string) *rig {
	r.t.Helper()
	toolkit, _, _ := strings.Cut(name, "_")
	python := r.Python(map[string]string{
		"gtk3": "import gi; gi.require_version('Gtk', '3.0')", "gtk4": "import gi; gi.require_version('Gtk', '4.0')", "qt": "import PyQt5",
	}[toolkit])
	r.app = r.Spawn(python, append([]string{r.fixturePath(name + ".py"), r.log}, args...)...)
	r.Window("Fixture")
	r.aim(func(s surface.Surface) bool { return s.PID == r.app.PID })
	return r
}

// aim waits for a window that X11 lists and that can be read.
func (r *rig) aim(fits func(surface.Surface) bool) surface.Surface {
	r.t.Helper()
	s := r.listed(func(s surface.Surface) bool {
		return fits(s) && s.Problem == "" && !strings.Contains(s.ID, "-") && !s.Is(surface.NoAccessibility)
	})
	r.scope.Surface = s.ID
	return s
}

func titled(title string) func(surface.Surface) bool {
	return func(s surface.Surface) bool { return strings.HasPrefix(s.Title, title) }
}

func (r *rig) listed(fits func(surface.Surface) bool) (found surface.Surface) {
	r.t.Helper()
	testrig.Until(r.t, "the window in the list", func() bool {
		surfaces, _ := r.adapter.List(r.t.Context())
		i := slices.IndexFunc(surfaces, fits)
		if i >= 0 {
			found = surfaces[i]
		}
		return i >= 0
	})
	return found
}

func (r *rig) observe(options surface.ObserveOptions) *engine.View {
	r.t.Helper()
	view, err := r.engine.Observe(r.t.Context(), r.scope.Surface, options)
	if err != nil {
		r.t.Fatal(err)
	}
	return view
}

func (r *rig) node(target string) *surface.Node {
	r.t.Helper()
	nodes, err := r.observe(surface.ObserveOptions{}).Match(target)
	if err != nil || len(nodes) != 1 {
		r.t.Fatalf("%s matches %d nodes: %v", target, len(nodes), err)
	}
	return nodes[0]
}

func (r *rig) keepsSecrets() {
	r.t.Helper()
	view := r.observe(surface.ObserveOptions{All: true})
	tree, err := json.Marshal(view.Tree)
	if err != nil || strings.Contains(string(tree), "secret") || strings.ContainsAny(string(tree), "•●") {
		r.t.Fatalf("the tree gives a password away: %s %v", tree, err)
	}
	if token := r.node("textbox:Token"); !token.Is(surface.StateSecure) {
		r.t.Fatalf("Token is %v", token.States)
	}
}

func do(verb surface.Verb, target string, text ...string) engine.Request {
	return engine.Request{Target: target, Action: surface.Action{Verb: verb, Text: strings.Join(text, "")}}
}

func scroll(target string, direction surface.Direction) engine.Request {
	return engine.Request{Target: target, Action: surface.Action{Verb: surface.Scroll, Direction: direction}}
}

func press(target, key string) engine.Request {
	return engine.Request{Target: target, Action: surface.Action{Verb: surface.Press, Keys: []surface.Key{{Name: key}}}}
}

func submit(target, text string) engine.Request {
	return engine.Request{Target: target, Action: surface.Action{Verb: surface.Type, Text: text, Enter: true}}
}

func (r *rig) try(ctx context.Context, request engine.Request) (*engine.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, testrig.Timeout)
	defer cancel()
	request.Scope = r.scope
	return r.engine.Act(ctx, request)
}

// delivers runs an action, and waits until the app has logged exactly these further lines.
func (r *rig) delivers(request engine.Request, lines ...string) *engine.Result {
	r.t.Helper()
	result, err := r.try(r.t.Context(), request)
	if err != nil {
		r.t.Fatalf("%s %s: %v", request.Action.Verb, request.Target, err)
	}
	r.logged(lines...)
	return result
}

func (r *rig) verifies(request engine.Request, lines ...string) {
	r.t.Helper()
	if result := r.delivers(request, lines...); result.Delivery != surface.Verified {
		r.t.Fatalf("%s %s is only %s: %v", request.Action.Verb, request.Target, result.Delivery, result.Warnings)
	}
}

// logged counts a run of equal scroll lines as one, since apps animate.
func (r *rig) logged(lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		r.expected += line + "\n"
	}
	squeeze := func(log string) string {
		same := func(a, b string) bool { return a == b && strings.HasPrefix(a, "scroll") }
		return strings.Join(slices.CompactFunc(strings.Split(log, "\n"), same), "\n")
	}
	want, got := squeeze(r.expected), ""
	defer func() {
		if got != want {
			r.t.Logf("the log ends with %q, and should gain %q", got[max(0, len(got)-150):], lines)
		}
	}()
	testrig.Until(r.t, "the expected log", func() bool { got = squeeze(testrig.Contents(r.log)); return got == want })
}

// fails tries an action for a moment, and again for longer if the machine was too busy for one look.
func (r *rig) fails(request engine.Request) (failure *surface.Error) {
	r.t.Helper()
	request.Scope = r.scope
	moment := briefly
	testrig.Until(r.t, "an answer", func() bool {
		ctx, cancel := context.WithTimeout(r.t.Context(), moment)
		defer cancel()
		moment += moment / 2
		_, err := r.engine.Act(ctx, request)
		if err == nil {
			r.t.Fatalf("%s %s succeeded", request.Action.Verb, request.Target)
		}
		failure = surface.AsError(err)
		return failure.Code != surface.Timeout && (failure.Code != surface.AppUnresponsive || r.frozen)
	})
	return failure
}

func (r *rig) refuses(code surface.Code, request engine.Request) {
	r.t.Helper()
	if failure := r.fails(request); failure.Code != code || failure.Delivery != surface.NotDelivered {
		r.t.Fatalf("%s %s: got %v, %s; want %s", request.Action.Verb, request.Target, failure, failure.Delivery, code)
	}
	r.logged()
}

func (r *rig) blocks(check string, request engine.Request) {
	r.t.Helper()
	if failure := r.fails(request); failure.Details["check"] != check || failure.Delivery != surface.NotDelivered {
		r.t.Fatalf("%s %s: got %+v; want the check %q to fail", request.Action.Verb, request.Target, *failure, check)
	}
	r.logged()
}
