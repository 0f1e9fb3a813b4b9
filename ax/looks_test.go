package ax_test

import (
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestATreeReadsAsTheWindowLooks(t *testing.T) {
	r := newRig(t).fixture("qt_scrambled")
	view := r.observe(surface.ObserveOptions{})
	var selectors []string
	for node := range view.Tree.All() {
		if node != view.Tree && node.IsTarget() && !node.Is(surface.StateHidden) {
			selectors = append(selectors, view.Selector(node))
		}
	}
	if got := strings.Join(selectors, ", "); got != "menu:File, textbox:Find:, button:Open[left], button:Open[right], button:Count words" {
		t.Fatal(got)
	}
	if r.node("textbox:To be replaced").Name != "Find:" {
		t.Error("the tooltip no longer names the field")
	}
	click := func(target string) error {
		_, err := r.engine.Act(t.Context(), engine.Request{Scope: r.scope, Target: target, Action: surface.Action{Verb: surface.Click}})
		return err
	}
	// Qt lists the right one first.
	if err := click("button:Open[1]"); surface.CodeOf(err) != surface.AmbiguousTarget {
		t.Fatal(err)
	}
	if err := click("button:[3]"); surface.CodeOf(err) != surface.AmbiguousTarget {
		t.Fatal(err)
	}
	if err := click("button:Open[left]"); err != nil {
		t.Fatal(err)
	}
	testrig.Until(t, "one click, on the left", func() bool { return testrig.Contents(r.log) == "left\n" })
}
