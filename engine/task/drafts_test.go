package task_test

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/internal/pack/taskfile"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestUnsentTextDoesNotFinishATask(t *testing.T) {
	const comment = "Ship **it** on Friday at noon"
	text := func(name string) *surface.Node { return fake.Node(surface.RoleText, name) }
	posted := fake.Node("listitem", "", text(comment))
	for name, c := range map[string]struct {
		verify string
		// echo is what filling adds. steps counts the fill, the tick and the click that the task should take.
		echo    *surface.Node
		empties bool
		steps   int
	}{
		"a field":               {verify: `"text": "on Friday"`, steps: 3},
		"a field that empties":  {verify: `"text": "on Friday"`, echo: posted, empties: true, steps: 3},
		"a preview":             {verify: `"text": "on Friday"`, echo: text("Preview: Ship it on Friday at noon"), steps: 3},
		"a part of a preview":   {verify: `"text": "on Friday"`, echo: text("on Friday at noon"), steps: 3},
		"a preview cut short":   {verify: `"text": "on Friday"`, echo: text("You: Ship it on Friday at n…"), steps: 3},
		"an offer to create it": {verify: `"text": "on Friday"`, echo: fake.Node("listitem", "", text("Create "+comment)), steps: 3},
		"a container":           {verify: `"element": "listitem:*Friday*"`, echo: fake.Node("group", "", posted), steps: 3},
		"a counter":             {verify: `"text": "51 left"`, echo: text("51 left"), steps: 3},
		"a field's value":       {verify: `"element": "textbox:Comment", "value": "` + comment + `"`, steps: 1},
		"a reaction":            {verify: `"text": "Saved"`, echo: text("Saved"), steps: 1},
		"what a search finds":   {verify: `"text": "noon, by Mira"`, echo: fake.Node("listitem", "", text(comment+", by Mira")), steps: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			form := func(value string, more ...*surface.Node) []*surface.Node {
				controls := []*surface.Node{holding(value, fake.Node("textbox", "Comment")), fake.Node("checkbox", "Notify"), fake.Node("button", "Post"), text("80 left")}
				return slices.DeleteFunc(append(controls, more...), func(node *surface.Node) bool { return node == nil })
			}
			s := newSample(t, form("")...)
			s.OnAct = func(step surface.Step) (surface.Outcome, error) {
				switch {
				case step.Target.Name != "Post":
					s.Adapter.Window("Trip", form(comment, c.echo)...)
				case c.empties:
					s.Adapter.Window("Trip", form("", posted)...)
				default:
					s.Adapter.Window("Trip", form(comment, c.echo, fake.Node("list", "Comments", fake.Node("listitem", "", text(comment)), text("51 left")))...)
				}
				return surface.Outcome{Unverifiable: true}, nil
			}
			file, err := taskfile.Read(testrig.Write(t, filepath.Join(t.TempDir(), "task.json"), `{"version": 1, "goal": "Post", "window": {"title": "Trip"},
				"values": {"comment": "`+comment+`"}, "authorize": {"click": ["Notify", "Post"]}, "verify": {`+c.verify+`}}`))
			if err != nil {
				t.Fatal(err)
			}
			file.Choose = func(_ context.Context, offer task.Offer) (int, error) {
				next := []string{"Comment", "Notify", "Post", ""}[len(offer.Steps)]
				return slices.IndexFunc(offer.Choices, func(choice task.Choice) bool { return choice.Label == next }), nil
			}
			if result, err := task.Run(t.Context(), s.host, file.Task); err != nil || len(s.Received()) != c.steps {
				t.Errorf("%v after %+v", err, result.Steps)
			}
		})
	}
}
