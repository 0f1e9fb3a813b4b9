package app_test

import (
	"fmt"
	"image/color"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/creack/pty"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// terminalView is where each terminal draws its 80 by 24 cells, below a line of title.
var terminalView = surface.Rect{X: 100, Y: 70, W: windowWidth, H: windowHeight - 20}

func TestTheBinaryOnTheStandInForMacOS(t *testing.T) {
	m := startMac(t)
	panes, windows := testrig.StartTmux(t), map[string]*mactest.Node{}
	for scheme, app := range map[string][2]string{
		"iterm": {"iTerm2", "com.googlecode.iterm2"}, "apple": {"Terminal", "com.apple.Terminal"},
		"ghostty": {"Ghostty", "com.mitchellh.ghostty"}, "warp": {"Warp", "dev.warp.Warp-Stable"},
	} {
		text := "private to " + scheme + "\nsee https://example.com/" + scheme
		pane := panes.Showing(text)
		panes.Run("resize-window", "-t", pane, "-x", "80", "-y", "24")
		if fake := m.scripted[app[1]]; fake != nil {
			fake.Set(osatest.State{"tmux": panes.Program, "socket": panes.Socket, "windows": [][]map[string]any{{{"id": "A", "title": "private", "pane": pane}}}})
		}
		windows[scheme] = window("private", mactest.Text("title"), m.Terminal(float64(terminalView.H), func() any { return "scrollback\n" + text }))
		m.Launch(app[0], app[1], windows[scheme])
	}
	var listing engine.Listing
	m.cli.OK(&listing, "surfaces")
	for scheme, window := range windows {
		t.Run(scheme, func(t *testing.T) {
			at := slices.IndexFunc(listing.Surfaces, func(s surface.Surface) bool { return strings.HasPrefix(s.ID, scheme+":") })
			if at < 0 {
				t.Fatalf("listed %+v", listing)
			}
			m.readsAndCaptures(t, scheme, listing.Surfaces[at].ID, window)
		})
	}
	t.Run("tmux", m.cropsAPane)
	t.Run("self-test", m.passesTheSelfTest)
	t.Run("a task on a locked desktop", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "task.json")
		_ = os.WriteFile(file, []byte(`{"version": 1, "goal": "Go", "window": {"title": "private"}, "verify": {"text": "title"}}`), 0o600)
		home, model := t.TempDir(), httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the model was asked") }))
		defer model.Close()
		_ = os.WriteFile(filepath.Join(home, "config.toml"), []byte("[tasks]\nendpoint = '"+model.URL+"'\nmodel = 'mock'"), 0o600)
		m.Do(func() { m.Locked = true })
		defer m.Do(func() { m.Locked = false })
		cli := testrig.CLI{T: t, Env: append(slices.Clone(m.cli.Env), "ACTION_HOME="+home)}
		if failure := cli.Refused(surface.NotActionable, "task", "run", file, "--chooser=model"); failure.Message != "the screen is locked" {
			t.Error(failure)
		}
	})
	t.Run("no permission", func(t *testing.T) {
		cli := testrig.CLI{T: t, Env: m.cli.Env}
		m.Do(func() { m.NoScreenRecording = true })
		cli.Refused(surface.PermDenied, "capture", "-s", fmt.Sprintf("ax:%x", windows["warp"].WindowID), "-o", m.dir+"/denied.png")
		m.Do(func() { m.Untrusted = true })
		if report := cli.Run("doctor", "--self-test").Stdout; !regexp.MustCompile(`(?s)broken +accessibility .*Privacy.*broken +apps +not tried`).MatchString(report) {
			t.Error(report)
		}
	})
}

func (m *standInMac) readsAndCaptures(t *testing.T, scheme, id string, window *mactest.Node) {
	cli := testrig.CLI{T: t, Env: m.cli.Env}
	if text := cli.Run("read", "-s", id); !strings.Contains(text.Stdout, "private to "+scheme) {
		t.Errorf("read %+v", text)
	}
	capture := func(target ...string) surface.Rect {
		var taken engine.Capture
		file := filepath.Join(t.TempDir(), "picture.png")
		cli.OK(&taken, append([]string{"capture", "-s", id, "-o", file}, target...)...)
		picture, err := png.Decode(strings.NewReader(testrig.Contents(file)))
		if err != nil || picture.Bounds().Dx() != 2*taken.Rect.W || color.RGBAModel.Convert(picture.At(0, 0)) != colourAt(taken.Rect.X-100, taken.Rect.Y-50) {
			t.Fatalf("the picture is not of %+v: %v", taken, err)
		}
		if args := testrig.Contents(m.dir + "/args"); !strings.Contains(args, fmt.Sprintf("-l %d ", window.WindowID)) {
			t.Fatalf("window %d was photographed with %s", window.WindowID, args)
		}
		return taken.Rect
	}
	if rect := capture(); rect != terminalView {
		t.Errorf("the terminal is at %+v", rect)
	}
	if scheme == "ghostty" || scheme == "warp" {
		cli.Refused(surface.ActionNotSupported, "capture", "-s", id, "-o", m.dir+"/none.png", "url:")
	} else if rect := capture("url:"); max(rect.X-145, 145-rect.X, rect.Y-92, 92-rect.Y, rect.W-250, 250-rect.W) > 5 {
		t.Errorf("25 cells from the fifth of the second row are at %+v", rect)
	}
}

// cropsAPane makes this process the iTerm2 in which a real tmux client runs.
func (m *standInMac) cropsAPane(t *testing.T) {
	server := testrig.StartTmux(t)
	left := server.Showing("on the left")
	right := server.Showing("on the right", "split-window", "-h", "-t", left)
	server.Run("set", "status", "off")
	client := server.Command("attach", "-t", left)
	client.Env = append(client.Env, "TERM=xterm-256color", "TERM_PROGRAM=iTerm.app")
	tty, err := pty.StartWithSize(client, &pty.Winsize{Cols: 80, Rows: 24, X: 1600, Y: 960})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _, _ = client.Process.Kill(), client.Wait(), tty.Close() }()
	go func() { _, _ = io.Copy(io.Discard, tty) }()
	testrig.UntilEqual(t, "80x24", func() string { return server.Format(left, "#{window_width}x#{window_height}") })
	text := server.Screen(left) + server.Screen(right)
	app := m.Launch("iTerm2", "com.googlecode.iterm2", window("tmux", mactest.Text("title"), m.Terminal(float64(terminalView.H), func() any { return text })))
	m.Do(func() { app.PID = os.Getpid() })
	defer m.Do(app.Quit)

	var taken engine.Capture
	cli := testrig.CLI{T: t, Env: append(slices.Clone(m.cli.Env), "ACTION_TMUX_SOCKET="+server.Socket)}
	cli.OK(&taken, "capture", "-s", "tmux:"+right, "-o", m.dir+"/pane.png")
	// Cells are 10 by 20 points, inside margins of 5 and 2.
	column, _ := strconv.Atoi(server.Format(right, "#{pane_left}"))
	if want := (surface.Rect{X: 105 + 10*column, Y: 72, W: 10 * (80 - column), H: 480}); taken.Rect != want || taken.Scale != 2 {
		t.Fatalf("got %+v, want %+v", taken, want)
	}

	// After a restart, iTerm2 shows the same client and is not among its ancestors.
	m.Do(func() { app.PID = 99990 })
	var again engine.Capture
	cli.OK(&again, "capture", "-s", "tmux:"+right, "-o", m.dir+"/restarted.png")
	if again.Rect != taken.Rect {
		t.Errorf("after a restart, got %+v", again)
	}
}

// launch plays the app that open was asked for.
func (m *standInMac) launch(line string) {
	line, _, _ = strings.Cut(line, " --args")
	args := strings.Fields(line)
	path := args[len(args)-1]
	switch bundle := args[2]; bundle {
	case "com.apple.finder":
		files, _ := os.ReadDir(path)
		closer := m.Button("").With(mactest.Attrs{"AXSubrole": "AXCloseButton"}).On("AXPress", m.Logs("closed Finder"))
		m.Launch("Finder", bundle, window(filepath.Base(path), closer, mactest.Table("AXOutline", "list view", func(*mactest.Node) {}, m.Row(files[0].Name()))))
	case "com.apple.calculator":
		result := mactest.Text("0")
		m.Launch("Rechner", bundle, window("Rechner", result, m.Button("7").On("AXPress", func() mactest.Code {
			result.Attrs["AXValue"] = "7"
			return m.Logs("pressed 7")()
		})))
	case "com.apple.TextEdit":
		m.Launch("TextEdit", bundle, window(filepath.Base(path), m.Field("AXTextArea", "", mactest.Attrs{"AXValue": m.typedIntoTextEdit})))
	}
}

// typedIntoTextEdit joins the text of the key presses that were posted to it.
func (m *standInMac) typedIntoTextEdit() any {
	var units []uint16
	for line := range strings.Lines(testrig.Contents(m.Path + ".events")) {
		if strings.HasPrefix(line, "TextEdit posted 10 ") {
			for _, field := range strings.Fields(line)[10:] {
				unit, _ := strconv.ParseUint(field, 10, 16)
				units = append(units, uint16(unit))
			}
		}
	}
	return string(utf16.Decode(units))
}

func (m *standInMac) passesTheSelfTest(t *testing.T) {
	m.Launch("Rechner", "com.apple.calculator", window("private", m.Button("7")))
	go func() {
		for played := 0; t.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
			if lines := strings.Split(testrig.Contents(m.dir+"/opened"), "\n"); played < len(lines)-1 {
				m.launch(lines[played])
				played++
			}
		}
	}()
	cli, checks := testrig.CLI{T: t, Env: m.cli.Env}, []string{
		"frameworks", "desktop", "accessibility", "screen recording", "iTerm2", "Terminal", "Ghostty", "Warp",
		"iterm crop", "apple crop", "ghostty crop", "warp crop", "tree", "background click", "background typing", "capture",
		"program names", "processes", "ports", "prompts", "pane events", "work",
	}
	if runtime.GOOS == "linux" {
		// This build draws its overlay with X11.
		cli.Env, checks = append(testrig.StartDesktop(t).Env, cli.Env...), append(checks, "overlay")
	}
	report := testrig.Example(t, "docs/install.md", "--self-test").Run(cli.Env, m.dir)
	t.Log("\n" + report)
	for _, check := range checks {
		if !regexp.MustCompile(`(?m)^ok +` + check + `  `).MatchString(report) {
			t.Errorf("%s did not pass", check)
		}
	}
	if strings.Contains(report, "private") || strings.Contains(report, m.dir) {
		t.Error("the report holds a title, a text or a path")
	}
	left, _ := filepath.Glob(m.dir + "/action-self-test-*")
	if log := testrig.Contents(m.LogFile); log != "closed Finder\npressed 7\n" || len(left) > 0 {
		t.Errorf("the apps logged %q, and %v is left", log, left)
	}
}
