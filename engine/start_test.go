package engine_test

import (
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

func TestStartSaysWhenTheAdapterHasBegun(t *testing.T) {
	r := newRig(t, button("Ship", "ship"))
	reached := make(chan surface.Step)
	finish := make(chan struct{})
	r.app.OnAct = func(step surface.Step) (surface.Outcome, error) {
		reached <- step
		<-finish
		return surface.Outcome{Unverifiable: true, ExitCode: new(3)}, nil
	}
	started := r.Start(t.Context(), r.request(surface.Click, "Ship", ""))
	step := <-reached
	if isClosed(started.Running()) {
		t.Error("it was running before the adapter said so")
	}
	step.ReportStart()
	step.ReportStart()
	if !isClosed(started.Running()) || isClosed(started.Done()) {
		t.Error("it was not running after the adapter said so")
	}
	close(finish)
	if result, err := started.Wait(); err != nil || *result.ExitCode != 3 {
		t.Errorf("it ended with %+v, %v", result, err)
	}
}

func TestARefusedStartNeverRuns(t *testing.T) {
	r := newRig(t, button("Ship", "one"), button("Ship", "two"))
	started := r.Start(t.Context(), r.request(surface.Click, "Ship", ""))
	_, err := started.Wait()
	_ = refused(t, err, surface.AmbiguousTarget)
	if isClosed(started.Running()) || len(r.app.Received()) > 0 {
		t.Error("it ran")
	}
}

func TestAViewAndADenialNameTheSameRoute(t *testing.T) {
	r := newRig(t, text("Notes"))
	view, err := r.Open(t.Context(), r.on, surface.ObserveOptions{})
	if err != nil {
		t.Fatal(err)
	}
	focus := surface.Action{Verb: surface.Focus}
	offered, _ := view.Route(view.Tree, focus)
	_, err = r.do(engine.Request{Scope: r.on, Action: focus})
	if denied, ok := surface.AsError(err).DeniedRoute(); !ok || denied != offered || denied.Risk != surface.RiskFocus {
		t.Errorf("the view offered %v, and the engine denied %v", offered, denied)
	}
	if route, ok := view.Route(view.Tree.Children[0], surface.Action{Verb: surface.Fill}); ok {
		t.Errorf("a text can be filled by %v", route)
	}
}
