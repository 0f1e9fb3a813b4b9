package atspi

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/sys/wait"
)

// A button that is pressed without the pointer is drawn down for a fixed time, and only then clicks.
// Meanwhile it sends no event, and ignores another press. Qt's timers may be 5% late.
const (
	gtkButtonLag = 250 * time.Millisecond
	qtButtonLag  = 110 * time.Millisecond
)

func (s *tree) quirks() platform.Quirks {
	switch {
	case s.toolkit == gtk4:
		return platform.Quirks{ButtonLag: gtkButtonLag, MenusStay: true}
	case s.toolkit == gtk3 && s.hasDefaultButton:
		return platform.Quirks{ButtonLag: gtkButtonLag}
	case s.toolkit == swing:
		return platform.Quirks{MenusInside: true}
	case s.toolkit == qt:
		return platform.Quirks{ButtonLag: qtButtonLag}
	}
	return platform.Quirks{}
}

// lagOf returns how long after the app has answered an action its effect begins.
func (o *object) lagOf(ability platform.Ability) time.Duration {
	switch kit := o.tree.toolkit; {
	case kit == gtk4, kit == qt && o.role == rolePushButton, kit == gtk3 && ability == platform.Confirm:
		return o.tree.quirks().ButtonLag
	}
	return 0
}

// waitOutLag returns once a timer that the app's last call started has fired. A cancel does not
// shorten the wait, since the next action would then overtake this one.
func (a *app) waitOutLag(ctx context.Context, lag time.Duration) {
	if lag == 0 {
		return
	}
	// GTK 3 answers first, and starts the timer afterwards.
	_ = a.waitUntilCurrent(ctx)
	time.Sleep(lag)
	_ = a.waitUntilCurrent(ctx)
}

// waitUntilCurrent returns once the app has started on everything that was sent before.
// One turn of its main loop handles events in any order, so this takes two round trips.
func (a *app) waitUntilCurrent(ctx context.Context) error {
	for range 2 {
		if _, err := a.batch(readTimeout).ask(ctx, a.root(), "Accessible.GetRole"); err != nil {
			return err
		}
	}
	return nil
}

func (b *backend) Settle(ctx context.Context, root *platform.Element) bool {
	s := objectOf(root).tree
	frames, err := s.app.frames(ctx, s.app.batch(readTimeout))
	isNew := func(f frame) bool { return !f.isPopup() && !slices.Contains(s.frames, f.ref) }
	if err != nil || !slices.ContainsFunc(frames, isNew) {
		return false
	}
	if s.native == 0 {
		return true
	}
	// The new window takes the focus only once X11 lists it.
	isUnlisted := func(w window) bool { return w.native == nil && isNew(*w.frame) }
	wait.Within(ctx, time.Second, pollInterval, func() bool {
		natives, _ := b.screen.Windows(ctx)
		return !slices.ContainsFunc(join(s.app.pid, natives, frames), isUnlisted)
	})
	return true
}

// TryLock owns a name on the accessibility bus, which frees it however the process ends.
func (b *backend) TryLock(ctx context.Context, pid int) (func(), error) {
	const doNotQueue, granted uint32 = 4, 1
	desktop, err := b.connect(ctx)
	if err != nil {
		return nil, err
	}
	name := "io.github.action_tui.Lock.pid" + strconv.Itoa(pid)
	// If the request were abandoned and then granted, nobody would release the name.
	ctx = context.WithoutCancel(ctx)
	calls := &batch{owner: busDaemon.owner, bus: desktop.bus, timeout: dialTimeout}
	r, err := calls.ask(ctx, busDaemon, "org.freedesktop.DBus.RequestName", name, doNotQueue)
	unlock := func() { _, _ = calls.ask(ctx, busDaemon, "org.freedesktop.DBus.ReleaseName", name) }
	switch {
	case err != nil:
		unlock()
		return nil, busFailure(err)
	case calls.refusal != nil:
		// A sandbox's proxy lets nobody own a name.
		return func() {}, nil
	case at[uint32](r, 0) != granted:
		return nil, nil
	}
	return unlock, nil
}
