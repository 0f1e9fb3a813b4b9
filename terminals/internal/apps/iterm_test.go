package apps_test

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/iterm"
)

func newITerm(program string) surface.Adapter { return iterm.New(iterm.Options{Program: program}) }

func startITerm(t *testing.T) *mac { return startMac(t, "iterm", newITerm) }

func alone(id, pane string) []tab { return []tab{{"id": id, "title": "title of " + id, "pane": pane}} }

func TestITermListsWhatWaitsAndTakesTheAnswer(t *testing.T) {
	m := startITerm(t)
	asking, answer := m.asking("Deploy https://example.com/v2? [y/N] ", ":")
	m.open(alone("A", m.panes.Shell()), alone("B", asking))
	listed := m.engine.Surfaces(t.Context()).Surfaces
	if len(listed) != 2 || listed[0].ID != "iterm:B" || listed[0].Status != surface.StatusWaiting ||
		listed[1].App != "bash" || listed[1].Status != surface.StatusIdle || listed[1].Title != "title of A" || listed[1].Host != "iTerm2" {
		t.Fatalf("listed %+v", listed)
	}
	if result := m.do("iterm:B", "option:Yes", click); result.Channel != surface.ChannelScript || result.Risk != surface.RiskBackground {
		t.Errorf("got %+v", result)
	}
	holds(t, answer, "y")
	m.expect(osatest.Message{Name: "write", Text: "\x15y\r", Target: "B"})
}

func TestITermsScreenIsNotItsScrollback(t *testing.T) {
	m := startITerm(t)
	pane := m.panes.Pane(`seq -f 'old %g' 300; printf '\033[H\033[2Jfresh'; exec sleep 600`)
	m.panes.Shows(pane, "fresh")
	m.open(alone("A", pane))
	if text, err := m.read("iterm:A"); err != nil || strings.TrimSpace(text) != "fresh" {
		t.Errorf("read %q, %v", text, err)
	}
}

func TestITermIsFoundOnScreenOnceItsScrollbackIsLong(t *testing.T) {
	var accessible string
	screen := &desktop{role: surface.RoleTerminal, windows: []window{{app: "iTerm2", areas: []func() string{func() string { return accessible }}}}}
	m := startMac(t, "iterm", newITerm)
	pane := m.panes.Pane("seq 1500; exec sleep 600")
	m.panes.Shows(pane, "1500")
	m.open(alone("A", pane))
	// Accessibility has only the last 1,000 rows.
	for line := 501; line <= 1500; line++ {
		accessible += strconv.Itoa(line) + "\n"
	}
	adapter := iterm.New(iterm.Options{Program: m.Program, Desktop: screen})
	seen := m.step("iterm:A", click).Observation
	if _, err := adapter.(surface.Placer).Place(t.Context(), seen, seen.Tree); err != nil {
		t.Error(err)
	}
}

func TestITermGetsExactlyTheInput(t *testing.T) {
	m := startITerm(t)
	pane, file := m.panes.Sink("stty raw -echo")
	m.open(alone("A", pane))
	const text = `-e "é界😀" $(x) \`
	if result := m.do("iterm:A", "", typed(text)); len(result.Warnings) > 0 {
		t.Errorf("warned %q", result.Warnings)
	}
	m.do("iterm:A", "", pressed("ctrl+c", "up"))
	m.refused(surface.ActionNotSupported, "--enter", "iterm:A", "", typed("one\ntwo"))
	m.refused(surface.InvalidArgs, "control characters", "iterm:A", "", typed("\x1b[A"))
	m.refused(surface.InvalidArgs, "UTF-8", "iterm:A", "", typed("\xff"))
	m.do("iterm:A", "", entered("go"))
	holds(t, file, text+"\x03\x1b[Ago\r")
}

func TestITermRunsACommandButNotOverADraft(t *testing.T) {
	m := startITerm(t)
	pane := m.panes.Shell()
	m.open(alone("A", pane))
	var output strings.Builder
	file := filepath.Join(m.panes.Dir, "ran")
	m.do("iterm:A", "", surface.Action{Verb: surface.Run, Text: "echo $((6*7)) | tee " + file, Output: &output})
	holds(t, file, "42\n")
	if strings.TrimSpace(output.String()) != "42" {
		t.Errorf("the output was %q", output.String())
	}
	testrig.Until(t, "the prompt", func() bool { return strings.HasSuffix(m.panes.Screen(pane), "\n$") })
	m.panes.Run("send-keys", "-t", pane, "rm x")
	m.panes.Shows(pane, "$ rm x")
	step := m.step("iterm:A", surface.Action{Verb: surface.Run, Text: "true"})
	isRefusal(t, newITerm(m.Program).(surface.Checker).Check(t.Context(), step), surface.NotActionable, "half-typed")
}

func TestITermTakesInputOnlyWhereItCannotBeBroadcast(t *testing.T) {
	off := &surface.Node{NativeRole: "AXMenuItem", Name: "Send Input to Current Session Only"}
	screen := &desktop{windows: []window{{app: "iTerm2", areas: showing("")}}, menu: []*surface.Node{off}}
	m := startMac(t, "iterm", func(program string) surface.Adapter {
		return iterm.New(iterm.Options{Program: program, Desktop: screen})
	})
	pane, file := m.panes.Sink("stty raw -echo")
	both := slices.Concat(alone("A", pane), alone("B", pane))
	m.open(both)
	for _, states := range [][]surface.State{nil, {surface.StateChecked, surface.StateDisabled}} {
		off.States = states
		m.refused(surface.ActionNotSupported, "Broadcast Input", "iterm:A", "", typed("x"))
	}
	off.States = []surface.State{surface.StateChecked}
	m.open(alone("C", pane), both)
	m.refused(surface.ActionNotSupported, "Broadcast Input", "iterm:A", "", pressed("ctrl+c"))
	m.expect()
	m.open(both)
	m.do("iterm:A", "", typed("a"))
	off.States = nil
	m.open(alone("A", pane), alone("B", pane))
	m.do("iterm:A", "", typed("b"))
	holds(t, file, "ab")
}

func TestATerminalThatShowsTmuxLeavesTheWaitingToItsPanes(t *testing.T) {
	m := startITerm(t)
	inner := testrig.StartTmux(t)
	inner.Run("set", "-g", "status", "off", ";", "new-window", "printf 'Proceed? [y/n] '; read a")
	client := m.panes.Pane("TMUX= exec " + inner.Program + " -S " + inner.Socket + " attach")
	m.panes.Shows(client, "Proceed?")
	asking, _ := m.asking("Proceed? [y/n] ", ":")
	m.open(alone("client", client), []tab{{"id": "drawn", "title": "", "pane": asking, "tmuxRole": "client"}})
	listed := m.engine.Surfaces(t.Context()).Surfaces
	for _, s := range listed {
		if s.Status != "" || !slices.Contains(s.Conditions, "shows tmux") {
			t.Errorf("listed %+v", s)
		}
	}
	if len(listed) != 2 {
		t.Errorf("listed %+v", listed)
	}
}

func TestITermWritesOnlyToTheSessionThatWasSeen(t *testing.T) {
	m := startITerm(t)
	pane, _ := m.panes.Sink(":")
	m.open(alone("A", pane))
	adapter, step := newITerm(m.Program), m.step("iterm:A", typed("x"))
	act := func() error { _, err := adapter.Act(t.Context(), step); return err }
	m.open([]tab{{"id": "A", "title": "", "pane": pane, "tty": "/dev/ttys042"}})
	isRefusal(t, act(), surface.StaleRef, "restarted")
	m.open(alone("B", pane))
	isRefusal(t, act(), surface.SurfaceNotFound, "closed")
	m.Set(osatest.State{"quit": true})
	isRefusal(t, act(), surface.SurfaceNotFound, "not running")
	m.expect()
}

func TestAWriteThatIsNeverAnsweredIsUncertainAndNotRepeated(t *testing.T) {
	m := startITerm(t)
	pane, file := m.panes.Sink("stty raw -echo")
	m.open(alone("A", pane))
	m.Set(osatest.State{"hangs": "write"})
	ctx, cancel := context.WithCancel(t.Context())
	failed := make(chan error)
	step := m.step("iterm:A", entered("x"))
	go func() { _, err := newITerm(m.Program).Act(ctx, step); failed <- err }()
	holds(t, file, "x")
	cancel()
	if err := surface.AsError(<-failed); err.Delivery != surface.Uncertain {
		t.Errorf("got %+v", *err)
	}
	m.expect(osatest.Message{Name: "write", Text: "x", Target: "A"})
}

func TestFocusNeedsToBeAllowed(t *testing.T) {
	m := startITerm(t)
	m.open(alone("A", m.panes.Shell()))
	m.refused(surface.PolicyDenied, "--allow focus", "iterm:A", "", surface.Action{Verb: surface.Focus})
	m.do("iterm:A", "", surface.Action{Verb: surface.Focus}, surface.RiskFocus)
	m.expect(osatest.Message{Name: "select", Target: "tab of A"}, osatest.Message{Name: "select", Target: "A"},
		osatest.Message{Name: "select", Target: "window 1"}, osatest.Message{Name: "activate"})
}

func TestListingIsCheapAndBacksOffWhenDenied(t *testing.T) {
	m := startITerm(t)
	pane, _ := m.panes.Sink(":")
	m.open(alone("A", pane))
	for range 5 {
		m.engine.Surfaces(t.Context())
	}
	if runs := len(m.Runs()); runs != 1 {
		t.Errorf("five listings took %d runs", runs)
	}
	m.do("iterm:A", "", typed("x"))
	m.Set(osatest.State{"denied": true})
	before := len(m.Runs())
	for range 5 {
		if gaps := m.engine.Surfaces(t.Context()).Unavailable; len(gaps) != 1 || !strings.Contains(gaps[0].Suggestion, "Automation") {
			t.Fatalf("after an action, the listing's gaps were %+v", gaps)
		}
	}
	if runs := len(m.Runs()) - before; runs != 1 {
		t.Errorf("five denied listings took %d runs", runs)
	}
	if findings := m.engine.Diagnose(t.Context()); len(findings) != 1 || findings[0].Health != surface.Broken {
		t.Errorf("the doctor found %+v", findings)
	}
}
