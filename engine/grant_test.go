package engine_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// routed offers one route for everything.
type routed struct {
	*fake.Adapter
	route surface.Route
}

func (r routed) Routes(surface.Step) []surface.Route { return []surface.Route{r.route} }

func TestAGrantBindsEveryPartOfAnAction(t *testing.T) {
	quiet := surface.Route{Channel: surface.ChannelAX, Risk: surface.RiskBackground}
	for _, c := range []struct {
		lacks  string
		narrow func(*engine.Grant)
		route  surface.Route
		beside surface.Role
	}{
		{"", func(*engine.Grant) {}, quiet, "text"},
		{"", func(g *engine.Grant) { g.Risks = []surface.Risk{surface.RiskFocus} }, surface.Route{Channel: surface.ChannelAX, Risk: surface.RiskFocus}, "text"},
		{"the surface", func(g *engine.Grant) { g.Covers = func(surface.Surface) bool { return false } }, quiet, "text"},
		{"the surface", func(g *engine.Grant) { g.Covers = nil }, quiet, "text"},
		{"capability ax-read", func(g *engine.Grant) { g.Capabilities = []engine.Capability{engine.UseDOM} }, quiet, "text"},
		{"capability ax", func(g *engine.Grant) { g.Capabilities = []engine.Capability{engine.ReadAX} }, quiet, "text"},
		{"click", func(g *engine.Grant) { g.Verbs = []surface.Verb{surface.Fill} }, quiet, "text"},
		{"take the focus", func(*engine.Grant) {}, surface.Route{Channel: surface.ChannelAX, Risk: surface.RiskFocus}, "text"},
		{"native-input", func(*engine.Grant) {}, surface.Route{Channel: surface.ChannelNative, Risk: surface.RiskBackground}, "text"},
		{"terminal-input", func(*engine.Grant) {}, quiet, surface.RoleTerminal},
	} {
		app := fake.New()
		r := &rig{Engine: engineOf(t, routed{app, c.route}), app: app}
		r.on = engine.Scope{Surface: app.Window("App", button("Ship", "ship"), n(c.beside, "log")), Grant: &engine.Grant{
			Holder: "the pack", Covers: func(surface.Surface) bool { return true },
			Capabilities: []engine.Capability{engine.ActAX}, Verbs: []surface.Verb{surface.Click},
		}}
		c.narrow(r.on.Grant)
		request := r.request(surface.Click, "Ship", "")
		request.Allow = []surface.Risk{surface.RiskFocus}
		_, err := r.do(request)
		if clicked := len(app.Received()) == 1; clicked != (c.lacks == "") {
			t.Errorf("lacking %q: clicked is %v, with %v", c.lacks, clicked, err)
		} else if !clicked && !strings.Contains(refused(t, err, surface.PolicyDenied).Message, c.lacks) {
			t.Errorf("%v does not name %q", err, c.lacks)
		}
	}
}

func TestAGrantBindsReadsAndPictures(t *testing.T) {
	r := newRig(t, text("Balance"))
	r.on.Grant = &engine.Grant{Covers: func(s surface.Surface) bool { return s.Title == "App" }, Capabilities: []engine.Capability{engine.ReadAX}}
	if read, err := r.Read(t.Context(), r.on, ""); read != "Balance" {
		t.Fatalf("read %q, %v", read, err)
	}
	_, err := r.Capture(t.Context(), engine.CaptureRequest{Scope: r.on})
	_ = refused(t, err, surface.PolicyDenied)
	r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Surface.Title = "Bank" })
	_, err = r.Read(t.Context(), r.on, "")
	_ = refused(t, err, surface.PolicyDenied)
	_, err = r.Open(t.Context(), r.on, surface.ObserveOptions{})
	_ = refused(t, err, surface.PolicyDenied)
}

func TestAGrantShowsNothingOfOtherSurfaces(t *testing.T) {
	r := newRig(t, n("button", "Note it"))
	other := r.app.Window("App of secrets", n("button", "Note the secrets"))
	found, _ := r.Find(t.Context(), engine.Scope{Surface: other}, "secrets", 1)
	scope := engine.Scope{Grant: &engine.Grant{
		Covers: func(s surface.Surface) bool { return s.ID != other }, Capabilities: []engine.Capability{engine.ReadAX},
	}}
	if found, err := r.Find(t.Context(), scope, "Note", 5); err != nil || found.Matches != 1 || found.Candidates[0].Label != "Note it" {
		t.Errorf("Find gave %+v, %v", found, err)
	}
	_, byID := r.Wait(t.Context(), scope, engine.Condition{Window: other})
	_, byTitle := r.Wait(t.Context(), scope, engine.Condition{Window: "of secrets"})
	_, entry := r.Entry(scope, found.Candidates[0].Ref)
	for i, err := range []error{byID, byTitle, entry} {
		if surface.CodeOf(err) != surface.PolicyDenied {
			t.Errorf("use %d gave %v", i, err)
		}
	}
	r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Surface.Title = "Notes of mine" })
	_, waiting := r.Wait(t.Context(), scope, engine.Condition{Window: "of"})
	scope.Surface = "Ap"
	_, reading := r.Read(t.Context(), scope, "")
	for _, err := range []error{waiting, reading} {
		if told, _ := json.Marshal(err); surface.CodeOf(err) != surface.AmbiguousTarget || strings.Contains(string(told), "secrets") {
			t.Errorf("a name that fits both gave %s", told)
		}
	}
}
