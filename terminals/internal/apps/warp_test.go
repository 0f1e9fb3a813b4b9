package apps_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/warp"
)

func startWarp(t *testing.T, text string, routes ...surface.Route) (rig, *desktop) {
	d := &desktop{routes: routes, windows: []window{{"Warp", "api", showing(text)}, {"TextEdit", "notes", showing("Save? [y/n]")}}}
	patterns := map[string]*regexp.Regexp{"ticket": regexp.MustCompile(`PROJ-\d+`)}
	return newRig(t, warp.New(warp.Options{Desktop: d, Running: func() bool { return true }, Patterns: patterns})), d
}

var axWrite = surface.Route{Channel: surface.ChannelAX, Risk: surface.RiskBackground}

func TestWarpIsReadButNeverWrittenThroughAccessibility(t *testing.T) {
	r, d := startWarp(t, "see src/main.go:41 for PROJ-7\nRetry? [y/n] ", axWrite)
	if listed := r.engine.Surfaces(t.Context()).Surfaces; len(listed) != 1 || listed[0].ID != "warp:a" || listed[0].Status != surface.StatusWaiting {
		t.Fatalf("listed %+v", listed)
	}
	for target, want := range map[string]string{"path:": "src/main.go:41", "match:": "PROJ-7"} {
		if got, err := r.engine.Read(t.Context(), engine.Scope{Surface: "warp:a"}, target); got != want {
			t.Errorf("%s is %q, %v", target, got, err)
		}
	}
	r.refused(surface.ActionNotSupported, "action-tui shell", "warp:a", "", typed("y"))
	r.refused(surface.ActionNotSupported, "action-tui shell", "warp:a", "option:Yes", click)
	r.refused(surface.SurfaceNotFound, "no terminal", "warp:b", "", typed("y"))
	if len(d.acted) > 0 {
		t.Errorf("the desktop received %+v", d.acted)
	}
}

func TestWarpsInputNeedsTheFocus(t *testing.T) {
	r, d := startWarp(t, "$", axWrite, surface.Route{Channel: surface.ChannelHID, Risk: surface.RiskFocus})
	r.refused(surface.PolicyDenied, "--allow focus", "warp:a", "", entered("ls"))
	if result := r.do("warp:a", "", entered("ls"), surface.RiskFocus); result.Risk != surface.RiskFocus || result.Delivery != surface.Delivered {
		t.Errorf("got %+v", result)
	}
	if len(d.acted) != 1 || d.acted[0].Route.Channel != surface.ChannelHID || d.acted[0].Action.Text != "ls" || d.acted[0].Target.Role != surface.RoleWindow {
		t.Errorf("the desktop received %+v", d.acted)
	}
}

// keyboardDesktop takes every step by the real keyboard.
type keyboardDesktop struct{ *fake.Desktop }

func (keyboardDesktop) Routes(surface.Step) []surface.Route {
	return []surface.Route{{Channel: surface.ChannelHID, Risk: surface.RiskFocus}}
}

func TestTheDesktopsRefusalIsPassedOn(t *testing.T) {
	d := keyboardDesktop{fake.NewDesktop()}
	id := d.Window("api", &surface.Node{Role: surface.RoleTerminal, Value: "$"})
	d.Edit(id, func(o *surface.Observation) { o.Surface.App = "Warp" })
	r := newRig(t, warp.New(warp.Options{Desktop: d, Running: func() bool { return true }}))
	for _, action := range []surface.Action{entered("ls"), pressed("ctrl+c"), {Verb: surface.Focus}} {
		request := engine.Request{Scope: engine.Scope{Surface: "warp:api"}, Action: action, Allow: []surface.Risk{surface.RiskFocus}}
		d.RequireRefusals(t, func() error {
			_, err := r.engine.Act(t.Context(), request)
			return err
		})
	}
}

func TestTmuxIsKnownByItsStatusLineWhereThereIsNoTTY(t *testing.T) {
	const menu = "Allow it?\n❯ 1. Yes\n  2. No\n"
	for text, want := range map[string]bool{menu + `[work] 0:zsh- 1:claude*   "mac" 10:41`: true, menu: false, "[12] 3: three": false} {
		r, _ := startWarp(t, text)
		if s := r.engine.Surfaces(t.Context()).Surfaces[0]; slices.Contains(s.Conditions, "shows tmux") != want || want && s.Status != "" {
			t.Errorf("%q is listed as %+v", text, s)
		}
	}
}

func TestAClosedAppIsAskedNothing(t *testing.T) {
	d := &desktop{}
	r := newRig(t, warp.New(warp.Options{Desktop: d, Running: func() bool { return false }}))
	listing, findings := r.engine.Surfaces(t.Context()), r.engine.Diagnose(t.Context())
	if len(listing.Surfaces)+len(listing.Unavailable)+d.lists > 0 || findings[0].Health != surface.Absent {
		t.Errorf("got %+v and %+v after %d listings", listing, findings, d.lists)
	}
}
