package codex

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// The desktop app is synthetic: a process named codex that has the thread's lock open, and a made-up window.
func TestTheDesktopAppIsReadFromFilesAndDrivenThroughItsWindow(t *testing.T) {
	home := homeWith(t, ".jsonl", meta+started+said)
	_ = os.WriteFile(filepath.Join(home, "session_index.jsonl"), []byte(`{"id":"`+someID+`","thread_name":"Fix it"}`+"\n"), 0o600)
	if err := exec.Command("cp", testrig.Tool(t, "bash"), filepath.Join(home, "codex")).Run(); err != nil {
		t.Fatal(err)
	}
	app := exec.Command(filepath.Join(home, "codex"), "-c", `exec 3<"$0"; read`, filepath.Join(home, "thread-writer-locks", someID+".lock"))
	input, _ := app.StdinPipe()
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = input.Close(), app.Wait() })
	desktop := fake.NewDesktop()
	desktop.Edit(desktop.Window("Fix it", fake.Node(surface.RoleButton, "Stop")), func(o *surface.Observation) { o.Surface.App = "Codex" })
	a := New(Options{Home: home, Desktop: desktop}).(*adapter)
	var listed []surface.Surface
	testrig.Until(t, "the thread", func() bool { listed, _ = a.List(t.Context()); return len(listed) == 1 })
	thread, err := a.Observe(t.Context(), listed[0], surface.ObserveOptions{})
	if err != nil || thread.Surface.Status != surface.StatusWorking || thread.Surface.Title != "Fix it" {
		t.Fatalf("got %+v, %v", thread, err)
	}
	for node := range thread.Tree.All() {
		if node.Name == "Stop" {
			desktop.RequireRefusals(t, func() error {
				_, err := a.Act(t.Context(), surface.Step{Action: surface.Action{Verb: surface.Click}, Observation: thread, Target: node})
				return err
			})
		}
	}
	if got := desktop.Received(); len(got) != 1 || got[0].Target.Name != "Stop" {
		t.Errorf("the window got %v", got)
	}
}
