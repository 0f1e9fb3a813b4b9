package main

import (
	"slices"
	"testing"

	"github.com/action-tui/action"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestTheManualShowsTheConformanceTest(t *testing.T) {
	testrig.Example(t, "docs/adapters.md", "func TestConformance").IsIn(testrig.Contents("adapter_test.go"))
}

func TestTheManualRegistersTheAdapter(t *testing.T) {
	testrig.Example(t, "docs/adapters.md", "Open(action.WithAdapters").IsIn(testrig.Contents("manual_test.go"))
	t.Setenv("ACTION_HOME", testrig.Dir(t))
	panel := &board{parts: []part{{key: "restart", label: "Restart"}}}
	e, err := action.Open(action.WithAdapters(adapter{panel}))
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	_, err = e.Act(t.Context(), engine.Request{Scope: engine.Scope{Surface: boardID}, Target: "Restart", Action: surface.Action{Verb: surface.Click}})
	if err != nil || !slices.Equal(panel.pressed, []string{"restart"}) {
		t.Errorf("the board received %q: %v", panel.pressed, err)
	}
}
