package shell_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/shell"
)

type ran struct {
	Output   string
	ExitCode int `json:"exit_code"`
}

func TestRunInEachShell(t *testing.T) {
	t.Parallel()
	for name, line := range map[string]string{"bash": "bash --norc", "zsh": "zsh -f", "fish": "fish --no-config"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			testrig.Tool(t, name)
			o, id := w.wrap("exec " + line)
			testrig.Until(t, "a prompt", func() bool { return w.surfaces()[0].Status == surface.StatusIdle && w.read(id) != "" })
			var got ran
			if w.OK(&got, "run", "-s", id, `cd /usr; echo 'é;' >&2; sh -c 'exit 7'`); got != (ran{"é;\n", 7}) {
				t.Errorf("got %+v", got)
			}
			o.gets("é;\r\n")
			var want strings.Builder
			for n := range 30000 {
				fmt.Fprintln(&want, n+1)
			}
			if w.OK(&got, "run", "-s", id, "seq 30000"); got != (ran{Output: want.String()}) {
				t.Errorf("got %d bytes of %d, and code %d", len(got.Output), want.Len(), got.ExitCode)
			}
			if s := w.surfaces()[0]; s.ID != id || s.App != name || s.Cwd != "/usr" || s.Self {
				t.Errorf("listed as %+v", s)
			}
			if w.OK(&got, "run", "-s", id, testrig.Binary(t)+" surfaces --json"); !strings.Contains(got.Output, `"self":true`) {
				t.Errorf("from inside: %s", got.Output)
			}
			o.send("half")
			w.shows(id, "half")
			w.Refused(surface.NotActionable, "run", "-s", id, "--timeout", "300ms", "true")
		})
	}
}

func TestARunThatIsNotReadLetsTheShellGoOn(t *testing.T) {
	w := newWorld(t)
	_, id := w.wrap("PS1='$ ' exec bash --norc")
	w.shows(id, "$")
	w.open("sh", "-c", `"$0" run -s "$1" "$2" 2>complaint | { until [ -f finished ]; do sleep 0.05; done; cat >/dev/null; }`,
		testrig.Binary(t), id, `yes "$(printf %070d 0)" | head -n 300000; echo yes >finished`)
	w.holds("finished", "yes\n")
	testrig.Until(t, "the loss reported", func() bool { return strings.Contains(testrig.Contents(w.file("complaint")), "read too slowly") })
}

func TestInputArrivesAsSent(t *testing.T) {
	w := newWorld(t)
	_, id := w.wrap(`stty raw -echo; printf plain; head -c 9 >plain; printf '\033[?2004h\033[?1h asked'; head -c 22 >asked; printf ' big'; cat >big`)
	w.shows(id, "plain")
	w.OK(nil, "type", "-s", id, "a\nb")
	w.OK(nil, "press", "-s", id, "Up", "Home")
	w.holds("plain", "a\nb\x1b[A\x1b[H")
	w.shows(id, "asked")
	w.OK(nil, "type", "-s", id, "a\nb")
	w.OK(nil, "press", "-s", id, "Up", "Home", "ctrl+c")
	w.holds("asked", "\x1b[200~a\nb\x1b[201~\x1bOA\x1bOH\x03")
	w.shows(id, "big")
	w.Stdin = strings.Repeat("é\xff\x00 $(x)", 1<<17)
	w.OK(nil, "type", "-s", id, "--stdin")
	w.holds("big", w.Stdin)
}

func TestAQuestionIsSeenAndAnswered(t *testing.T) {
	w := newWorld(t)
	_, id := w.wrap(`printf '\033]2;✳ ship; now\007Deploy? [y/n] '; read a; echo "$a" >answer; cat >rest`)
	w.shows(id, "Deploy?")
	if s := w.surfaces()[0]; s.Status != surface.StatusWaiting || s.Title != "✳ ship; now" {
		t.Errorf("listed as %+v", s)
	}
	w.OK(nil, "click", "-s", id, "option:No")
	w.holds("answer", "n\n")
	w.Refused(surface.NotActionable, "type", "-s", id, "--timeout", "300ms", strings.Repeat("x", 5000))
}

func TestHistoryAndMarks(t *testing.T) {
	w := newWorld(t)
	o, id := w.wrap(`stty -echo; seq 100; read _; printf '\033]133;C\007'; seq 50; printf '\033]133;D;3\007\033]133;A\007$ '; cat`)
	w.shows(id, "100")
	if got := w.read(id, "--from", "-2", "--to", "0"); got != "76\n77\n78" {
		t.Errorf("rows: %q", got)
	}
	w.Refused(surface.ActionNotSupported, "extract", "output", "-s", id)
	o.send("\r")
	w.shows(id, "$")
	var got struct{ Items []ran }
	w.OK(&got, "extract", "output", "-s", id)
	if lines := strings.Split(got.Items[0].Output, "\n"); len(lines) != 50 || lines[0] != "1" || got.Items[0].ExitCode != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestAnotherProtocolIsRefusedByName(t *testing.T) {
	w := newWorld(t)
	listener, err := sockets.In(w.file("state")).Listen("shell-new")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_, _ = conn.Write([]byte(`{"Version":99}` + "\n"))
			_ = conn.Close()
		}
	}()
	if failure := w.Refused(surface.ActionNotSupported, "type", "-s", "shell:new", "x"); !strings.Contains(failure.Message, "version 99") {
		t.Error(failure)
	}
}

func TestAHeadlessHost(t *testing.T) {
	w := newWorld(t)
	folder, long := string(sockets.In(w.file("state"))), "https://example.com/"+strings.Repeat("a", 150)
	host, err := shell.Start(shell.Program{Dir: w.dir, SocketFolder: folder, Args: []string{"sh", "-c", `stty -icanon -echo; printf 'ab\033[6n'; head -c 6 >reply
		echo " ` + long + ` T-42"; printf '\033]8;;https://a.test/x;y\007here\033]8;;\007\n'; read _; stty size; exit 4`}})
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	w.holds("reply", "\x1b[1;3R")
	w.shows(host.ID(), "here")
	adapter := shell.New(shell.Options{SocketFolder: folder, Patterns: map[string]*regexp.Regexp{"ticket": regexp.MustCompile(`T-\d+`)}})
	ctx, cancel := context.WithTimeout(t.Context(), testrig.Timeout)
	defer cancel()
	changes, err := adapter.(surface.Watcher).Watch(ctx, surface.Surface{ID: host.ID()})
	if err != nil {
		t.Fatal(err)
	}
	host.Resize(50, 12)
	if _, open := <-changes; !open {
		t.Error("no change was signalled")
	}
	seen, err := adapter.Observe(ctx, surface.Surface{ID: host.ID()}, surface.ObserveOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var targets []string
	for _, node := range seen.Tree.Children {
		if node.Role != surface.RoleText {
			targets = append(targets, node.Name)
		}
	}
	if got := strings.Join(targets, " "); got != long+" T-42 https://a.test/x;y" {
		t.Errorf("targets: %s", got)
	}
	w.OK(nil, "press", "-s", host.ID(), "Enter")
	w.shows(host.ID(), "12 50")
	testrig.UntilEqual(t, "failed [exited with code 4]", func() string { s := w.surfaces()[0]; return fmt.Sprint(s.Status, " ", s.Conditions) })
	w.Refused(surface.NotActionable, "type", "-s", host.ID(), "--timeout", "300ms", "x")
}

// bare has the tools that the demo needs, and no tmux.
func bare(t *testing.T) world {
	tools := testrig.Dir(t)
	for _, name := range []string{"sh", "bash", "sleep", "date", "mkdir", "stty"} {
		_ = os.Symlink(testrig.Tool(t, name), filepath.Join(tools, name))
	}
	return newWorld(t, "PATH="+tools)
}

func (w world) cleansUpAfter(o *outer, shells []surface.Surface) {
	w.T.Helper()
	if code := o.exitCode(); code != 0 {
		w.T.Errorf("exit code %d", code)
	}
	left, _ := os.ReadDir(w.file("state/run"))
	for _, s := range shells {
		if p, _ := os.FindProcess(s.PID); p.Signal(syscall.Signal(0)) == nil || len(left) > 0 {
			w.T.Errorf("%s is still there; sockets: %v", s.ID, left)
		}
	}
}

func TestTheCockpitOpensAShellOnABareMachine(t *testing.T) {
	w := bare(t)
	o := w.open(testrig.Binary(t))
	testrig.Until(t, "a shell", func() bool { return len(w.surfaces()) == 1 })
	shells := w.surfaces()
	o.resize(100, 30)
	o.send("iwhile :; do stty size >size; [ -f done ] && exit 6; sleep 0.1; done\r")
	w.holds("size", "22 96\n")
	_ = os.WriteFile(w.file("done"), nil, 0o600)
	o.gets("exited with code 6")
	_ = o.command.Process.Signal(syscall.SIGTERM)
	w.cleansUpAfter(o, shells)
}

func TestTheDemoNeedsNoTmux(t *testing.T) {
	w := bare(t)
	o := w.open(testrig.Binary(t), "demo")
	o.gets("Deploy to production?")
	shells := w.surfaces()
	if len(shells) != 3 {
		t.Errorf("surfaces: %+v", shells)
	}
	w.OK(nil, "click", "-s", "deploy", "option:Yes")
	w.shows("deploy", "Deployed.")
	o.send("q")
	w.cleansUpAfter(o, shells)
}
