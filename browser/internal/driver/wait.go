package driver

import (
	"context"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
)

// CapWait shortens a wait to half of the time that ctx has left, so that there is time for what follows it.
func CapWait(ctx context.Context, duration time.Duration) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return min(duration, time.Until(deadline)/2)
	}
	return duration
}

// LoadPoll is how often a browser that sends no events is asked how far a page has loaded.
const LoadPoll = 50 * time.Millisecond

// LoadState is how far a document has loaded.
type LoadState int

// The states. A document that is Parsed still lacks some images or frames.
const (
	Loading LoadState = iota
	Parsed
	Loaded
)

// PollTab implements Driver.Tab for a browser that sends no events. With no time to settle, it never calls readState.
func PollTab(ctx context.Context, d Driver, id string, settle time.Duration, readState func() (LoadState, error)) (Tab, error) {
	loading := false
	for deadline := time.Now().Add(settle); time.Now().Before(deadline); {
		state, err := readState()
		if err != nil {
			return Tab{}, err
		}
		loading = state != Loaded
		if !loading || !wait.Sleep(ctx, LoadPoll) {
			break
		}
		if state == Parsed && time.Until(deadline) > LoadTimeout {
			deadline = time.Now().Add(LoadTimeout)
		}
	}
	tabs, err := d.Tabs(ctx)
	if err != nil {
		return Tab{}, err
	}
	for _, tab := range tabs {
		if tab.ID == id {
			tab.Loading = loading
			return tab, nil
		}
	}
	return Tab{}, NoSuchTab()
}
