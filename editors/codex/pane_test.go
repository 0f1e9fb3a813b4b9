package codex

import (
	"testing"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestThreadsGetTheirOwnPanesOrNone(t *testing.T) {
	want := map[*thread]string{
		{name: "Fix the build", cwd: "/api"}:                "fix",
		{name: "Write the docs for all of it", cwd: "/api"}: "docs",
		{blank: true, cwd: "/api"}:                          "new",
		{name: "Left an hour ago", cwd: "/api"}:             "",
		{name: "Twin", cwd: "/web"}:                         "",
		{name: "Twin", cwd: "/web", id: "other"}:            "",
	}
	var threads []*thread
	for thread := range want {
		thread.served, threads = true, append(threads, thread)
	}
	pair(threads, []surface.Surface{
		{ID: "fix", Title: "⠋ Fix the build | api", Cwd: "/api"}, {ID: "docs", Title: "[ ! ] Action Required | Write the docs... | api", Cwd: "/api"},
		{ID: "new", Title: "api", Cwd: "/api"}, {ID: "twin", Title: "Twin | web", Cwd: "/web"},
	}, nil)
	for thread, pane := range want {
		if got := thread.surface().Pane; got != pane {
			t.Errorf("%q is linked to %q, want %q", thread.name, got, pane)
		}
	}
}

func TestAPanesRefusalIsPassedOn(t *testing.T) {
	panes := fake.NewDesktop()
	pane := surface.Surface{ID: "fake:pane"}
	panes.Put(surface.Observation{
		Surface: pane, Tree: fake.Node(surface.RoleTerminal, "codex"),
		Screen: &surface.Screen{Lines: []string{"› "}, Cursor: &surface.Span{Col: 2}},
	})
	a := New(Options{Home: t.TempDir(), Panes: panes})
	observation := (&thread{id: someID, pane: &pane}).observation()
	for _, action := range []surface.Action{{Verb: surface.Type, Text: "hello", Enter: true}, {Verb: surface.Focus}} {
		step := surface.Step{Action: action, Observation: observation, Target: observation.Tree, Route: surface.Route{Channel: surface.ChannelTmux}}
		panes.RequireRefusals(t, func() error {
			_, err := a.Act(t.Context(), step)
			return err
		})
	}
}
