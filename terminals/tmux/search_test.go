package tmux_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
)

func TestASearchReadsEachPaneOnceAndDisturbsNone(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		want := []string{"tmux:" + r.Showing("a needle"), "tmux:" + r.Showing("another needle")}
		// The second session shows the same windows, under a name that reads as commands.
		r.Run("new-session", "-d", "-t", r.Format(strings.TrimPrefix(want[0], "tmux:"), "#{session_name}"), "-s", "x ; kill-server")
		found, err := r.engine.Find(r.context(), engine.Scope{}, "needle", 0)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, candidate := range found.Candidates {
			if candidate.Role == "text" {
				got = append(got, candidate.Surface)
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("it found %v, want %v", got, want)
		}
		if modes := strings.TrimSpace(r.Run("list-panes", "-a", "-F", "#{pane_mode}")); modes != "" {
			t.Errorf("panes were left in %q", modes)
		}
	})
}
