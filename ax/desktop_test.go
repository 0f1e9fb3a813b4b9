package ax_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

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

func TestReadingNeverCrashesAGTK3AppThatDestroysAMovedWidget(t *testing.T) {
	r := newRig(t)
	command := r.Command(r.Python("import gi"), r.fixturePath("churn.py"), r.log)
	// These overwrite freed memory at once, so that any use of it is a crash.
	command.Env = append(command.Env, "G_SLICE=always-malloc", "MALLOC_PERTURB_=165", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0")
	r.app = r.Start(command)
	r.aim(titled("Fixture"))
	r.delivers(do(surface.Click, "Churn"), "freed")
	if view := r.observe(surface.ObserveOptions{}); view.Text(view.Tree) != "Churn" {
		t.Errorf("it shows %q", view.Text(view.Tree))
	}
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
	ctx, cancel := context.WithTimeout(t.Context(), testrig.Timeout)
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
