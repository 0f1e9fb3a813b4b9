package engine_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// paged shows a window of two rows unasked, and counts the costly reads.
type paged struct {
	*fake.Adapter
	top, searches, wholeReads int
}

func (p *paged) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	observation, err := p.Adapter.Observe(ctx, s, options)
	if err != nil || options.All {
		p.wholeReads++
		return observation, err
	}
	seek := options.Seek
	if seek != nil {
		p.searches++
	}
	inView := slices.Clone(observation.Tree.Children[p.top : p.top+2])
	observation.Partial = "some rows"
	observation.Tree.Children = slices.DeleteFunc(observation.Tree.Children, func(row *node) bool {
		name, day := row.Children[0].Name, row.Children[1].Name
		return !slices.Contains(inView, row) && (seek == nil || !slices.ContainsFunc([]string{name, day, name + " " + day}, seek.Name))
	})
	return observation, nil
}

func TestRowsOfAHugeTableAreReachedWithoutReadingItAll(t *testing.T) {
	clickable := func(node *node, handle string) *node {
		node.Actions, node.Handle = []surface.Verb{surface.Click}, handle
		return node
	}
	var rows []*node
	for i := range 9 {
		name := fmt.Sprint("File-", i)
		rows = append(rows, clickable(n("row", "", n("cell", name), clickable(n("cell", "Today"), fmt.Sprint("day", i))), fmt.Sprint("row", i)))
	}
	app := &paged{Adapter: fake.New()}
	r := &rig{Engine: engineOf(t, app), app: app.Adapter, on: engine.Scope{Surface: app.Window("App", rows...)}}
	refs := r.refs(t)
	clicks := func(targets map[string]string) {
		t.Helper()
		for target, want := range targets {
			if got := r.click(target); got != want {
				t.Errorf("%s reached %s, want %s", target, got, want)
			}
		}
	}
	if clicks(map[string]string{refs["row1"]: "row1", refs["day0"]: "day0"}); app.searches+app.wholeReads > 0 {
		t.Errorf("refs in view cost %d searches and %d whole reads", app.searches, app.wholeReads)
	}
	clicks(map[string]string{
		"row:*file-7*": "row7", "row:File-6 Today > Today": "day6", "row:*today[5]": "row4", "row:*Today": "AMBIGUOUS_TARGET",
	})
	if app.wholeReads > 0 {
		t.Errorf("named rows cost %d whole reads", app.wholeReads)
	}
	app.top = 5
	clicks(map[string]string{refs["row1"]: "row1", refs["day0"]: "day0", "row:[9]": "row8"})
}
