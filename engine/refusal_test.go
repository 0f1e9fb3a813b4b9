package engine_test

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestARefDoesNotAnswerAMessageBoxsNextQuestion(t *testing.T) {
	r := newRig(t)
	ask := func(question string) {
		r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Tree = n("alertdialog", "App", text(question), button("Yes", "yes")) })
	}
	ask("Delete notes.txt?")
	yes := r.refs(t)["yes"]
	if got := r.click(yes); got != "yes" {
		t.Fatalf("the same question gave %s", got)
	}
	ask("Delete thesis.tex?")
	if got := r.click(yes); got != "STALE_REF" {
		t.Fatalf("the next question gave %s", got)
	}
}

func TestRefusalsSayWhatToDoNext(t *testing.T) {
	r := newRig(t, &node{Role: surface.RoleCheckbox, Name: "Notify"}, n("textbox", "Release"))
	_, err := r.do(r.request(surface.Check, "Notify", ""))
	if failure := refused(t, err, surface.ActionNotSupported); !strings.Contains(failure.Message, "the app offers no way") {
		t.Errorf("an inert checkbox gave %v", failure)
	}
	_, err = r.do(r.request(surface.Type, "", "x"))
	if fields, _ := refused(t, err, surface.InvalidArgs).Details["candidates"].([]surface.Candidate); len(fields) != 1 || fields[0].Selector != "textbox:Release" {
		t.Errorf("typing with no focus offered %v", fields)
	}
	scroll := r.request(surface.Scroll, "Release", "")
	scroll.Action.Pages = math.NaN()
	_, err = r.do(scroll)
	_ = refused(t, err, surface.InvalidArgs)
}

func TestAWindowWithNoTreeIsNotReadAsItsTitle(t *testing.T) {
	r := newRig(t)
	r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Partial = "the app publishes no tree" })
	_, err := r.Read(t.Context(), r.on, "")
	_ = refused(t, err, surface.ActionNotSupported)
}

type slowToList struct{ *fake.Adapter }

func (slowToList) List(context.Context) ([]surface.Surface, error) {
	return nil, context.DeadlineExceeded
}

func TestASurfaceThatCouldNotBeListedIsNotCalledMissing(t *testing.T) {
	_, err := engineOf(t, slowToList{fake.New()}).Read(t.Context(), engine.Scope{Surface: "App"}, "")
	_ = refused(t, err, surface.Timeout)
}

func TestDepthDoesNotCountWrappers(t *testing.T) {
	r := newRig(t, n("generic", "", button("OK", "ok"), n("group", "More", button("Deep", "deep"))))
	snapshot, err := r.Snapshot(t.Context(), r.on, engine.SnapshotOptions{Depth: 1})
	if err != nil {
		t.Fatal(err)
	}
	if top := snapshot.Tree.Children; len(top) != 2 || top[0].Name != "OK" || len(top[1].Children) != 0 || !snapshot.Truncated {
		t.Errorf("one level is %+v", top)
	}
}

func TestABarePaneIdBeatsATitleThatHoldsIt(t *testing.T) {
	app := fake.New()
	app.Window("%1", text("a window"))
	panes := tmuxLike{fake.New()}
	panes.Put(surface.Observation{Surface: surface.Surface{ID: "tmux:%1"}, Tree: n("terminal", "", text("the pane"))})
	if got, err := engineOf(t, app, panes).Read(t.Context(), engine.Scope{Surface: "%1"}, ""); got != "the pane" {
		t.Errorf("got %q, %v", got, err)
	}
}

type tmuxLike struct{ *fake.Adapter }

func (tmuxLike) Info() surface.AdapterInfo { return surface.AdapterInfo{Name: "tmux", Scheme: "tmux"} }
