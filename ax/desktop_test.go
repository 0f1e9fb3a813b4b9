package ax_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestAFrozenAppHoldsNothingUp(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"stopped": syscall.SIGSTOP, "hanging": syscall.SIGUSR2} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).fixture("gtk3")
			before := r.aim(titled("Fixture"))
			other := r.Spawn("zenity", "--entry", "--title=Other")
			r.node("Delete")
			r.frozen = true
			if r.app.Signal(signal); signal == syscall.SIGUSR2 {
				r.logged("hanging")
			}
			r.refuses(surface.AppUnresponsive, do(surface.Click, "Delete"))

			// A process that has never seen the app well.
			r.connect(r.Env)
			r.refuses(surface.AppUnresponsive, do(surface.Click, "Delete"))
			now := r.listed(func(s surface.Surface) bool { return s.PID == r.app.PID })
			if now.ID != before.ID || now.Title != before.Title || now.App != before.App || now.Problem == "" {
				t.Fatalf("listed as %+v, and before as %+v", now, before)
			}
			r.aim(titled("Other"))
			r.delivers(do(surface.Click, "OK"))
			testrig.Until(t, "the other app's exit", other.Exited)

			if signal == syscall.SIGSTOP {
				r.app.Signal(syscall.SIGCONT)
				r.aim(titled("Fixture"))
				r.delivers(do(surface.Click, "Apply"), "click Apply")
			}
		})
	}
}

func TestAnActionWithNoReplyIsUncertain(t *testing.T) {
	r := newRig(t).fixture("gtk3")
	request := do(surface.Fill, "Trap", "x")
	request.Scope = r.scope
	if _, err := r.engine.Act(t.Context(), request); err == nil || surface.AsError(err).Delivery != surface.Uncertain {
		t.Fatalf("got %+v", err)
	}
	r.logged("hanging")
}

func TestHugeTablesArePaged(t *testing.T) {
	r := newRig(t).fixture("gtk3", "1500")
	rows := func(options surface.ObserveOptions) (int, string) {
		view := r.observe(options)
		found, _ := view.Match("Jobs > row:")
		return len(found), view.Partial
	}
	if count, partial := rows(surface.ObserveOptions{}); count != 100 || partial != `table "Jobs" shows 100 of its 1500 rows` {
		t.Fatalf("a plain look has %d rows: %q", count, partial)
	}
	seek := &surface.Seek{Name: func(name string) bool { return name == "job-1400" }}
	if count, _ := rows(surface.ObserveOptions{Seek: seek}); count != 101 {
		t.Fatalf("seeking one row gave %d", count)
	}
	if count, partial := rows(surface.ObserveOptions{All: true}); count != 1500 || partial != "" {
		t.Fatalf("all is %d rows: %q", count, partial)
	}
	r.verifies(do(surface.Click, "job-1234"), "selected job-1234")
	r.delivers(press("row:job-1300 *", "enter"), "open job-1300")
	r.delivers(press("job-1499", "enter"), "open job-1499")
	r.verifies(scroll("job-900", surface.IntoView), "scroll jobs")
	// The page follows the view.
	if r.node("job-900").Is(surface.StateOffscreen) {
		t.Fatal("job-900 is out of view")
	}
}

func TestEventsSignalChanges(t *testing.T) {
	r := newRig(t).fixture("gtk3")
	r.UserIsTyping()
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
	r.app.Signal(syscall.SIGUSR1)
	if !signalled(testrig.Patience) {
		t.Fatal("a changed label sent no signal")
	}
	r.node("Deployed")
	for signalled(briefly) {
	}
	r.app.End()
	if !signalled(testrig.Patience) {
		t.Fatal("the app's exit sent no signal")
	}
}

func TestRefsDieWithTheProcessAndTheBusComesBack(t *testing.T) {
	r := newRig(t).fixture("gtk3")
	view := r.observe(surface.ObserveOptions{})
	nodes, _ := view.Match("Delete")
	old := do(surface.Click, "")
	old.Pin = view.Pin(nodes[0])
	r.app.End()
	r.Bus.End()
	testrig.Until(t, "the bus gone", func() bool { _, err := r.adapter.List(t.Context()); return err != nil })

	r.StartBus()
	r.fixture("gtk3")
	r.delivers(do(surface.Click, "Delete"), "click Delete")
	r.scope.Surface = ""
	r.refuses(surface.StaleRef, old)
}

func TestTwinWindowsKeepTheirOwnTrees(t *testing.T) {
	r := newRig(t)
	r.Spawn(r.Python("import gi"), r.fixturePath("twins.py"), r.log)
	var twins []surface.Surface
	testrig.Until(t, "three windows", func() bool {
		twins, _ = r.adapter.List(t.Context())
		return len(twins) == 3 && !slices.ContainsFunc(twins, func(s surface.Surface) bool {
			return len(s.Conditions) > 0 || s.Problem != "" || strings.Contains(s.ID, "-")
		})
	})
	for _, twin := range twins {
		r.scope.Surface = twin.ID
		r.delivers(do(surface.Click, "Which"), "click in "+twin.ID)
	}
}

func TestMinimizedWindowsStayDrivable(t *testing.T) {
	r := newRig(t).fixture("gtk3")
	user := r.UserIsTyping()
	r.Run("xdotool", "windowminimize", "--sync", r.Window("Fixture"))
	r.aim(func(s surface.Surface) bool { return slices.Contains(s.Conditions, "minimized") })
	r.delivers(do(surface.Click, "Delete"), "click Delete")
	user.Undisturbed()
}

func TestWithoutX11TreesAndActionsStillWork(t *testing.T) {
	r := newRig(t).fixture("gtk3")
	r.connect(append(slices.Clone(r.Env), "DISPLAY=", "WAYLAND_DISPLAY=wayland-0"))
	r.scope.Surface = r.listed(titled("Fixture")).ID
	r.delivers(do(surface.Click, "Delete"), "click Delete")
	if native := r.observe(surface.ObserveOptions{}).Native; native.Available() || native.Reason == "" {
		t.Fatalf("native is %+v", native)
	}
	r.refuses(surface.ActionNotSupported, do(surface.Focus, ""))
}

func TestAnAppWithAccessibilityOffSaysSo(t *testing.T) {
	r := newRig(t)
	zenity := r.Command("zenity", "--info", "--title=Mute")
	zenity.Env = append(zenity.Env, "NO_AT_BRIDGE=1", "GTK_A11Y=none")
	r.Start(zenity)
	s := r.listed(titled("Mute"))
	r.scope.Surface = s.ID
	if view := r.observe(surface.ObserveOptions{}); view.AX.Available() || !strings.Contains(view.AX.Reason, "no accessibility tree") {
		t.Fatalf("ax is %+v", view.AX)
	}
	ctx, cancel := context.WithTimeout(t.Context(), testrig.Patience)
	defer cancel()
	if _, err := r.engine.Read(ctx, r.scope, "OK"); err == nil || !strings.Contains(err.Error(), "no accessibility tree") {
		t.Fatalf("a query gave %v", err)
	}
	report := fmt.Sprint(r.adapter.Diagnose(t.Context()))
	for _, want := range []string{"display ok", "accessibility ok", "none from zenity", "NO_AT_BRIDGE"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q: %s", want, report)
		}
	}
}

func TestNoDesktopIsExplained(t *testing.T) {
	missing := testrig.Dir(t) + "/missing"
	for health, env := range map[surface.Health][]string{
		surface.Absent: {},
		surface.Broken: {"DISPLAY=" + missing + ":0", "DBUS_SESSION_BUS_ADDRESS=unix:path=" + missing},
	} {
		adapter := ax.New(atspi.New(atspi.Options{Env: env}))
		if _, err := adapter.List(t.Context()); surface.CodeOf(err) != surface.PlatformNotSupported || surface.AsError(err).Suggestion == "" {
			t.Errorf("listing with %v gave %v", env, err)
		}
		findings := adapter.Diagnose(t.Context())
		if len(findings) == 0 || slices.ContainsFunc(findings, func(f surface.Finding) bool { return f.Health != health || f.Fix == "" }) {
			t.Errorf("with %v the findings are %+v", env, findings)
		}
		if err := adapter.Close(); err != nil {
			t.Error(err)
		}
	}
}
