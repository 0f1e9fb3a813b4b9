package ax_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestTheManualFillsInZenity(t *testing.T) {
	r := newRig(t)
	zenity := r.Spawn("zenity", "--entry", "--title=Release", "--text=Version")
	r.aim(titled("Release"))
	testrig.Example(t, "docs/apps.md", "fill Version").Run(r.Env, r.Dir)
	testrig.Holds(t, zenity.Output, "v1.4\n")
}

func TestTheManualSwitchesTreesOn(t *testing.T) {
	r := newRig(t)
	status := []string{"org.a11y.Bus", "/org/a11y/bus", "org.a11y.Status", "IsEnabled"}
	enabled := func() string { return r.Run("busctl", append([]string{"--user", "get-property"}, status...)...) }
	r.Run("busctl", append(append([]string{"--user", "set-property"}, status...), "b", "false")...)
	testrig.UntilEqual(t, "b false", enabled)
	testrig.Example(t, "docs/apps.md", "busctl").Run(r.Env, r.Dir)
	testrig.UntilEqual(t, "b true", enabled)
}

func TestTheManualEditsAndSavesInMousepad(t *testing.T) {
	r := newRig(t)
	r.app = r.Spawn("mousepad", "--disable-server")
	r.aim(func(s surface.Surface) bool { return s.PID == r.app.PID })
	r.verifies(do(surface.Fill, "textbox:", "first second"))
	r.aim(titled("*Untitled"))
	r.UserIsTyping()

	// What a key replaces shows what was selected.
	steps := testrig.Example(t, "docs/apps.md", "press ctrl+a").Steps(2)
	steps[0].Run(r.Env, r.Dir)
	cli := testrig.CLI{T: t, Env: r.Env}
	cli.OK(nil, "press", "o", "l", "d", "space", "b", "-s", "mousepad", "--timeout=20s")
	testrig.UntilEqual(t, "old b", func() string { return strings.TrimSpace(r.node("textbox:").Value) })
	steps[1].Run(r.Env, r.Dir)
	cli.OK(nil, "press", "a", "-s", "mousepad", "--timeout=20s")
	testrig.UntilEqual(t, "a b", func() string { return strings.TrimSpace(r.node("textbox:").Value) })

	testrig.Example(t, "docs/apps.md", "Save As").With("/home/me", r.Dir).Run(r.Env, r.Dir)
	testrig.Holds(t, filepath.Join(r.Dir, "notes.txt"), "a b")
}
