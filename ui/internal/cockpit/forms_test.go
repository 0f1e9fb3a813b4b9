package cockpit

import (
	"testing"

	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

func TestAPanelIsFollowedAndFilledWithTab(t *testing.T) {
	apps := fake.New()
	find := fake.Node(surface.RoleCombobox, "Find", fake.Node(surface.RoleTextbox, ""))
	id := apps.Window("Pad", uitest.Button("Replace"))
	apps.OnAct = func(step surface.Step) (surface.Outcome, error) {
		if step.Target.Name == "Replace" {
			apps.Window("Pad", uitest.Button("Replace"), find, uitest.Button("Back"), fake.Node(surface.RoleTextbox, "With"), uitest.Button("All"))
		} else if node, isOwn := step.Target.Private.(*surface.Node); isOwn {
			apps.Edit(id, func(*surface.Observation) { node.Value = step.Action.Text })
		}
		return surface.Outcome{Unverifiable: true}, nil
	}
	r := startCockpit(t, apps, 40, Options{Surface: id})
	r.Shows("Replace")
	r.Press("enter", "enter")
	r.Shows("With")
	r.Press("i", "cat", "tab", "dog", "tab", "enter", "enter")
	steps := r.Receives(apps, 4)
	if steps[1].Target.Role != surface.RoleTextbox || steps[1].Action.Text != "cat" || steps[2].Target.Name != "With" || steps[3].Target.Name != "All" {
		t.Fatal(steps)
	}
}

func TestTheCockpitFollowsADialogAndRecordsIt(t *testing.T) {
	apps := fake.New()
	id := apps.Window("Pad", uitest.Button("Export"))
	apps.Edit(id, func(o *surface.Observation) { o.Surface.PID = 7 })
	apps.OnAct = func(step surface.Step) (surface.Outcome, error) {
		if step.Target.Name == "Export" {
			apps.Put(surface.Observation{
				Surface: surface.Surface{ID: "fake:dialog", Kind: surface.KindWindow, App: "app", Title: "Options", PID: 7},
				Tree:    fake.Node(surface.RoleDialog, "Options", uitest.Button("Go ahead")), Source: surface.ChannelAX,
			})
		} else {
			apps.Remove("fake:dialog")
		}
		return surface.Outcome{Unverifiable: true}, nil
	}
	r := startCockpit(t, apps, 40, Options{Surface: id, Recipes: &recipe.Library{Folder: t.TempDir()}})
	r.Shows("Export")
	r.Until("the list", func() bool { return r.cockpit.surfaces.State().Ready })
	r.Press("R", "enter", "enter")
	r.Shows("Go ahead")
	r.Press("enter", "enter")
	r.Until("the way back", func() bool { return r.cockpit.viewer.Surface.ID == id && r.cockpit.viewer.View != nil })
	r.Press("R")
	r.Shows("2 steps")
}
