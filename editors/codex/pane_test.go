package codex

import (
	"testing"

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
