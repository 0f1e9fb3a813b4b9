package picker

import (
	"errors"
	"testing"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

func pick(t *testing.T, apps surface.Adapter, query string, keys ...string) *Picker {
	p := New(Options{Engine: uitest.NewEngine(t, apps), Query: query})
	r := uitest.Start(t, p, 80)
	r.Press(keys...)
	r.Until("the picker end", func() bool { return r.Done })
	return p
}

func TestThePickerWaitsForItsListBeforeItChooses(t *testing.T) {
	p := pick(t, uitest.Deploys(), "del", "ete", "down", "enter", "x", "up", "enter")
	if p.err != nil || p.chosen.Candidate().Selector != "group:Production > button:Delete" {
		t.Fatalf("it chose %+v: %v", p.chosen.Node, p.err)
	}
}

func TestThePickerEndsWithoutAChoice(t *testing.T) {
	for key, want := range map[string]error{"enter": ErrNoMatch, "escape": ErrCancelled, "ctrl+c": ErrCancelled} {
		if p := pick(t, uitest.Deploys(), "zzz", key); !errors.Is(p.err, want) {
			t.Errorf("%s gave %v, want %v", key, p.err, want)
		}
	}
}

func TestThePickerPutsWhatIsInSightAndNewestFirst(t *testing.T) {
	t.Parallel()
	apps := uitest.Panes(uitest.Pane("a:0", "https://example.com/x"), uitest.Visible(uitest.Pane("b:0", "https://example.com/older", "https://example.com/newer")))
	for _, query := range []string{"", "example"} {
		p := New(Options{Engine: uitest.NewEngine(t, apps), Query: query})
		r := uitest.Start(t, p, 80)
		r.Shows("example.com/x", "example.com/newer")
		r.Press("enter")
		r.Until("the picker's end", func() bool { return r.Done })
		if p.chosen.Node.Name != "https://example.com/newer" {
			t.Errorf("%q chose %s", query, p.chosen.Node.Name)
		}
	}
}
