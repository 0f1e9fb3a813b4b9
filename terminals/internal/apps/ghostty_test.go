package apps_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/ghostty"
)

func startGhostty(t *testing.T, d surface.Desktop) *mac {
	return startMac(t, "ghostty", func(program string) surface.Adapter {
		return ghostty.New(ghostty.Options{Program: program, Desktop: d})
	})
}

// cached gives a pane's text as Ghostty's accessibility does: with the scrollback, and unchanged for 500 ms.
func (m *mac) cached(pane string) func() string {
	var mu sync.Mutex
	var text string
	var readAt time.Time
	return func() string {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(readAt) > 500*time.Millisecond {
			text, readAt = m.panes.Run("capture-pane", "-pJ", "-S", "-", "-t", pane), time.Now()
		}
		return text
	}
}

func TestGhosttyIsWrittenWithoutAccessibility(t *testing.T) {
	m := startGhostty(t, nil)
	pane, file := m.panes.Sink(`printf '\033[?2004h'; stty raw -echo`)
	m.open(alone("A", pane))
	if listed := m.engine.Surfaces(t.Context()).Surfaces; len(listed) != 1 || listed[0].Cwd != "/Users/me/src" || listed[0].Status != "" {
		t.Fatalf("listed %+v", listed)
	}
	_, err := m.read("ghostty:A")
	isRefusal(t, err, surface.PlatformNotSupported, "accessibility")
	m.refused(surface.ActionNotSupported, "tty", "ghostty:A", "", surface.Action{Verb: surface.Run, Text: "ls"})
	m.do("ghostty:A", "", typed(`é \n \`))
	m.do("ghostty:A", "", pressed("q", "ctrl+c", "down", "alt+enter", "enter"))
	// With neither its text nor its tty, nothing shows that the lines would not run.
	m.refused(surface.NotActionable, "line break", "ghostty:A", "", typed("one\ntwo"))
	m.do("ghostty:A", "", entered("one\ntwo"))
	holds(t, file, `é \n \`+"q\x03\x1b[B\x1b\r\r\x1b[200~one\rtwo\x1b[201~\r")
	var keys []string
	for _, message := range m.Received() {
		if message.Name == "send key" {
			keys = append(keys, message.Text)
		}
	}
	if !slices.Equal(keys, []string{"arrowDown", "enter", "enter"}) {
		t.Errorf("the named keys were %q", keys)
	}
}

func TestGhosttyIsReadOnlyWhereTheJoinIsCertain(t *testing.T) {
	d := &desktop{windows: []window{
		{"Ghostty", "solo", showing("solo text")}, {"Ghostty", "left", showing("left text", "right text")},
		{"Ghostty", "~", showing("one")}, {"Ghostty", "~", showing("two")},
		{"Ghostty", "first", showing("first text", "b", "c")}, {"TextEdit", "solo", showing("a letter")},
	}}
	m := startGhostty(t, d)
	named := func(id, title string) tab { return tab{"id": id, "title": title} }
	m.open([]tab{named("solo", "solo"), {"id": "behind", "title": "behind", "hidden": true}}, []tab{named("left", "left"), named("right", "r")},
		[]tab{named("twin", "~")}, []tab{named("other twin", "~")}, []tab{named("first", "first"), named("second", "s"), named("third", "t")})
	for _, id := range []string{"solo", "left", "right", "first"} {
		if text, err := m.read("ghostty:" + id); text != id+" text" {
			t.Errorf("read %q, %v from %s", text, err, id)
		}
	}
	for id, why := range map[string]string{"behind": "not selected", "twin": "several windows", "second": "other splits"} {
		_, err := m.read("ghostty:" + id)
		isRefusal(t, err, surface.ActionNotSupported, why)
	}
}

func TestGhosttyAnswersThroughItsCacheAndWithoutATTY(t *testing.T) {
	d := &desktop{}
	m := startGhostty(t, d)
	pane, answer := m.asking("Apply? [y/N] ", "seq 500")
	m.open(alone("A", pane))
	d.windows = []window{{"Ghostty", "title of A", []func() string{m.cached(pane)}}}
	m.listed(func(s surface.Surface) bool { return s.Status == surface.StatusWaiting })
	m.do("ghostty:A", "option:Yes", click)
	holds(t, answer, "y")
	if len(d.acted) > 0 {
		t.Errorf("accessibility was written to: %+v", d.acted)
	}
}

func TestGhosttyDoesNotAnswerAPromptThatOnlyItsCacheShows(t *testing.T) {
	d := &desktop{}
	m := startGhostty(t, d)
	pane := m.panes.Pane("printf 'Keep? [y/n] '; read a; printf 'Erase all? [y/n] '; read a")
	m.panes.Shows(pane, "Keep?")
	m.open(alone("A", pane))
	text, once := m.cached(pane), sync.Once{}
	d.windows = []window{{"Ghostty", "title of A", []func() string{func() string {
		defer once.Do(func() {
			m.panes.Run("send-keys", "-t", pane, "y", "Enter")
			m.panes.Shows(pane, "Erase all?")
		})
		return text()
	}}}}
	m.refused(surface.StaleRef, "changed", "ghostty:A", "option:Yes", click)
	m.expect()
}

func TestANewerGhosttyGivesItsTTY(t *testing.T) {
	d := &desktop{}
	m := startGhostty(t, d)
	pane := m.panes.Pane("seq 500; PS1='$ ' exec bash --norc")
	m.panes.Shows(pane, "$")
	m.open(alone("A", pane))
	m.Set(osatest.State{"hasTTY": true})
	d.windows = []window{{"Ghostty", "title of A", []func() string{m.cached(pane)}}}
	m.listed(func(s surface.Surface) bool { return s.App == "bash" && s.Status == surface.StatusIdle })
	testrig.UntilEqual(t, m.panes.Screen(pane), func() string { text, _ := m.read("ghostty:A"); return text })
	var output strings.Builder
	m.do("ghostty:A", "", surface.Action{Verb: surface.Run, Text: "echo $((6*7))", Output: &output})
	if strings.TrimSpace(output.String()) != "42" {
		t.Errorf("the output was %q", output.String())
	}
}
