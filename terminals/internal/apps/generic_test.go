package apps_test

import (
	"strings"
	"testing"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/generic"
)

func TestXfceTerminalIsReadAsATerminal(t *testing.T) {
	t.Parallel()
	d := testrig.StartDesktop(t)
	url := "https://example.com/" + strings.Repeat("wrapped/", 12) + "end"
	shell := func(line string) string { return "sh -c " + testrig.Quote(line) }
	d.Spawn("xfce4-terminal", "--disable-server",
		"-T", "secret", "-e", shell("seq 100; echo "+url+"; stty -echo; printf 'Token: '; read a"),
		"--window", "-T", "behind", "-e", shell("printf 'Go on? [y/n] '; read a"),
		"--tab", "-T", "front", "-e", shell("echo quiet; read a"))
	d.Window("front")
	typist := d.UserIsTyping()
	windows := ax.New(atspi.New(atspi.Options{Env: d.Env}))
	r := newRig(t, windows, generic.New(generic.Options{Desktop: windows}))
	asks := func(title, question string) surface.Surface {
		return r.listed(func(s surface.Surface) bool {
			return s.Kind == surface.KindTerminal && s.Title == title && s.Question == question
		})
	}

	// Only the device can tell that "Token:" is a password prompt.
	secret := asks("secret", "Token:")
	if secret.App != "sh" || secret.Host != "xfce4-terminal" || secret.Status != surface.StatusWaiting {
		t.Errorf("listed %+v", secret)
	}
	if got, err := r.engine.Read(t.Context(), engine.Scope{Surface: secret.ID}, "url:"); got != url {
		t.Errorf("the URL is %q, %v", got, err)
	}
	behind, front := asks("behind", "Go on? [y/n]"), asks("front", "")
	testrig.UntilEqual(t, "quiet", func() string { text, _ := r.read(front.ID); return text })
	r.refused(surface.ActionNotSupported, "action-tui shell", behind.ID, "option:Yes", click)
	r.refused(surface.ActionNotSupported, "tmux", front.ID, "", entered("x"))
	typist.Undisturbed()
}
