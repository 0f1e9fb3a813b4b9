package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/surface"
)

func TestRecordThenReplayFromTheCockpit(t *testing.T) {
	apps, library := deploys(), &recipe.Library{Folder: t.TempDir()}
	r := startCockpit(t, apps, 40, Options{Surface: "Deploys", Recipes: library})
	r.shows("Release")
	r.press("R", "i", "v1.4", "enter", "/", "ship", "enter", "enter", "enter", "R")
	r.shows("2 steps")
	r.press("enter", "Ship it", "enter")
	r.shows("Saved", "◆ Ship it", "◆ ship")
	saved, _ := os.ReadFile(filepath.Join(library.Folder, "user.ship-it.json"))
	if text := string(saved); strings.Contains(text, "v1.4") || !strings.Contains(text, `"textbox:Release"`) {
		t.Fatal(text)
	}
	r.press("e", "enter", "v2", "enter")
	if steps := r.receives(apps, 4); steps[2].Action.Text != "v2" || steps[3].Target.Name != "Ship" {
		t.Fatal(steps[2:])
	}
	r.shows("delivered: replay")
}

func TestTypingInAPaneIsRecordedAsOneValue(t *testing.T) {
	apps, library := panes(pane("work:1", "$ ")), &recipe.Library{Folder: t.TempDir()}
	r := startCockpit(t, apps, 80, Options{Surface: "fake:work:1", Recipes: library})
	r.shows("$")
	r.press("R", "i", "hunter3", "backspace", "2", "enter", "ctrl+]", "R")
	r.shows("1 step")
	// Quitting does not lose it.
	r.press("escape", "q", "enter", "Log in", "enter")
	r.until("the end", func() bool { return r.done })
	saved, err := library.Find("user.log-in")
	if err != nil {
		t.Fatal(err)
	}
	if step := saved.Actions[recipe.Recorded].Steps[0]; step.Verb != surface.Type || step.Value != "text" || !step.Enter || step.Text != nil {
		t.Fatalf("%+v", step)
	}
}
