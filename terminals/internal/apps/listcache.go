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
	frozenReuse  = 15 * time.Second
	// deniedReuse is short, so that a permission shows soon after it is granted.
	deniedReuse = 2 * time.Second
)

// listCache caches the last listing.
type listCache struct {
	mu       sync.Mutex
	until    time.Time
	surfaces []surface.Surface
	err      error
	// epoch keeps a listing that began before an action from being remembered after it.
	epoch int
}

func (m *listCache) get(ctx context.Context, list func(context.Context) ([]surface.Surface, error)) ([]surface.Surface, error) {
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
	reuse := min(reuseFactor*time.Since(began), longestReuse)
	if code := surface.CodeOf(err); code == surface.PermDenied {
		reuse = deniedReuse
	} else if code == surface.AppUnresponsive {
		reuse = frozenReuse
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if ctx.Err() == nil && epoch == m.epoch {
		m.until = time.Now().Add(reuse)
		m.surfaces = surfaces
		m.err = err
	}
	return slices.Clone(surfaces), err
}

func (m *listCache) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.until = time.Time{}
	m.epoch++
}
