package cockpit

import (
	"testing"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

func closedItem(name, shortcut string, states ...surface.State) *surface.Node {
	item := fake.With(fake.Node("menuitem", name), append(states, surface.StateHidden)...)
	item.WorksHidden = true
	item.Shortcut = shortcut
	return item
}

func TestThePaletteFindsAMenuCommandAndRunsIt(t *testing.T) {
	for _, width := range []int{40, 80} {
		apps := fake.New()
		apps.Window("Notes", fake.Node("menubar", "", fake.Node("menu", "File",
			closedItem("Save", "ctrl+s", surface.StateDisabled), closedItem("Save As…", "ctrl+shift+s"),
			fake.Node("menu", "Import", closedItem("CSV", "")), fake.Node("menu", "Export", closedItem("CSV", "")))))
		r := startCockpit(t, apps, width, Options{Surface: "Notes"})
		r.Press("M", "sav")
		r.Shows("▌Save As… · File ctrl+shift+s", "Save · File disabled")
		r.Press("e")
		r.Shows("▌Save · File disabled")
		r.Press("escape", "M", "exp csv")
		r.Shows("▌CSV · File › Export")
		r.Press("enter")
		step := r.Receives(apps, 1)[0]
		if export := step.Observation.Tree.Children[0].Children[0].Children[3]; step.Target != export.Children[0] {
			t.Fatalf("the app received %+v", step)
		}
	}
}

func TestThePaletteOpensAMenuThatHidesItsItemsAndClosesItAgain(t *testing.T) {
	apps := fake.New()
	button := uitest.Button("Primary menu")
	button.OpensMenu = true
	id := apps.Window("Sums", button)
	apps.OnAct = func(surface.Step) (surface.Outcome, error) {
		apps.Edit(id, func(o *surface.Observation) {
			o.Tree.Children = []*surface.Node{
				fake.With(uitest.Button("Primary menu"), surface.StateExpanded), fake.Node("menu", "", fake.Node("menuitem", "Preferences")),
			}
		})
		return surface.Outcome{}, nil
	}
	r := startCockpit(t, apps, 80, Options{Surface: "Sums"})
	r.Press("M", "enter")
	r.Shows("▌Preferences · Primary menu")
	r.Press("escape")
	if step := r.Receives(apps, 2)[1]; step.Target.Name != "Primary menu" {
		t.Fatalf("the app received %+v", step)
	}
}

func TestThePaletteOffersTheShortcutOfADisabledCommand(t *testing.T) {
	apps := fake.New()
	id := apps.Window("Notes", fake.Node("menubar", "", fake.Node("menu", "Edit", closedItem("Select All", "ctrl+a", surface.StateDisabled))))
	apps.Edit(id, func(o *surface.Observation) { o.Tree.Actions = []surface.Verb{surface.Press} })
	r := startCockpit(t, apps, 80, Options{Surface: "Notes"})
	r.Press("M", "select all", "enter")
	r.Shows("Press ctrl+a instead?")
	r.Press("y")
	if keys := r.Receives(apps, 1)[0].Action.Keys; len(keys) != 1 || keys[0].String() != "ctrl+a" {
		t.Fatalf("the app received %v", keys)
	}
}
