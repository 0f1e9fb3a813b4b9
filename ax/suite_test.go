package ax_test

import (
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestEachBackendControlsWorkInTheBackground(t *testing.T) {
	onEachBackend(t, 3, func(_ *testing.T, r *rig) {
		user := r.subject.userIsTyping()
		r.delivers(do(surface.Click, "group:Staging > Delete"), "click Delete")
		r.verifies(do(surface.Fill, "Release", "v1 ünï 🚀"), "Release=v1 ünï 🚀")
		r.verifies(do(surface.Type, "Release", "-é"), "Release=v1 ünï 🚀-é")
		r.verifies(submit("Filter", "$(x) %s"), "Filter=$(x) %s", "submit Filter")
		r.delivers(press("Filter", "enter"), "submit Filter")
		r.verifies(do(surface.Type, "Notes", "one\ntwo"), `Notes='one\ntwo'`)
		r.refuses(surface.ActionNotSupported, submit("Notes", "Enter needs the keyboard"))
		r.verifies(do(surface.Check, "Notify"), "Notify=True")
		r.verifies(do(surface.Check, "Notify"))
		r.verifies(do(surface.Uncheck, "Notify"), "Notify=False")
		r.verifies(do(surface.Check, "Large"), "Small=False", "Large=True")
		r.verifies(do(surface.Select, "Region", "africa"), "Region=Africa")
		r.verifies(do(surface.Fill, "Volume", "42"), "Volume=42")
		r.verifies(do(surface.Fill, "Copies", " 3.0"), "Copies=3")
		r.verifies(do(surface.Select, "tablist:", "Advanced"), "page=1")
		r.delivers(do(surface.Click, "Reset"), "click Reset")
		r.verifies(do(surface.Select, "Fruit", "Pear"), "fruit=Pear")
		r.verifies(do(surface.Select, "Jobs", "job-1"), "selected job-1")
		if r.standIn == nil {
			// GTK adds to the selection before it drops the rest.
			r.expected += "selected job-1 job-2\n"
		}
		r.verifies(do(surface.Click, "job-2"), "selected job-2")
		r.delivers(press("job-0", "enter"), "open job-0")
		r.delivers(press("src", "right"), "expanded")
		r.node("Folders > cell:main.go")
		r.delivers(do(surface.Click, "Export"), "menu Export")
		if r.standIn == nil {
			r.verifies(do(surface.Check, "menu:File > Autosave"), "Autosave=True")
		} else {
			// AppKit shows that an item toggles only while it is ticked.
			r.delivers(do(surface.Click, "Autosave"), "Autosave=True")
		}
		r.verifies(do(surface.Check, "menu:File > Autosave"))
		r.delivers(do(surface.Fill, "Token", "new-secret"), "Token=new-secret")
		r.keepsSecrets()
		user.Undisturbed()
	})
}

func TestEachBackendRefusalsDeliverNothing(t *testing.T) {
	onEachBackend(t, 3, func(t *testing.T, r *rig) {
		user := r.subject.userIsTyping()
		r.blocks("enabled", do(surface.Click, "Ship"))
		r.blocks("enabled", do(surface.Fill, "Locked", "x"))
		r.blocks("enabled", do(surface.Click, "Publish"))
		r.blocks("editable", do(surface.Fill, "Serial", "x"))
		if r.standIn == nil {
			// AppKit has no elements for a hidden page, and a real checkbox in a row.
			r.blocks("visible", do(surface.Click, "Reset"))
			r.refuses(surface.ActionNotSupported, do(surface.Check, "row:*job-0* > Done"))
		}
		for _, number := range []string{"101", "-1", "loud", "NaN", ""} {
			r.refuses(surface.InvalidArgs, do(surface.Fill, "Volume", number))
		}
		r.refuses(surface.InvalidArgs, do(surface.Fill, "Release", "a\x00b"))
		r.refuses(surface.InvalidArgs, do(surface.Type, "Release", "\xff"))
		r.refuses(surface.ActionNotSupported, press("Release", "f5"))
		r.refuses(surface.ActionNotSupported, do(surface.Uncheck, "Small"))
		r.refuses(surface.PolicyDenied, do(surface.Click, "menu:File"))
		r.refuses(surface.PolicyDenied, do(surface.Click, "Region"))
		r.refuses(surface.PolicyDenied, do(surface.Focus, ""))
		r.delivers(do(surface.Click, "Delete"), "click Delete")
		user.Undisturbed()

		goThere := do(surface.Focus, "")
		goThere.Allow = []surface.Risk{surface.RiskFocus}
		r.verifies(goThere)
		if !r.subject.hasFocus() {
			t.Fatal("the focus is elsewhere")
		}
	})
}

func TestEachBackendViewsScroll(t *testing.T) {
	onEachBackend(t, 40, func(_ *testing.T, r *rig) {
		r.delivers(do(surface.Click, "Step 20"), "click Step 20")
		r.scrollsToTheEnd("Steps", "Step 0", "Step 29", "scroll steps")
		r.scrollsToTheEnd("Jobs", "job-0", "job-39", "scroll jobs")
	})
}

func TestEachBackendAModalDialogStaysDrivable(t *testing.T) {
	onEachBackend(t, 3, func(_ *testing.T, r *rig) { r.answersDialog() })
}

func TestEachBackendAnActionWithNoReplyIsUncertain(t *testing.T) {
	onEachBackend(t, 3, func(t *testing.T, r *rig) {
		request := do(surface.Fill, "Trap", "x")
		request.Scope = r.scope
		if _, err := r.engine.Act(t.Context(), request); err == nil || surface.AsError(err).Delivery != surface.Uncertain {
			t.Fatalf("got %+v", err)
		}
		r.logged("hanging")
	})
}

func TestEachBackendHugeTablesArePaged(t *testing.T) {
	onEachBackend(t, 600, func(t *testing.T, r *rig) {
		rows := func(options surface.ObserveOptions) (int, string) {
			view := r.observe(options)
			found, _ := view.Match("Jobs > row:")
			return len(found), view.Partial
		}
		if count, partial := rows(surface.ObserveOptions{}); count != 100 || partial != `table "Jobs" shows 100 of its 600 rows` {
			t.Fatalf("a plain look has %d rows: %q", count, partial)
		}
		seek := &surface.Seek{Name: func(name string) bool { return name == "job-560" }}
		if count, _ := rows(surface.ObserveOptions{Seek: seek}); count != 101 {
			t.Fatalf("seeking one row gave %d", count)
		}
		if count, partial := rows(surface.ObserveOptions{All: true}); count != 600 || partial != "" {
			t.Fatalf("all is %d rows: %q", count, partial)
		}
		r.verifies(do(surface.Click, "job-512"), "selected job-512")
		r.delivers(press("row:job-530 *", "enter"), "open job-530")
		r.delivers(press("job-599", "enter"), "open job-599")
		r.verifies(scroll("job-300", surface.IntoView), "scroll jobs")
		// The page follows the view.
		if r.node("job-300").Is(surface.StateOffscreen) {
			t.Fatal("job-300 is out of view")
		}
	})
}

func TestEachBackendEventsSignalChanges(t *testing.T) {
	onEachBackend(t, 3, func(t *testing.T, r *rig) {
		r.subject.userIsTyping()
		signals, err := r.adapter.Watch(t.Context(), surface.Surface{ID: r.scope.Surface})
		if err != nil {
			t.Fatal(err)
		}
		signalled := func(within time.Duration) bool {
			select {
			case <-signals:
				return true
			case <-time.After(within):
				return false
			}
		}
		// Reading must not cause events, or a watcher would never rest.
		testrig.Until(t, "a quiet read", func() bool { r.node("Idle"); return !signalled(300 * time.Millisecond) })
		r.subject.deploy()
		if !signalled(testrig.Timeout) {
			t.Fatal("a changed label sent no signal")
		}
		r.node("Deployed")
		for signalled(briefly) {
		}
		r.subject.quit()
		if !signalled(testrig.Timeout) {
			t.Fatal("the app's exit sent no signal")
		}
	})
}

func TestEachBackendMinimizedWindowsStayDrivable(t *testing.T) {
	onEachBackend(t, 3, func(_ *testing.T, r *rig) {
		user := r.subject.userIsTyping()
		r.subject.minimize()
		r.aim(func(s surface.Surface) bool { return s.Is(surface.Minimized) })
		r.delivers(do(surface.Click, "Delete"), "click Delete")
		user.Undisturbed()
	})
}

func TestEachBackendAStoppedAppHoldsNothingUp(t *testing.T) {
	onEachBackend(t, 3, func(t *testing.T, r *rig) { r.outlastsAFrozenApp(t, true) })
}

func TestEachBackendAHungAppHoldsNothingUp(t *testing.T) {
	onEachBackend(t, 3, func(t *testing.T, r *rig) { r.outlastsAFrozenApp(t, false) })
}

func (r *rig) outlastsAFrozenApp(t *testing.T, stopped bool) {
	before := r.aim(titled("Fixture"))
	answered := r.subject.startOther()
	r.node("Delete")
	r.frozen = true
	r.subject.freeze(stopped)
	r.refuses(surface.AppUnresponsive, do(surface.Click, "Delete"))

	// A process that has never seen the app well.
	r.subject.reconnect()
	r.refuses(surface.AppUnresponsive, do(surface.Click, "Delete"))
	now := r.listed(func(s surface.Surface) bool { return s.PID == before.PID })
	if now.ID != before.ID || now.Title != before.Title || now.App != before.App || now.Problem == "" {
		t.Fatalf("listed as %+v, and before as %+v", now, before)
	}
	r.aim(titled("Other"))
	r.delivers(do(surface.Click, "OK"))
	testrig.Until(t, "the other app's answer", answered)

	if stopped {
		r.subject.resume()
		r.aim(titled("Fixture"))
		r.delivers(do(surface.Click, "Apply"), "click Apply")
	}
}
