package apps

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// devicePoll is how often the kernel is asked whether a script would find anything new.
	devicePoll = time.Second
	// longestQuiet catches what leaves no trace on a device, such as a tab that the person renames.
	longestQuiet = time.Minute
	// longestBlind is the slowest poll of an app that does not name its terminals' devices.
	longestBlind = 15 * time.Second
)

var _ surface.ListFollower = (*adapter)(nil)

// FollowList implements surface.ListFollower. Each script starts a process and holds up the app, so one runs only when
// a terminal has printed something, or has come or gone.
func (a *adapter) FollowList(ctx context.Context, acted <-chan struct{}, report func([]surface.Surface)) error {
	poll := surface.Errorf(surface.ActionNotSupported, "%s has to be polled", a.host.Name)
	if a.host.Writer == nil {
		return poll
	}
	defer a.quiet.Store(nil)
	var last []surface.Surface
	var changed time.Time
	for ctx.Err() == nil {
		began := time.Now()
		devices := a.devices()
		readings, err := a.readAll(ctx)
		switch {
		case ctx.Err() != nil:
			return nil
		case surface.CodeOf(err) == surface.PermDenied:
			return err
		case err != nil:
			// List reports the failure, and leaves a frozen app alone for a while.
			return poll
		}
		surfaces := describeAll(readings)
		if changed.IsZero() || !reflect.DeepEqual(surfaces, last) {
			last = surfaces
			changed = began
			report(slices.Clone(surfaces))
		}
		a.noteQuiet(readings, surfaces)
		rest := min(reuseFactor*time.Since(began), longestReuse)
		a.awaitChange(ctx, acted, rest, restOf(readings, surfaces, time.Since(changed)), func() bool {
			return !slices.Equal(devices, a.devices()) || slices.ContainsFunc(readings, (*reading).hasChanged)
		})
	}
	return nil
}

// Followed implements surface.ListFollower. It has only the quiet terminals, as output can change a screen and leave its row alone.
func (a *adapter) Followed() ([]surface.Surface, bool) {
	if quiet := a.quiet.Load(); quiet != nil {
		return *quiet, true
	}
	return nil, false
}

func (a *adapter) noteQuiet(readings []*reading, surfaces []surface.Surface) {
	var quiet []surface.Surface
	for i, r := range readings {
		if r.leader != 0 && r.shows == "" && !r.frame.Active {
			quiet = append(quiet, surfaces[i])
		}
	}
	a.quiet.Store(&quiet)
}

// awaitChange waits at least for the shortest time, unless this process acts.
func (a *adapter) awaitChange(ctx context.Context, acted <-chan struct{}, shortest, longest time.Duration, hasChanged func() bool) {
	for began := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-acted:
			// An action often opens or closes a terminal, a moment later.
			wait.Sleep(ctx, devicePoll/5)
			return
		case <-time.After(wait.UntilBeat(devicePoll)):
		}
		if waited := time.Since(began); waited >= shortest && (waited >= longest || hasChanged()) {
			return
		}
	}
}

// restOf is how long a listing holds if no device changes.
func restOf(readings []*reading, surfaces []surface.Surface, unchanged time.Duration) time.Duration {
	rest := longestQuiet
	if len(readings) == 0 {
		// An app that is starting has its device before it lists the terminal.
		rest = min(rest, unchanged/4)
	}
	for i, r := range readings {
		switch {
		case r.shows != "" && (r.leader != 0 || r.terminal.InTmux):
		case r.frame.Active, r.leader == 0 && surfaces[i].Status == surface.StatusWorking:
			return 0
		case r.leader == 0:
			rest = min(rest, longestBlind, unchanged/4)
		}
	}
	return rest
}

// devices names every terminal device of the machine. A new tab adds one.
func (a *adapter) devices() []string {
	names, _ := filepath.Glob(a.devicePattern)
	return names
}

// hasChanged asks the kernel. The output of a terminal that shows tmux or Action never ends, and says nothing about its row.
func (r *reading) hasChanged() bool {
	if r.leader == 0 {
		return false
	}
	info, err := os.Stat(r.terminal.Device)
	first, _ := process.Find(r.leader)
	return err != nil || first.Foreground != r.foreground || r.shows == "" && !info.ModTime().Equal(r.written)
}
