package cockpit

import (
	"testing"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func sheetOf(rows ...[]string) *surface.Node {
	sheet := fake.Node("table", "Sheet")
	for y, values := range rows {
		row := fake.Node(surface.RoleRow, "")
		for x, value := range values {
			place := surface.Cell{Row: y, Column: x}
			row.Children = append(row.Children, &surface.Node{
				Role: surface.RoleCell, Name: place.String(), Cell: &place, Value: value, Actions: []surface.Verb{surface.Fill},
			})
		}
		sheet.Children = append(sheet.Children, row)
	}
	return sheet
}

func TestASheetIsAGridWhoseCellsAreEdited(t *testing.T) {
	t.Parallel()
	apps := fake.New()
	apps.Window("Fruit", sheetOf([]string{"pears", "4711"}, []string{"apples", "12"}))
	r := startCockpit(t, apps, 40, Options{})
	r.Shows("Fruit")
	r.Press("enter")
	r.Shows("2│apples", "4711")
	r.Press("j", "l", "i", "enter", "i", "3", "enter")
	if step := r.Receives(apps, 1)[0]; step.Target.Name != "B2" || step.Action.Text != "123" {
		t.Fatalf("%s got %q", step.Target.Name, step.Action.Text)
	}
	r.Press("ctrl+l", "a", "2", "enter")
	r.Shows("A2 apples")
	r.Press("T")
	r.Shows("table")
}

func TestAnEditIsKeptAndNotWrittenOverAChangeInTheApp(t *testing.T) {
	t.Parallel()
	apps := fake.New()
	notes := fake.With(fake.Node(surface.RoleTextbox, "Notes"), surface.StateMultiline)
	notes.Value = "one"
	id := apps.Window("Pad", notes)
	r := startCockpit(t, apps, 80, Options{})
	r.Shows("Pad")
	r.Press("enter", "i", "ctrl+j", "2")
	r.Shows("$EDITOR")
	apps.Edit(id, func(o *surface.Observation) { o.Tree.Children[0].Value = "theirs" })
	r.Press("enter")
	r.Shows("nothing was written")
	r.Until("the app's text", func() bool { return r.cockpit.viewer.Selected.Value == "theirs" })
	if steps := apps.Received(); len(steps) > 0 {
		t.Fatalf("the app got %q", steps[0].Action.Text)
	}
	r.Press("ctrl+r")
	if text := r.Receives(apps, 1)[0].Action.Text; text != "one\n2" {
		t.Fatalf("the app got %q", text)
	}
	r.Lacks("$EDITOR")
}
