package engine_test

import (
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

func (r *rig) ask(question, command string) {
	yes := n("option", "Yes")
	yes.Actions, yes.Meaning, yes.Handle = []surface.Verb{surface.Click}, command+question, command
	r.on.Surface = "fake:pane"
	r.app.Put(surface.Observation{
		Surface: surface.Surface{ID: r.on.Surface, Kind: surface.KindTerminal, Status: surface.StatusWaiting, Question: question},
		Tree:    n("terminal", "", text(command), yes), Screen: &surface.Screen{Text: command + "\n" + question},
	})
}

func TestEveryLookBindsTheAnswer(t *testing.T) {
	for name, look := range map[string]func(*rig) (any, error){
		"snapshot": func(r *rig) (any, error) { return r.Snapshot(t.Context(), r.on, engine.SnapshotOptions{}) },
		"read":     func(r *rig) (any, error) { return r.Read(t.Context(), r.on, "") },
		"extract":  func(r *rig) (any, error) { return r.Extract(t.Context(), r.on, "options", "") },
		"find":     func(r *rig) (any, error) { return r.Find(t.Context(), engine.Scope{}, "Yes", 0) },
		"wait": func(r *rig) (any, error) {
			return r.Wait(t.Context(), r.on, engine.Condition{Status: surface.StatusWaiting})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.ask("Proceed?", "make test")
			if _, err := look(r); err != nil {
				t.Fatal(err)
			}
			r.ask("Proceed?", "rm -r data")
			// None of these shows the new command.
			r.NoteQuestions(r.on, r.Surfaces(t.Context()))
			_, _ = r.Find(t.Context(), engine.Scope{}, "zzzz", 0)
			_, _ = r.Snapshot(t.Context(), engine.Scope{Surface: "fake:App"}, engine.SnapshotOptions{})
			for _, request := range []engine.Request{r.request(surface.Click, "option:Yes", ""), r.request(surface.Type, "", "y")} {
				request.Trace.Captures, request.Trace.File = true, t.TempDir()+"/trace"
				_, err := r.do(request)
				if failure := refused(t, err, surface.StaleRef); !strings.Contains(failure.Message, `now asks "Proceed?"`) {
					t.Errorf("the refusal says %q", failure.Message)
				}
			}
			_, _ = look(r)
			result, err := r.do(r.request(surface.Click, "option:Yes", ""))
			if err != nil || result.Question != "Proceed?" || r.app.Received()[0].Target.Handle != "rm -r data" {
				t.Errorf("after another look: %+v, %v", result, err)
			}
		})
	}
}

func TestAListingBindsTheAnswer(t *testing.T) {
	r := newRig(t)
	r.ask("Run the tests?", "")
	r.NoteQuestions(r.on, r.Surfaces(t.Context()))
	r.ask("Drop the database?", "")
	if got := r.click("option:Yes"); got != "STALE_REF" {
		t.Errorf("reached %q", got)
	}
}

func TestTypedAnswersFollowEachOtherButAChoiceNeedsALook(t *testing.T) {
	r := newRig(t)
	r.app.OnAct = func(surface.Step) (surface.Outcome, error) { return surface.Outcome{Unverifiable: true}, nil }
	r.ask("Name:", "")
	_, _ = r.Read(t.Context(), r.on, "")
	for _, next := range []string{"Age:", "Delete it?"} {
		if _, err := r.do(r.request(surface.Type, "", "x")); err != nil {
			t.Fatal(err)
		}
		r.ask(next, "")
	}
	if got := r.click("option:Yes"); got != "STALE_REF" {
		t.Errorf("reached %q", got)
	}
}

func TestEachTerminalHasItsOwnLatestSnapshot(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"left", "right"} {
		scope := engine.Scope{Terminal: name, Surface: r.app.Window(name, button("Go", name))}
		if _, err := r.Snapshot(t.Context(), scope, engine.SnapshotOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	for range 70 {
		_, _ = r.Snapshot(t.Context(), engine.Scope{Terminal: "busy", Surface: "fake:App"}, engine.SnapshotOptions{})
	}
	for terminal, want := range map[string][2]string{"left": {"left", "left"}, "right": {"right", "right"}, "new": {"SNAPSHOT_NOT_FOUND", "INVALID_ARGS"}} {
		r.on = engine.Scope{Terminal: terminal}
		if got := [2]string{r.click("@e1"), r.click("Go")}; got != want {
			t.Errorf("from %s: reached %v", terminal, got)
		}
	}
}
