package engine_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// channel is a fake adapter with a scheme of its own, which takes its time to list.
type channel struct {
	*fake.Adapter
	scheme string
	delay  time.Duration
}

func (c channel) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: c.scheme, Scheme: c.scheme}
}

func (c channel) List(ctx context.Context) ([]surface.Surface, error) {
	if !wait.Sleep(ctx, c.delay) {
		return nil, ctx.Err()
	}
	return c.Adapter.List(ctx)
}

func TestANameNeitherWaitsInVainNorGuesses(t *testing.T) {
	for _, c := range []struct {
		name        string
		delay, took time.Duration
		want        string
	}{
		{"%1", time.Hour, 0, "tmux:%1"},
		{"work:1.0", time.Hour, 0, "tmux:%1"},
		{"API", time.Hour, 0, "tmux:%1"},
		{"api", 0, 0, "tmux:%1"},
		{"logs", time.Second, time.Second, "tmux:%2"},
		{"build", time.Second, time.Second, "AMBIGUOUS_TARGET"},
		{"build", time.Hour, 2 * time.Second, "slow did not answer in time, and may have another match (TIMEOUT) If that is the one, use -s tmux:%1"},
	} {
		synctest.Test(t, func(t *testing.T) {
			panes := channel{fake.New(), "tmux", 0}
			slow := channel{fake.New(), "slow", c.delay}
			put := func(in channel, s surface.Surface) { in.Put(surface.Observation{Surface: s, Tree: n("terminal", "")}) }
			put(panes, surface.Surface{ID: "tmux:%1", Place: "work:1.0", Name: "api", Title: "build"})
			put(panes, surface.Surface{ID: "tmux:%2", Place: "work:2.0", Title: "logs"})
			put(slow, surface.Surface{ID: "slow:1", Title: "build"})
			put(slow, surface.Surface{ID: "slow:2", Title: "api"})
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
			defer cancel()
			began := time.Now()
			var got string
			view, err := engineOf(t, slow, panes).Open(ctx, engine.Scope{Surface: c.name}, surface.ObserveOptions{})
			if err == nil {
				got = view.Surface.ID
			} else {
				got = err.Error() + " " + surface.AsError(err).Suggestion
			}
			if took := time.Since(began); !strings.Contains(got, c.want) || took != c.took {
				t.Errorf("-s %s gave %q after %v, want %q after %v", c.name, got, took, c.want, c.took)
			}
		})
	}
}
