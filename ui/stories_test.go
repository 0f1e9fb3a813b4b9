package ui

import (
	"errors"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/action-tui/action/internal/testrig"
)

func (l *live) file(name string) string { return filepath.Join(l.Dir, name) }

func TestAQuestionRingsAndIsAnsweredInTwoKeys(t *testing.T) {
	l := server(t)
	agent := l.Pane(`read go; printf 'Run make deploy?\n> 1. Yes\n  2. No\n'; stty raw -echo; head -c1 >answer; stty sane; echo thanks; exec cat`)
	l.launch(40, "")
	l.shows("2 surfaces")
	l.Run("send-keys", "-t", agent, "Enter")
	l.shows("Run make deploy?")
	testrig.UntilEqual(t, "1", func() string { return l.Format(l.pane, "#{window_bell_flag}") })
	l.keys("a")
	l.shows("1-2 answer")
	l.keys("2")
	l.holds(l.file("answer"), "2")
}

func TestARunCanBeAnsweredAndInterruptedAndLogsItsExitCode(t *testing.T) {
	l := server(t)
	l.launch(40, "-s tmux:"+l.Shell())
	l.shows("i type")
	l.keys("r", `sh -c 'printf "Go on? [y/n] "; read a; echo $a >answer; exit 3'`, "Enter")
	l.shows("a answer")
	l.keys("a")
	l.shows("1-2 answer")
	l.keys("n")
	l.holds(l.file("answer"), "n\n")
	l.keys("4")
	l.shows("exit 3")
	l.keys("r", "sleep 600", "Enter")
	l.shows("running")
	l.keys("r", "touch late", "Enter")
	l.shows("sleep has the foreground")
	l.keys("i", "C-c", "C-]", "4")
	l.shows("exit 130")
	if _, err := os.Stat(l.file("late")); err == nil {
		t.Fatal("the refused command ran")
	}
}

func TestQuittingStartsTheCommandAndLeavesItRunning(t *testing.T) {
	l := server(t)
	shell := l.Shell()
	l.launch(40, "-s tmux:"+shell)
	l.shows("i type")
	l.keys("r", "head -n1 >heard; echo printed; echo $? >>heard", "Enter", "q")
	l.ends(0)
	testrig.UntilEqual(t, "0", func() string { return l.Format(shell, "#{pane_pipe}") })
	l.Run("send-keys", "-t", shell, "still here", "Enter")
	l.holds(l.file("heard"), "still here\n0\n")
}

func TestPickFromOnePaneAndPasteIntoAShell(t *testing.T) {
	const url = "https://example.com/?a=1&b=$HOME"
	l := server(t)
	l.Showing("日本語 "+url, "split-window", "-t", "work:0")
	shell := l.Shell()
	l.Run("send-keys", "-t", shell, "echo >got ")
	l.launch(60, "")
	l.shows("3 surfaces")
	l.keys("F")
	l.shows("日本語 a" + url)
	l.keys("a", "P", "work:1")
	l.shows("Types '" + url + "'")
	l.keys("Enter")
	l.Shows(shell, "'"+url+"'")
	l.Run("send-keys", "-t", shell, " end", "Enter")
	l.holds(l.file("got"), url+" end\n")
}

func TestALineThatThePaneWrappedIsNotBrokenTwice(t *testing.T) {
	l := server(t)
	// In 160 columns, the first line breaks after a space and the second within its URL.
	pane := l.Showing(strings.Repeat("word ", 31) + "last tail\n" + strings.Repeat("日本 ", 30) + "https://example.com/wrapped")
	l.launch(40, "-s tmux:"+pane)
	l.shows("last tail")
	l.shows("https://example.com/wrapped")
	l.keys("f")
	l.shows("attps://example.com/wrapped")
}

func TestCaptureSavesThePaneAndLogsTheCommand(t *testing.T) {
	xterm, desktop := testrig.Tool(t, "xterm"), testrig.StartDesktop(t)
	l := server(t, desktop.Env[slices.IndexFunc(desktop.Env, func(entry string) bool { return strings.HasPrefix(entry, "DISPLAY=") })])
	desktop.Spawn(xterm, "-T", "host", "-geometry", "200x40", "-bg", "#204060", "-e", l.Program, "-S", l.Socket, "attach")
	desktop.Window("host")
	testrig.UntilEqual(t, "200", func() string { return l.Format("%0", "#{window_width}") })
	l.launch(110, "-s tmux:%0")
	l.shows("i type")
	l.keys("c", "4")
	l.shows("saved")
	files, _ := filepath.Glob(l.file("work-0-0-cat-*.png"))
	if len(files) != 1 {
		t.Fatalf("the pictures are %v", files)
	}
	l.shows("action-tui capture -o " + files[0])
	picture, err := png.Decode(strings.NewReader(testrig.Contents(files[0])))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, _ := picture.At(100, 100).RGBA(); r>>8 != 0x20 || g>>8 != 0x40 || b>>8 != 0x60 || picture.Bounds().Dx()%89 != 0 {
		t.Fatalf("the picture is %v, in the colour %x %x %x", picture.Bounds(), r, g, b)
	}
}

// attachWithTheManualsLine starts the server afresh with the line as its config file, and returns a client's keyboard.
func attachWithTheManualsLine(t *testing.T, server *testrig.Tmux) (press func(keys string), drawn func() string) {
	line := testrig.Example(t, "docs/cockpit.md", "run-shell").Text
	bin, config, log := filepath.Join(server.Dir, "it's my #bin"), filepath.Join(server.Dir, "tmux.conf"), filepath.Join(server.Dir, "drawn")
	output, err := os.Create(log)
	if err := errors.Join(err, os.Mkdir(bin, 0o700), os.WriteFile(config, []byte(line), 0o600),
		exec.Command("cp", testrig.Binary(t), filepath.Join(bin, "action-tui")).Run()); err != nil {
		t.Fatal(err)
	}
	server.Kill()
	client := exec.Command(server.Program, "-u", "-S", server.Socket, "-f", config, "new-session", "-s", "work", "PS1='$ ' bash --norc")
	client.Dir = server.Dir
	client.Env = append(slices.Clone(server.Env), "ACTION_TMUX_SOCKET=", "PATH="+bin+":"+filepath.Dir(server.Program)+":"+os.Getenv("PATH"))
	tty, err := pty.StartWithSize(client, &pty.Winsize{Cols: 160, Rows: 40})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(output, tty) }()
	t.Cleanup(func() { _ = errors.Join(client.Process.Kill(), tty.Close(), client.Wait(), output.Close()) })
	drawn = func() string { return testrig.Contents(log) }
	testrig.Until(t, "the status line", func() bool { return strings.Contains(drawn(), "[work]") })
	server.Shows("%0", "$")
	return func(keys string) { _, _ = tty.WriteString(keys) }, drawn
}

func TestTheManualsLineBindsOneSidePane(t *testing.T) {
	testrig.EachTmux(t, func(t *testing.T, server *testrig.Tmux) {
		press, _ := attachWithTheManualsLine(t, server)
		after := func(keys, want string) {
			t.Helper()
			press(keys)
			testrig.UntilEqual(t, want, func() string {
				return strings.Join(strings.Fields(server.Run("list-panes", "-s", "-F", "#{window_index}#{pane_id}#{?#{&&:#{pane_active},#{window_active}},*,}")), " ")
			})
		}
		after("\x02a", "0%0 0%1*")
		server.Shows("%1", "1 surface")
		after("\x02a", "0%0* 0%1")
		after("\x02a", "0%0 0%1*")
		after("\x02c", "0%0 0%1 1%2*")
		after("\x02a", "0%0 1%2 1%1*")
		after("q", "0%0 1%2*")
		after("\x02a\x02a\x02a", "0%0 1%2 1%3*")
	})
}

func TestTheManualsLineBindsAPickerThatPastes(t *testing.T) {
	const url = "https://example.com/?a=1&b=2"
	testrig.EachTmux(t, func(t *testing.T, server *testrig.Tmux) {
		press, drawn := attachWithTheManualsLine(t, server)
		server.Showing("https://example.com/elsewhere")
		server.Showing("see "+url, "split-window", "-t", "%0")
		press("echo >got ")
		server.Shows("%0", "got")
		// The side pane is no source and no destination, also when it has the focus.
		press("\x02a")
		testrig.Until(t, "the cockpit", func() bool { return strings.Contains(drawn(), "3 surfaces") })
		press("\x02A")
		testrig.Until(t, "the popup", func() bool { return strings.Contains(drawn(), "'"+url+"'") })
		press("\r")
		server.Shows("%0", "'"+url+"'")
		server.Run("send-keys", "-t", "%0", " end", "Enter")
		testrig.UntilEqual(t, url+" end\n", func() string { return testrig.Contents(filepath.Join(server.Dir, "got")) })
	})
}
