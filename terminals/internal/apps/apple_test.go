package apps_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/apple"
)

func newApple(program string) surface.Adapter { return apple.New(apple.Options{Program: program}) }

// inFirstWindow returns a pane's tty, and its id as a tab of Terminal's first window.
func (m *mac) inFirstWindow(pane string) (tty, id string) {
	tty = m.panes.Format(pane, "#{pane_tty}")
	return tty, "apple:1." + strings.TrimPrefix(tty, "/dev/")
}

func TestTerminalTakesOnlyWholeLines(t *testing.T) {
	m := startMac(t, "apple", newApple)
	pane, file := m.panes.Sink(":")
	m.open(slices.Concat(alone("other", m.panes.Shell()), alone("sink", pane)))
	tty, id := m.inFirstWindow(pane)
	for _, action := range []surface.Action{typed("ls"), pressed("ctrl+c"), pressed("y", "enter"), {Verb: surface.Run, Text: "ls"}} {
		m.refused(surface.ActionNotSupported, "type --enter", id, "", action)
	}
	m.do(id, "", entered(`say "hi" \`))
	m.do(id, "", pressed("enter"))
	holds(t, file, "say \"hi\" \\\n\n")
	m.expect(osatest.Message{Name: "do script", Text: `say "hi" \`, Target: tty}, osatest.Message{Name: "do script", Target: tty})
}

func TestTerminalListsLiveTabsAndAnswersALineOnly(t *testing.T) {
	m := startMac(t, "apple", newApple)
	line, answer := m.asking("Overwrite? (yes/no) ", ":")
	key, _ := m.asking("Overwrite? [y/n] ", "stty -icanon")
	settings, finished := []tab{}, []tab{{"title": "old", "pane": line, "finished": true}}
	m.open(slices.Concat(alone("line", line), alone("key", key)), settings, finished)
	if listed := m.engine.Surfaces(t.Context()).Surfaces; len(listed) != 2 || listed[0].Question != "Overwrite? (yes/no)" {
		t.Fatalf("listed %+v", listed)
	}
	_, id := m.inFirstWindow(key)
	m.refused(surface.ActionNotSupported, "Return", id, "option:No", click)
	tty, id := m.inFirstWindow(line)
	m.do(id, "option:No", click)
	holds(t, answer, "no")
	m.do(id, "", surface.Action{Verb: surface.Focus}, surface.RiskFocus)
	m.expect(osatest.Message{Name: "do script", Text: "\x15no", Target: tty}, osatest.Message{Name: "set selected", Text: "true", Target: tty},
		osatest.Message{Name: "set frontmost", Text: "true", Target: "1"}, osatest.Message{Name: "activate"})
}

func TestTerminalNeverFallsBackToAnotherTab(t *testing.T) {
	m := startMac(t, "apple", newApple)
	pane, _ := m.panes.Sink(":")
	other := alone("other", m.panes.Shell())
	m.open(alone("A", pane))
	_, id := m.inFirstWindow(pane)
	adapter, step := newApple(m.Program), m.step(id, entered("rm -r build"))
	act := func() error { _, err := adapter.Act(t.Context(), step); return err }
	finished := []tab{{"title": "", "pane": pane, "finished": true}}

	m.open(other, alone("took the tty", pane))
	isRefusal(t, act(), surface.SurfaceNotFound, "closed")
	m.open(finished)
	isRefusal(t, act(), surface.StaleRef, "ended")
	m.open(slices.Concat(finished, alone("took the tty", pane)))
	isRefusal(t, act(), surface.AmbiguousTarget, "same tty")
	m.expect()

	m.open(alone("A", pane))
	m.Set(osatest.State{"closesJustBefore": true})
	if err := surface.AsError(act()); err.Delivery != surface.Uncertain || !strings.Contains(err.Message, "new window") {
		t.Errorf("got %+v", *err)
	}

	m.panes.Run("respawn-pane", "-k", "-t", pane, "cat")
	isRefusal(t, act(), surface.StaleRef, "has ended")
}
