package ops

import (
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestClosedMenusFoldUnlessAskedFor(t *testing.T) {
	item := func(name string, inside ...*surface.Node) *surface.Node {
		return fake.With(fake.Node("menuitem", name, inside...), surface.StateHidden)
	}
	snapshot := &engine.Snapshot{ID: "s1", Tree: fake.Node("window", "App",
		fake.Node("menu", "File", item("New"), item("Recent", item("a.txt")), item("", item("Print"), item("Quit"))),
		fake.Node("menu", "Help", item("About")))}
	var folded, whole strings.Builder
	writeSnapshot(&folded, snapshotResult{Snapshot: snapshot})
	want := `window "App"  snapshot s1
  menu "File"
    6 hidden: New, Recent, Print, Quit
  menu "Help"
    menuitem "About" hidden
Hidden nodes are folded, and still match by name. --root or --all lists them.
`
	if folded.String() != want {
		t.Error(folded.String())
	}
	if writeSnapshot(&whole, snapshotResult{Snapshot: snapshot, detailed: true}); !strings.Contains(whole.String(), `menuitem "a.txt" hidden`) || strings.Contains(whole.String(), "folded") {
		t.Error(whole.String())
	}
}
