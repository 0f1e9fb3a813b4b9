package apps_test

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// rig is a real engine on one adapter.
type rig struct {
	t      *testing.T
	engine *engine.Engine
}

func newRig(t *testing.T, adapters ...surface.Adapter) rig {
	e := engine.New(engine.Options{Adapters: adapters, StateDir: filepath.Join(testrig.Dir(t), "state")})
	t.Cleanup(func() { _ = e.Close() })
	return rig{t, e}
}

// mac is a fake app whose terminals are real panes.
type mac struct {
	rig
	*osatest.Fake
	panes *testrig.Tmux
}

// tab is one terminal of a fake app; testdata says which keys each app knows.
type tab = map[string]any

func startMac(t *testing.T, app string, adapter func(program string) surface.Adapter) *mac {
	t.Parallel()
	m := &mac{panes: testrig.StartTmux(t)}
	m.Fake = osatest.Start(t, testrig.Contents("testdata/panes.cjs")+testrig.Contents("testdata/"+app+".cjs"))
	m.Set(osatest.State{"tmux": m.panes.Program, "socket": m.panes.Socket, "windows": []tab{}})
	m.rig = newRig(t, adapter(m.Program))
	return m
}

func (m *mac) open(windows ...[]tab) { m.Set(osatest.State{"windows": windows}) }

// asking returns a pane that asks a question, and the file that receives the answer.
func (m *mac) asking(question, setup string) (pane, file string) {
	file = filepath.Join(testrig.Dir(m.t), "answer")
	pane = m.panes.Pane(setup + "; printf %s " + testrig.Quote(question) + "; read -r a; printf %s \"$a\" >" + file + "; echo thanks; exec sleep 600")
	m.panes.Shows(pane, strings.TrimSpace(question))
	return pane, file
}

func (m *mac) expect(want ...osatest.Message) {
	m.t.Helper()
	if got := m.Received(); !slices.Equal(got, want) {
		m.t.Fatalf("the app received %q\nwant %q", got, want)
	}
}

func holds(t *testing.T, file, want string) {
	t.Helper()
	testrig.UntilEqual(t, want, func() string { return testrig.Contents(file) })
}

func typed(text string) surface.Action { return surface.Action{Verb: surface.Type, Text: text} }

func entered(text string) surface.Action {
	return surface.Action{Verb: surface.Type, Text: text, Enter: true}
}

func pressed(names ...string) surface.Action {
	action := surface.Action{Verb: surface.Press}
	for _, name := range names {
		key, _ := surface.ParseKey(name)
		action.Keys = append(action.Keys, key)
	}
	return action
}

var click = surface.Action{Verb: surface.Click}

func (r rig) try(id, target string, action surface.Action, allow ...surface.Risk) (*engine.Result, error) {
	ctx, cancel := context.WithTimeout(r.t.Context(), testrig.Timeout)
	defer cancel()
	return r.engine.Act(ctx, engine.Request{Scope: engine.Scope{Surface: id, Session: "default"}, Target: target, Action: action, Allow: allow})
}

func (r rig) do(id, target string, action surface.Action, allow ...surface.Risk) *engine.Result {
	r.t.Helper()
	result, err := r.try(id, target, action, allow...)
	if err != nil {
		r.t.Fatal(err)
	}
	return result
}

// refused expects a failure that delivered nothing, with these words in its message or suggestion.
func (r rig) refused(code surface.Code, words, id, target string, action surface.Action) {
	r.t.Helper()
	_, err := r.try(id, target, action)
	isRefusal(r.t, err, code, words)
}

func isRefusal(t *testing.T, err error, code surface.Code, words string) {
	t.Helper()
	if err == nil {
		t.Fatalf("it succeeded; want %s", code)
	}
	if got := surface.AsError(err); got.Code != code || got.Delivery != surface.NotDelivered || !strings.Contains(got.Message+got.Suggestion, words) {
		t.Fatalf("got %+v; want %s with %q", *got, code, words)
	}
}

func (r rig) read(id string) (string, error) {
	return r.engine.Read(r.t.Context(), engine.Scope{Surface: id, Session: "default"}, "")
}

// listed waits for a surface that fits.
func (r rig) listed(fits func(surface.Surface) bool) (found surface.Surface) {
	r.t.Helper()
	var surfaces []surface.Surface
	defer func() {
		if found.ID == "" {
			r.t.Logf("the last listing was %+v", surfaces)
		}
	}()
	testrig.Until(r.t, "the terminal in the list", func() bool {
		surfaces = r.engine.Surfaces(r.t.Context()).Surfaces
		at := slices.IndexFunc(surfaces, fits)
		if at >= 0 {
			found = surfaces[at]
		}
		return at >= 0
	})
	return found
}

// step resolves an action now, for a test to deliver once the world has changed.
func (r rig) step(id string, action surface.Action) surface.Step {
	r.t.Helper()
	view, err := r.engine.Observe(r.t.Context(), id, surface.ObserveOptions{})
	if err != nil {
		r.t.Fatal(err)
	}
	return surface.Step{Action: action, Observation: view.Observation, Target: view.Tree}
}

// desktop is a fake surface.Desktop.
type desktop struct {
	fake.Desktop
	windows []window
	menu    []*surface.Node
	routes  []surface.Route
	// role is that of the text areas. Default: textbox.
	role surface.Role

	mu    sync.Mutex
	lists int
	acted []surface.Step
}

type window struct {
	app, title string
	// areas give the text of each text area. The first has the focus.
	areas []func() string
}

func (d *desktop) Info() surface.AdapterInfo { return surface.AdapterInfo{Name: "ax", Scheme: "ax"} }

func (d *desktop) surfaces() (surfaces []surface.Surface) {
	for i, w := range d.windows {
		surfaces = append(surfaces, surface.Surface{ID: "ax:" + string(rune('a'+i)), Kind: surface.KindWindow, App: w.app, Title: w.title})
	}
	return surfaces
}

func (d *desktop) List(context.Context) ([]surface.Surface, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lists++
	return d.surfaces(), nil
}

func (d *desktop) Observe(_ context.Context, s surface.Surface, _ surface.ObserveOptions) (*surface.Observation, error) {
	at := slices.IndexFunc(d.surfaces(), func(listed surface.Surface) bool { return listed.ID == s.ID })
	if at < 0 {
		return nil, surface.Errorf(surface.SurfaceNotFound, "no such window")
	}
	root := &surface.Node{Role: surface.RoleWindow, Name: d.windows[at].title}
	for _, text := range d.windows[at].areas {
		root.Children = append(root.Children, &surface.Node{
			Role: cmp.Or(d.role, surface.RoleTextbox), NativeRole: "AXTextArea", Value: text(), Actions: []surface.Verb{surface.Fill, surface.Type},
		})
	}
	if d.role == surface.RoleTerminal {
		root.Children[0].Rect = &surface.Rect{W: 800, H: 480}
	}
	root.Children = append(root.Children, d.menu...)
	root.Children[0].States = []surface.State{surface.StateFocused}
	return &surface.Observation{Surface: d.surfaces()[at], Tree: root, Source: surface.ChannelAX}, nil
}

func (d *desktop) Routes(surface.Step) []surface.Route { return d.routes }

func (d *desktop) Act(_ context.Context, step surface.Step) (surface.Outcome, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.acted = append(d.acted, step)
	return surface.Outcome{}, nil
}

func showing(texts ...string) (areas []func() string) {
	for _, text := range texts {
		areas = append(areas, func() string { return text })
	}
	return areas
}
