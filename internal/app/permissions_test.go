package app_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const (
	iTerm    = "com.googlecode.iterm2"
	terminal = "com.apple.Terminal"
	ghostty  = "com.mitchellh.ghostty"
	safari   = "com.apple.Safari"
	settings = "x-apple.systempreferences:com.apple.preference.security?Privacy_"
)

// startNewMac has granted nothing. iTerm2 has never been asked about, and Terminal was refused.
func startNewMac(t *testing.T) (*standInMac, *testrig.Tmux) {
	m := startMac(t)
	panes := testrig.StartTmux(t)
	m.cli.Env = append(m.cli.Env, "ACTION_TMUX_SOCKET="+panes.Socket)
	for _, fake := range m.scripted {
		// A script would raise the dialog, and wait for it.
		fake.Set(osatest.State{"tmux": panes.Program, "socket": panes.Socket, "windows": []any{}, "hangs": "always"})
	}
	m.Do(func() {
		m.Untrusted = true
		m.NoScreenRecording = true
		m.Holder = "/Applications/WezTerm.app/Contents/MacOS/wezterm-gui"
		m.Automation = map[string]int{iTerm: mactest.Unasked, terminal: mactest.Refused, ghostty: mactest.NotRunning, safari: mactest.NotRunning}
	})
	return m, panes
}

func (m *standInMac) dialogs() (shown string) {
	m.Do(func() { shown = strings.Join(m.Dialogs, ", ") })
	return shown
}

func (m *standInMac) expectUndisturbed() {
	m.t.Helper()
	for bundle, fake := range m.scripted {
		if runs := fake.Runs(); len(runs) > 0 {
			m.t.Errorf("%s was scripted %d times", bundle, len(runs))
		}
	}
	if shown := m.dialogs() + testrig.Contents(m.dir+"/opened") + testrig.Contents(m.dir+"/args"); shown != "" {
		m.t.Errorf("the person was shown %q", shown)
	}
}

func TestNothingAsksForAPermissionButDoctorFix(t *testing.T) {
	m, panes := startNewMac(t)
	pane, received := panes.Sink(":")
	panes.Run("select-pane", "-t", pane, "-T", "notes")
	for command, want := range map[string]string{
		"surfaces": "Automation of iTerm2", "status": "", "find nothing": "", "doctor": "macOS goes by those of WezTerm",
	} {
		if printed := m.cli.Run(strings.Fields(command)...).Stdout; !strings.Contains(printed, want) {
			t.Errorf("%s printed %s", command, printed)
		}
	}
	m.cli.Refused(surface.PermDenied, "type", "-s", "iterm:A", "x")
	// The check hangs for an app that is frozen.
	m.Do(func() { m.Automation[ghostty] = mactest.NoAnswer })
	m.cli.OK(nil, "type", "-s", "notes", "--enter", "--timeout", "30s", "hello")
	testrig.UntilEqual(t, "hello\n", func() string { return testrig.Contents(received) })
	m.expectUndisturbed()

	m.Do(func() {
		m.Automation[ghostty] = mactest.Unasked
		m.Answers = map[string]int{iTerm: mactest.Allowed, ghostty: mactest.Refused}
	})
	go func() {
		for t.Context().Err() == nil && !strings.Contains(testrig.Contents(m.dir+"/opened"), "Accessibility") {
			time.Sleep(20 * time.Millisecond)
		}
		m.Do(func() { m.Untrusted = false })
	}()
	report := testrig.Example(t, "docs/install.md", "doctor --fix").Run(m.cli.Env, m.dir)
	t.Log("\n" + report)
	words := strings.Join(strings.Fields(report), " ")
	for _, want := range []string{
		"Automation of iTerm2, to list", "gives them to WezTerm", "ok Automation of iTerm2 granted to WezTerm", "ok Accessibility granted",
		"Automation of Ghostty refused", "switch on Terminal under WezTerm", "Screen Recording, switch on WezTerm, and then restart it",
	} {
		if !strings.Contains(words, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if got := m.dialogs(); got != iTerm+", "+ghostty+", Accessibility, Screen Recording" {
		t.Errorf("the dialogs were %s", got)
	}
	if got := strings.Fields(testrig.Contents(m.dir + "/opened")); !slices.Equal(got, []string{settings + "Accessibility", settings + "Automation"}) {
		t.Errorf("opened %s", got)
	}
}

func TestTheCockpitAsksForAPermissionOnlyAtItsKey(t *testing.T) {
	m, panes := startNewMac(t)
	panes.Showing("at work")
	outer := testrig.StartTmux(t)
	command := "exec env"
	for _, word := range append(m.cli.Env, testrig.StandInBinary(t)) {
		command += " " + testrig.Quote(word)
	}
	cockpit := outer.Pane(command)
	for _, text := range []string{"Permissions: press A", "needs Automation", "needs Accessibility", "work:1"} {
		outer.Shows(cockpit, text)
	}
	m.expectUndisturbed()

	outer.Run("send-keys", "-t", cockpit, "/", "iterm", "Enter", "A")
	testrig.UntilEqual(t, iTerm, m.dialogs)
	m.scripted[iTerm].Set(osatest.State{"hangs": "", "windows": [][]map[string]any{{{"id": "A", "title": "allowed now", "pane": panes.Showing("in iTerm2")}}}})
	m.Do(func() { m.Answers = map[string]int{iTerm: mactest.Allowed} })
	outer.Shows(cockpit, "is granted")
	testrig.Until(t, "iTerm2 to be listed", func() bool { return len(m.scripted[iTerm].Runs()) > 0 })
	outer.Run("kill-pane", "-t", cockpit)
}
