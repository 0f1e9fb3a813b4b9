package engine_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// hooked lets a test act before each read of a surface, by the read's number.
type hooked struct {
	*fake.Adapter
	reads  atomic.Int32
	before func(read int32) error
}

func (h *hooked) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	if err := h.before(h.reads.Add(1)); err != nil {
		return nil, err
	}
	return h.Adapter.Observe(ctx, s, options)
}

func (r *rig) wait(t *testing.T, timeout time.Duration, condition engine.Condition) (*engine.Observed, error) {
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	defer cancel()
	return r.Wait(ctx, r.on, condition)
}

// timesOut returns what was last seen. A look may be too slow to count on a loaded machine, so it asks until one has.
func (r *rig) timesOut(t *testing.T, condition engine.Condition) (last engine.Observed) {
	t.Helper()
	testrig.Until(t, "a look", func() bool {
		_, err := r.wait(t, 30*time.Millisecond, condition)
		last = refused(t, err, surface.Timeout).Details["last_observed"].(engine.Observed)
		return last.State != "unread"
	})
	return last
}

func field(name, value string) *node {
	f := n("textbox", name)
	f.Value = value
	return f
}

func TestWaitSaysWhatItSawAndEndsWhenThatChanges(t *testing.T) {
	save := func(states ...surface.State) []*node { return []*node{fake.With(n("button", "Save"), states...)} }
	for name, c := range map[string]struct {
		engine.Condition
		before, after []*node
		saw           string
	}{
		"appears":      {engine.Condition{Element: "Save"}, nil, save(), "missing"},
		"is shown":     {engine.Condition{Element: "Save"}, save(surface.StateHidden), save(surface.StateDisabled), "hidden"},
		"is enabled":   {engine.Condition{Element: "Save", State: engine.Actionable}, save(surface.StateDisabled), save(), "not_actionable"},
		"is uncovered": {engine.Condition{Element: "Save", State: engine.Actionable}, save(surface.StateCovered), save(), "not_actionable"},
		"is removed":   {engine.Condition{Element: "Save", State: engine.Gone}, save(), nil, "visible"},
		"is hidden":    {engine.Condition{Element: "Save", State: engine.Gone}, save(), save(surface.StateHidden), "visible"},
		"twins go":     {engine.Condition{Element: "Save", State: engine.Gone}, append(save(), save()...), nil, "visible"},
		"is emptied":   {engine.Condition{Element: "Tag", Value: new("")}, []*node{field("Tag", "v1")}, []*node{field("Tag", "")}, "visible"},
		"text":         {engine.Condition{Text: "Café OK"}, []*node{text("café token")}, []*node{text("Cafe\u0301\u00a0 OK!")}, "missing"},
		"text goes":    {engine.Condition{Text: "Load", State: engine.Gone}, []*node{text("Loading")}, []*node{text("Done")}, "visible"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, c.before...)
			if last := r.timesOut(t, c.Condition); last.State != c.saw {
				t.Fatalf("last saw %+v, want %s", last, c.saw)
			}
			app := &hooked{Adapter: r.app, before: func(read int32) error {
				if read == 3 {
					r.app.Window("App", c.after...)
				}
				return nil
			}}
			r.Engine = engineOf(t, app)
			if _, err := r.wait(t, testrig.Timeout, c.Condition); err != nil || app.reads.Load() != 3 {
				t.Fatalf("ended at read %d with %v", app.reads.Load(), err)
			}
		})
	}
}

func TestWaitForAWindowOrAStatus(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"Save As", "fake:Save As"} {
		r.timesOut(t, engine.Condition{Window: name})
		id := r.app.Window("Save As")
		if seen, err := r.wait(t, testrig.Timeout, engine.Condition{Window: name}); err != nil || seen.Surface.ID != id {
			t.Fatal(seen, err)
		}
		r.timesOut(t, engine.Condition{Window: name, State: engine.Gone})
		r.app.Remove(id)
		if _, err := r.wait(t, testrig.Timeout, engine.Condition{Window: name, State: engine.Gone}); err != nil {
			t.Fatal(err)
		}
	}
	r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Surface.Status = surface.StatusWorking })
	if last := r.timesOut(t, engine.Condition{Status: surface.StatusIdle}); last.State != "working" {
		t.Fatal(last)
	}
	if _, err := r.wait(t, testrig.Timeout, engine.Condition{Status: surface.StatusWorking}); err != nil {
		t.Fatal(err)
	}
}

func TestWaitFollowsTheLatestRefsUnlessPinned(t *testing.T) {
	r := newRig(t, n("button", "Old"))
	app := &hooked{Adapter: r.app, before: func(int32) error { return nil }}
	r.Engine = engineOf(t, app)
	first, _ := r.Snapshot(t.Context(), r.on, engine.SnapshotOptions{})
	r.app.Window("App", n("button", "New"))
	app.before = func(read int32) (err error) {
		if read == 3 {
			_, err = r.Snapshot(t.Context(), r.on, engine.SnapshotOptions{})
		}
		return err
	}
	if seen, err := r.wait(t, testrig.Timeout, engine.Condition{Element: "@e1"}); err != nil || seen.Target.Label != "New" {
		t.Fatal(seen, err)
	}
	r.on.Snapshot = first.ID
	if last := r.timesOut(t, engine.Condition{Element: "@e1"}); last.State != "stale" {
		t.Fatal(last)
	}
}

func TestWaitKeepsItsTimeoutAgainstAnAppThatNeverAnswers(t *testing.T) {
	for hangsAt, want := range map[int32]string{1: "unread", 2: "missing"} {
		r, thaw := newRig(t), make(chan struct{})
		t.Cleanup(func() { close(thaw) })
		r.Engine = engineOf(t, &hooked{Adapter: r.app, before: func(read int32) error {
			if read == hangsAt {
				<-thaw
			}
			return nil
		}})
		_, err := r.wait(t, 300*time.Millisecond, engine.Condition{Element: "Save"})
		if last := refused(t, err, surface.Timeout).Details["last_observed"].(engine.Observed); last.State != want {
			t.Fatal(last)
		}
	}
}

func TestWaitCallsAnAppUnresponsiveOnlyIfItHadTimeToAnswer(t *testing.T) {
	for timeout, want := range map[time.Duration]string{300 * time.Millisecond: "missing", 2 * time.Second: "unresponsive"} {
		r := newRig(t)
		r.Engine = engineOf(t, &hooked{Adapter: r.app, before: func(read int32) error {
			if read > 1 {
				return surface.Errorf(surface.AppUnresponsive, "the page did not answer")
			}
			return nil
		}})
		_, err := r.wait(t, timeout, engine.Condition{Element: "Save"})
		if last := refused(t, err, surface.Timeout).Details["last_observed"].(engine.Observed); last.State != want {
			t.Errorf("after %s it last saw %+v; want %s", timeout, last, want)
		}
	}
}

func TestWaitEndsAtOnceOnWhatWaitingCannotMend(t *testing.T) {
	r := newRig(t, n("button", "Twin"), n("button", "Twin"), fake.With(field("Password", ""), surface.StateSecure))
	for code, conditions := range map[surface.Code][]engine.Condition{
		surface.AmbiguousTarget:    {{Element: "Twin"}},
		surface.SnapshotNotFound:   {{Element: "@e1", State: engine.Gone}},
		surface.ActionNotSupported: {{Element: "Password", Value: new("guess")}},
		surface.InvalidArgs: {
			{}, {Text: " "}, {Text: "a", Element: "b"}, {Text: "a", State: engine.Actionable}, {Element: "a", State: "there"}, {Status: "done"},
			{Element: "a", State: engine.Gone, Value: new("")}, {Idle: 1, State: engine.Gone}, {Element: `"open`},
		},
	} {
		for _, condition := range conditions {
			_, err := r.wait(t, testrig.Timeout, condition)
			_ = refused(t, err, code)
		}
	}
	r.Engine = engineOf(t, &hooked{Adapter: r.app, before: func(read int32) error {
		if read == 2 {
			return surface.Errorf(surface.DialogOpen, "the page shows an alert")
		}
		return nil
	}})
	_, err := r.wait(t, testrig.Timeout, engine.Condition{Text: "never"})
	_ = refused(t, err, surface.DialogOpen)
	r.on.Surface = "Misspelt"
	_, err = r.wait(t, testrig.Timeout, engine.Condition{Element: "Spinner", State: engine.Gone})
	_ = refused(t, err, surface.SurfaceNotFound)
}
