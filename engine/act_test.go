package engine_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestChecksRefuseBeforeDelivery(t *testing.T) {
	r := newRig(t,
		fake.With(n("button", "Hidden"), surface.StateHidden), fake.With(n("button", "Off"), surface.StateDisabled),
		fake.With(n("button", "Under"), surface.StateCovered), fake.With(n("textbox", "Code"), surface.StateReadOnly), n("button", "Go"),
		n("combobox", "City", n("option", "Paris"), fake.With(n("option", "Oslo"), surface.StateDisabled), n("option", "Rome"), n("option", "Rome")))
	for _, c := range []struct {
		verb         surface.Verb
		target, text string
		code         surface.Code
		check        any
	}{
		{surface.Click, "Hidden", "", surface.NotActionable, "visible"}, {surface.Click, "Off", "", surface.NotActionable, "enabled"},
		{surface.Click, "Under", "", surface.NotActionable, "covered"}, {surface.Fill, "Code", "x", surface.NotActionable, "editable"},
		{surface.Fill, "Go", "x", surface.ActionNotSupported, "supported"}, {surface.Focus, "", "", surface.PolicyDenied, "policy"},
		{surface.Select, "City", "Oslo", surface.NotActionable, "enabled"}, {surface.Select, "City", "Par", surface.ElementNotFound, nil},
		{surface.Select, "City", "Rome", surface.AmbiguousTarget, nil}, {surface.Type, "", "x", surface.InvalidArgs, nil},
		{surface.Fill, "Code", strings.Repeat("x", engine.MaxText+1), surface.InvalidArgs, nil},
	} {
		_, err := r.do(r.request(c.verb, c.target, c.text))
		if check := refused(t, err, c.code).Details["check"]; check != c.check {
			t.Errorf("%s %s failed the check %v, want %v", c.verb, c.target, check, c.check)
		}
	}
	dry := r.request(surface.Click, "Go", "")
	dry.DryRun = true
	if result, err := r.do(dry); err != nil || result.Delivery != surface.NotDelivered || result.Channel != surface.ChannelAX {
		t.Errorf("dry run: %+v, %v", result, err)
	}
	if received := r.app.Received(); len(received) > 0 {
		t.Errorf("the app received %+v", received)
	}
}

// waking enables its button once it has been looked at a few times.
type waking struct {
	*fake.Adapter
	looks int
}

func (w *waking) Observe(ctx context.Context, s surface.Surface, o surface.ObserveOptions) (*surface.Observation, error) {
	if w.looks++; w.looks == 2 {
		w.Window("App", fake.With(button("Go", "go"), surface.StateDisabled))
	} else if w.looks == 4 {
		w.Window("App", button("Go", "go"))
	}
	return w.Adapter.Observe(ctx, s, o)
}

func TestAnActionWaitsForItsTarget(t *testing.T) {
	r := newRig(t)
	ctx, cancel := context.WithTimeout(context.Background(), testrig.Timeout)
	defer cancel()
	if _, err := engineOf(t, &waking{Adapter: r.app}).Act(ctx, r.request(surface.Click, "Go", "")); err != nil || len(r.app.Received()) != 1 {
		t.Fatalf("%v; received %d", err, len(r.app.Received()))
	}
}

type sliding struct{ *fake.Adapter }

func (sliding) Refresh(_ context.Context, _ *surface.Observation, old *node) (*node, error) {
	return &node{Rect: &surface.Rect{X: old.Rect.X + 1}}, nil
}

func TestAMovingTargetIsRefused(t *testing.T) {
	moving := button("Go", "go")
	moving.Rect = &surface.Rect{}
	r := newRig(t, moving)
	r.Engine = engineOf(t, sliding{r.app})
	_, err := r.do(r.request(surface.Click, "Go", ""))
	if check := refused(t, err, surface.NotActionable).Details["check"]; check != "stable" {
		t.Errorf("failed the check %v", check)
	}
}

func TestEffectsAreReadBack(t *testing.T) {
	r := newRig(t, n("textbox", "Name"), n("checkbox", "Notify"), n("combobox", "City", n("option", "Paris")), n("button", "Go"),
		fake.With(n("textbox", "Token"), surface.StateSecure))
	for _, c := range []struct {
		verb         surface.Verb
		target, text string
		want         surface.Delivery
		deliveries   int
	}{
		{surface.Fill, "Name", "Mira", surface.Verified, 1}, {surface.Type, "Name", "!", surface.Verified, 2},
		{surface.Check, "Notify", "", surface.Verified, 3}, {surface.Check, "Notify", "", surface.Verified, 3},
		{surface.Uncheck, "Notify", "", surface.Verified, 4}, {surface.Select, "City", "paris", surface.Verified, 5},
		{surface.Click, "Go", "", surface.Delivered, 6}, {surface.Fill, "Token", "hunter2", surface.Delivered, 7},
	} {
		result, err := r.do(r.request(c.verb, c.target, c.text))
		if err != nil || result.Delivery != c.want || len(r.app.Received()) != c.deliveries {
			t.Errorf("%s %s: %+v, %v, after %d deliveries", c.verb, c.target, result, err, len(r.app.Received()))
		}
	}
}

func TestSuccessWithNoEffectFailsVerification(t *testing.T) {
	r := newRig(t, n("textbox", "Name"))
	r.app.OnAct = func(surface.Step) (surface.Outcome, error) { return surface.Outcome{}, nil }
	_, err := r.do(r.request(surface.Fill, "Name", "hunter2"))
	failure := surface.AsError(err)
	if failure.Code != surface.VerifyFailed || failure.Delivery != surface.Delivered || strings.Contains(failure.Message, "hunter2") {
		t.Errorf("got %+v", failure)
	}
}

type ladder struct {
	*fake.Adapter
	focus string
}

func (*ladder) Routes(surface.Step) []surface.Route {
	return []surface.Route{{Channel: "ax", Risk: "background"}, {Channel: "native", Risk: "background"}, {Channel: "hid", Risk: "pointer"}}
}

func (l *ladder) FocusOwner(context.Context) (string, error) { return l.focus, nil }

func TestTheLadder(t *testing.T) {
	unsupported := surface.Errorf(surface.ActionNotSupported, "no")
	for name, c := range map[string]struct {
		failure  error
		allow    []surface.Risk
		tried    string
		delivery surface.Delivery
	}{
		"stops short of a risk":          {unsupported, nil, "ax native", surface.NotDelivered},
		"announces an allowed risk":      {unsupported, []surface.Risk{"pointer"}, "ax native warning hid", surface.NotDelivered},
		"never repeats an uncertain try": {surface.Errorf(surface.AppUnresponsive, "late").After(surface.Uncertain), nil, "ax", surface.Uncertain},
		"distrusts a plain error":        {errors.New("broken pipe"), nil, "ax", surface.Uncertain},
	} {
		t.Run(name, func(t *testing.T) {
			var tried []string
			r := newRig(t, button("Go", "go"))
			r.Engine = engine.New(engine.Options{
				Adapters: []surface.Adapter{&ladder{Adapter: r.app}}, StateDir: t.TempDir(),
				Announce: func(context.Context, engine.Warning) error { tried = append(tried, "warning"); return nil },
			})
			r.app.OnAct = func(step surface.Step) (surface.Outcome, error) {
				tried = append(tried, string(step.Route.Channel))
				return surface.Outcome{}, c.failure
			}
			request := r.request(surface.Click, "Go", "")
			request.Allow = c.allow
			_, err := r.do(request)
			if strings.Join(tried, " ") != c.tried || surface.AsError(err).Delivery != c.delivery {
				t.Errorf("tried %v and got %+v", tried, surface.AsError(err))
			}
		})
	}
}

func TestFocusThatMovesIsReported(t *testing.T) {
	r := newRig(t, button("Go", "go"))
	adapter := &ladder{Adapter: r.app, focus: "terminal"}
	r.Engine = engineOf(t, adapter)
	r.app.OnAct = func(surface.Step) (surface.Outcome, error) { adapter.focus = "app"; return surface.Outcome{}, nil }
	result, err := r.do(r.request(surface.Click, "Go", ""))
	if err != nil || !result.FocusMoved || !slices.ContainsFunc(result.Warnings, func(w string) bool { return strings.Contains(w, "focus") }) {
		t.Errorf("got %+v, %v", result, err)
	}
}
