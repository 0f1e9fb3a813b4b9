package ui

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestMain(m *testing.M) {
	if os.Getenv(crashVariable) != "" {
		crashInCockpit()
	}
	// Copying must never reach the clipboard of the person who runs the tests.
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "TMUX"} {
		_ = os.Unsetenv(name)
	}
	_ = os.Setenv("SSH_CONNECTION", "tests")
	os.Exit(m.Run())
}

// rig runs a loop without a terminal. Replies are taken in only while a test waits.
type rig struct {
	testing.TB
	loop     *loop
	messages chan tea.Msg
	stop     func()
	done     bool
	copied   string
	rings    int
}

// newEngine keeps its state outside t.TempDir, whose removal fails when a test ends during an action.
func newEngine(t testing.TB, adapters ...surface.Adapter) *engine.Engine {
	return engine.New(engine.Options{Adapters: adapters, StateDir: filepath.Join(testrig.Dir(t), "state")})
}

func startLoop(t testing.TB, l *loop, width, height int) *rig {
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	r := &rig{TB: t, loop: l, stop: cancel, messages: make(chan tea.Msg)}
	l.ctx, l.send = ctx, func(msg tea.Msg) {
		select {
		case r.messages <- msg:
		case <-ctx.Done():
		}
	}
	r.start(l.Init())
	r.resize(width, height)
	return r
}

// startCockpit opens a cockpit of 24 rows on one adapter.
func startCockpit(t testing.TB, adapter surface.Adapter, width int, options Options) *rig {
	t.Helper()
	if options.Engine == nil {
		options.Engine = newEngine(t, adapter)
	}
	keys, err := newKeymap(options.Keys)
	if err != nil {
		t.Fatal(err)
	}
	first, err := open(t.Context(), options.Engine, options.Surface, "")
	if err != nil {
		t.Fatal(err)
	}
	c := newCockpit(options, keys, first)
	t.Cleanup(c.outside.listen(options))
	return startLoop(t, &c.loop, width, 24)
}

func (r *rig) start(command tea.Cmd) {
	if command != nil {
		go func() { r.loop.send(command()) }()
	}
}

func (r *rig) update(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.BatchMsg:
		for _, command := range msg {
			r.start(command)
		}
	case tea.RawMsg:
		r.rings += strings.Count(msg.Msg.(string), "\a")
	case tea.QuitMsg:
		r.done = true
	default:
		if value := reflect.ValueOf(msg); value.Type() == reflect.TypeOf(tea.SetClipboard("")()) {
			r.copied = value.String()
		}
		_, command := r.loop.Update(msg)
		r.start(command)
	}
}

func (r *rig) resize(width, height int) { r.update(tea.WindowSizeMsg{Width: width, Height: height}) }

// press sends keys by name, all at once, as someone typing ahead would.
func (r *rig) press(names ...string) {
	codes := map[string]rune{
		"enter": tea.KeyEnter, "escape": tea.KeyEscape, "tab": tea.KeyTab, "backspace": tea.KeyBackspace,
		"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight,
	}
	for _, name := range names {
		switch letter, ctrl := strings.CutPrefix(name, "ctrl+"); {
		case ctrl:
			r.update(tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl})
		case codes[name] != 0:
			r.update(tea.KeyPressMsg{Code: codes[name]})
		default:
			for _, letter := range name {
				r.update(tea.KeyPressMsg{Code: letter, Text: string(letter)})
			}
		}
	}
}

func (r *rig) screen() string { return ansi.Strip(r.loop.View().Content) }

func (r *rig) until(what string, condition func() bool) {
	r.Helper()
	deadline := time.After(testrig.Timeout)
	for !condition() {
		select {
		case msg := <-r.messages:
			r.update(msg)
		case <-time.After(5 * time.Millisecond):
		case <-deadline:
			r.Fatalf("never saw %s on this screen:\n%s", what, r.screen())
		}
	}
}

// words is the screen with runs of space, and line breaks, as one space.
func (r *rig) words() string { return strings.Join(strings.Fields(r.screen()), " ") }

func (r *rig) shows(texts ...string) {
	r.Helper()
	for _, text := range texts {
		r.until(text, func() bool { return strings.Contains(r.words(), text) })
	}
}

func (r *rig) lacks(texts ...string) {
	r.Helper()
	for _, text := range texts {
		if strings.Contains(r.words(), text) {
			r.Fatalf("%q is on this screen:\n%s", text, r.screen())
		}
	}
}

func (r *rig) copies(want string) {
	r.Helper()
	r.copied = ""
	r.until("a copy", func() bool { return r.copied != "" })
	if r.copied != want {
		r.Fatalf("copied %q, want %q", r.copied, want)
	}
}

// find returns the cell at which some text starts.
func (r *rig) find(text string) (x, y int) {
	r.Helper()
	r.shows(text)
	for y, row := range strings.Split(r.screen(), "\n") {
		if before, _, found := strings.Cut(row, text); found {
			return ansi.StringWidth(before), y
		}
	}
	r.Fatalf("%q is not on one row of this screen:\n%s", text, r.screen())
	return 0, 0
}

func (r *rig) receives(apps *fake.Adapter, steps int) []surface.Step {
	r.Helper()
	r.until("the actions", func() bool { return len(apps.Received()) >= steps })
	return apps.Received()
}

func button(name string) *surface.Node { return fake.Node(surface.RoleButton, name) }

func group(name string, children ...*surface.Node) *surface.Node {
	return fake.Node(surface.RoleGroup, name, children...)
}

func deploys() *fake.Adapter {
	apps := fake.New()
	apps.Window("Deploys",
		fake.Node(surface.RoleGeneric, "", group("Staging", button("Delete")), group("Production", button("Delete"))),
		fake.Node(surface.RoleText, "Release"), fake.Node(surface.RoleTextbox, "Release"),
		fake.With(fake.Node(surface.RoleTextbox, "Token"), surface.StateSecure),
		fake.Node(surface.RoleCombobox, "Region", fake.Node(surface.RoleOption, "Europe"), fake.Node(surface.RoleOption, "Asia")),
		button("Ship"))
	return apps
}

// pane is a terminal whose words that start with "https://" are targets.
func pane(place string, rows ...string) surface.Observation {
	root := fake.Node(surface.RoleTerminal, "")
	screen := &surface.Screen{Cols: 160, Rows: 48, Styled: rows, Cursor: &surface.Span{Row: len(rows), Width: 1}}
	for y, row := range rows {
		row = ansi.Strip(row)
		screen.Lines = append(screen.Lines, row)
		root.Children = append(root.Children, &surface.Node{Role: surface.RoleText, Name: row, Spans: []surface.Span{{Row: y, Width: ansi.StringWidth(row)}}})
		for word := range strings.FieldsSeq(row) {
			if before, _, _ := strings.Cut(row, word); strings.HasPrefix(word, "https://") {
				span := surface.Span{Row: y, Col: ansi.StringWidth(before), Width: len(word)}
				root.Children = append(root.Children, &surface.Node{Role: surface.RoleURL, Name: word, Spans: []surface.Span{span}})
			}
		}
	}
	screen.Text = strings.Join(screen.Lines, "\n")
	return surface.Observation{
		Surface: surface.Surface{ID: "fake:" + place, Kind: surface.KindTerminal, Place: place, App: "bash"},
		Tree:    root, Screen: screen, Source: surface.ChannelTmux,
	}
}

func panes(observations ...surface.Observation) *fake.Adapter {
	apps := fake.New()
	for _, observation := range observations {
		apps.Put(observation)
	}
	return apps
}
