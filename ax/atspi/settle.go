package atspi

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
)

// A button that is not pressed by the pointer shows as down for a fixed time, and only then clicks.
// It says nothing meanwhile, and ignores another press. Qt's timers may be 5% late.
const (
	gtkButtonLag = 250 * time.Millisecond
	qtButtonLag  = 110 * time.Millisecond
)

func (s *scene) habits() platform.Habits {
	switch {
	case s.toolkit == gtk4:
		return platform.Habits{ButtonLag: gtkButtonLag, MenusStay: true}
	case s.toolkit == gtk3 && s.hasDefaultButton:
		return platform.Habits{ButtonLag: gtkButtonLag}
	case s.toolkit == qt:
		return platform.Habits{ButtonLag: qtButtonLag}
	}
	return platform.Habits{}
}

// lagOf returns how long after the app has answered an action its effect begins.
func (o *object) lagOf(ability platform.Ability) time.Duration {
	switch kit := o.scene.toolkit; {
	case kit == gtk4, kit == qt && o.role == rolePushButton, kit == gtk3 && ability == platform.Confirm:
		return o.scene.habits().ButtonLag
	}
	return 0
}

// outwait returns once a timer that the app's last call started has fired. A cancel does not
// shorten the wait, since the next action would then overtake this one.
func (a *app) outwait(ctx context.Context, lag time.Duration) {
	if lag == 0 {
		return
	}
	// GTK 3 answers first, and starts the timer afterwards.
	_ = a.catchUp(ctx)
	time.Sleep(lag)
	_ = a.catchUp(ctx)
}

// catchUp returns once the app has begun whatever was due. One turn of its
// main loop takes things in any order, so that needs a second question.
func (a *app) catchUp(ctx context.Context) error {
	for range 2 {
		if _, err := a.batch(readPatience).ask(ctx, a.root(), "Accessible.GetRole"); err != nil {
			return err
		}
	}
	return nil
}

func (b *backend) Settle(ctx context.Context, root *platform.Element) bool {
	s := objectOf(root).scene
	frames, err := s.app.frames(ctx, s.app.batch(readPatience))
	isNew := func(f frame) bool { return !f.isPopup() && !slices.Contains(s.frames, f.ref) }
	if err != nil || !slices.ContainsFunc(frames, isNew) {
		return false
	}
	const mapWait = time.Second
	isUnlisted := func(w window) bool { return w.native == nil && isNew(*w.frame) }
	for deadline := time.Now().Add(mapWait); s.native != 0 && time.Now().Before(deadline); {
		natives, _ := b.screen.Windows(ctx)
		if !slices.ContainsFunc(join(s.app.pid, natives, frames), isUnlisted) || !pause(ctx) {
			break
		}
	}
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
	// An answer that nobody awaited would leave the name taken.
	ctx = context.WithoutCancel(ctx)
	calls := &batch{owner: busDaemon.owner, bus: desktop.bus, patience: dialPatience}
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
