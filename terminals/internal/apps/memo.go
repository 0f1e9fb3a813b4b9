package apps

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	// A listing is reused for this many times what it cost, which keeps a
	// cockpit that asks every second to a twentieth of a core.
	reuseFactor  = 20
	longestReuse = 5 * time.Second
	// failureRest keeps Action from pestering an app that is frozen, or that
	// macOS has not allowed it to script.
	failureRest = 15 * time.Second
)

// memo remembers the last listing.
type memo struct {
	mu       sync.Mutex
	until    time.Time
	surfaces []surface.Surface
	err      error
	// epoch keeps a listing that began before an action from being remembered after it.
	epoch int
}

func (m *memo) get(ctx context.Context, list func(context.Context) ([]surface.Surface, error)) ([]surface.Surface, error) {
	m.mu.Lock()
	began := time.Now()
	epoch := m.epoch
	surfaces := m.surfaces
	err := m.err
	fresh := began.Before(m.until)
	m.mu.Unlock()
	if fresh {
		return slices.Clone(surfaces), err
	}
	surfaces, err = list(ctx)
	rest := min(reuseFactor*time.Since(began), longestReuse)
	if code := surface.CodeOf(err); code == surface.PermDenied || code == surface.AppUnresponsive {
		rest = failureRest
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if ctx.Err() == nil && epoch == m.epoch {
		m.until = time.Now().Add(rest)
		m.surfaces = surfaces
		m.err = err
	}
	return slices.Clone(surfaces), err
}

func (m *memo) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.until = time.Time{}
	m.epoch++
}
