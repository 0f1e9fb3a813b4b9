// Package apps is the adapter for terminals that an app hosts itself, without
// tmux. Each app's package says how its terminals are read and written.
package apps

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/action-tui/action/internal/desktop/forward"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals"
	"github.com/action-tui/action/terminals/internal/console"
	"github.com/action-tui/action/terminals/internal/screen"
)

// listTimeout ends a listing that waits on a frozen app.
const listTimeout = 5 * time.Second

// Host describes one app.
type Host struct {
	// Scheme starts the ids, and Name is what people call the app.
	Scheme, Name string
	// Running must cost next to nothing. It is nil for a host that is no one app.
	Running func() bool
	// Read returns all the terminals, or at least the one with this id when there is one.
	Read func(ctx context.Context, id string) ([]*Terminal, error)
	// Source is the channel that the text comes from.
	Source surface.Channel
	// Lag is how long the app answers from a cache of its text.
	Lag time.Duration
	// Writer delivers input by script. Without one, input takes the Desktop's keyboard.
	Writer  Writer
	Desktop surface.Desktop
	// Patterns are the user's own kinds of target, by name.
	Patterns map[string]*regexp.Regexp
	// Rules are the user's own rules for the status.
	Rules *terminals.Rules
}

// New returns the host's adapter. It does no I/O.
func New(host Host) surface.Adapter {
	a := &adapter{host: host, patterns: screen.PatternsOf(host.Patterns), devicePattern: devicePattern}
	a.Forwarder = forward.Forwarder{Inner: host.Desktop, Translate: a.atWindow}
	return a
}

type adapter struct {
	// Forwarder leads to the desktop's keyboard, for a host without a Writer.
	forward.Forwarder
	host     Host
	patterns []screen.Pattern
	listed   listCache
	onsets   console.Onsets
	// quiet is set while FollowList runs.
	quiet         atomic.Pointer[[]surface.Surface]
	devicePattern string
}

func (a *adapter) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: a.host.Scheme, Scheme: a.host.Scheme}
}

func (a *adapter) isClosed() bool { return a.host.Running != nil && !a.host.Running() }

func (a *adapter) List(ctx context.Context) ([]surface.Surface, error) {
	if a.isClosed() {
		a.listed.forget()
		return nil, nil
	}
	return a.listed.get(ctx, func(ctx context.Context) ([]surface.Surface, error) {
		readings, err := a.readAll(ctx)
		return describeAll(readings), err
	})
}

func describeAll(readings []*reading) []surface.Surface {
	surfaces := make([]surface.Surface, len(readings))
	for i, r := range readings {
		surfaces[i] = r.describe()
	}
	return surfaces
}

func (a *adapter) ObserveAll(ctx context.Context) ([]*surface.Observation, error) {
	readings, err := a.readAll(ctx)
	observations := make([]*surface.Observation, len(readings))
	for i, r := range readings {
		observations[i] = a.observationOf(r)
	}
	return observations, err
}

func (a *adapter) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	r, err := a.read(ctx, strings.TrimPrefix(s.ID, a.host.Scheme+":"))
	if err != nil {
		return nil, err
	}
	// An empty text or "no match" would be a wrong answer. The root alone still takes input.
	if unread := r.terminal.Unread; unread != nil && (options.All || options.Seek != nil && options.Seek.Role != surface.RoleTerminal) {
		return nil, unread
	}
	observation := a.observationOf(r)
	if options.Envelope {
		observation.Native = a.nativeSection(ctx, observation)
	}
	return observation, nil
}

func (a *adapter) readAll(ctx context.Context) ([]*reading, error) {
	if a.isClosed() {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	terminals, err := a.host.Read(ctx, "")
	if surface.CodeOf(err) == surface.SurfaceNotFound {
		return nil, nil
	}
	readings := make([]*reading, len(terminals))
	for i, t := range terminals {
		readings[i] = a.newReading(t)
	}
	return readings, err
}

func (a *adapter) read(ctx context.Context, id string) (*reading, error) {
	if id != "" {
		began := time.Now()
		terminals, err := a.host.Read(ctx, id)
		if err != nil {
			return nil, err
		}
		for _, t := range terminals {
			if t.ID == id {
				r := a.newReading(t)
				r.frame.At = began.Add(-a.host.Lag)
				return r, nil
			}
		}
	}
	return nil, surface.Errorf(surface.SurfaceNotFound, "there is no terminal %q", a.host.Scheme+":"+id).Suggest("`action-tui surfaces` lists them.")
}

func (a *adapter) Diagnose(ctx context.Context) []surface.Finding {
	if a.host.Running == nil {
		return nil
	}
	finding := surface.Finding{Name: a.host.Name, Health: surface.Absent, Detail: "not running"}
	if a.isClosed() {
		return []surface.Finding{finding}
	}
	readings, err := a.readAll(ctx)
	if err != nil {
		return []surface.Finding{surface.FindingOf(a.host.Name, err)}
	}
	read := 0
	for _, r := range readings {
		if unread := r.terminal.Unread; unread != nil {
			finding.Fix = unread.Suggestion
		} else {
			read++
		}
	}
	finding.Health = surface.Healthy
	finding.Detail = fmt.Sprintf("terminals listed: %d; read: %d", len(readings), read)
	return []surface.Finding{finding}
}
