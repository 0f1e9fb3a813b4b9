package cockpit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

func TestRecordThenReplayFromTheCockpit(t *testing.T) {
	apps, library := uitest.Deploys(), &recipe.Library{Folder: t.TempDir()}
	r := startCockpit(t, apps, 40, Options{Surface: "Deploys", Recipes: library})
	r.Shows("Release")
	r.Press("R", "i", "v1.4", "enter", "/", "ship", "enter", "enter", "enter", "R")
	r.Shows("2 steps")
	r.Press("enter", "Ship it", "enter")
	r.Shows("Saved", "◆ Ship it", "◆ ship")
	saved, _ := os.ReadFile(filepath.Join(library.Folder, "user.ship-it.json"))
	if text := string(saved); strings.Contains(text, "v1.4") || !strings.Contains(text, `"textbox:Release"`) {
		t.Fatal(text)
	}
	r.Press("e", "enter", "v2", "enter")
	if steps := r.Receives(apps, 4); steps[2].Action.Text != "v2" || steps[3].Target.Name != "Ship" {
		t.Fatal(steps[2:])
	}
	r.Shows("delivered: replay")
}

func TestTypingInAPaneIsRecordedAsOneValue(t *testing.T) {
	apps, library := uitest.Panes(uitest.Pane("work:1", "$ ")), &recipe.Library{Folder: t.TempDir()}
	r := startCockpit(t, apps, 80, Options{Surface: "fake:work:1", Recipes: library})
	r.Shows("$")
	r.Press("R", "i", "hunter3", "backspace", "2", "enter", "ctrl+]", "R")
	r.Shows("1 step")
	// Quitting does not lose it.
	r.Press("escape", "q", "enter", "Log in", "enter")
	r.Until("the end", func() bool { return r.Done })
	saved, err := library.Find("user.log-in")
	if err != nil {
		t.Fatal(err)
	}
	if step := saved.Actions[recipe.Recorded].Steps[0]; step.Verb != surface.Type || step.Value != "text" || !step.Enter || step.Text != nil {
		t.Fatalf("%+v", step)
	}
}
