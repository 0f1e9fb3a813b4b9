//go:build linux || darwin

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/attention"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// attached is a tmux server with a person at it. Their terminal is a pane of another server.
type attached struct {
	*testrig.Tmux
	testrig.CLI
	t        *testing.T
	outer    *testrig.Tmux
	terminal string
}

func attach(t *testing.T, server *testrig.Tmux) *attached {
	a := &attached{Tmux: server, CLI: testrig.CLI{T: t, Env: server.Env}, t: t, outer: testrig.StartTmux(t)}
	a.terminal = a.outer.Pane("TMUX= exec " + server.Program + " -u -S " + server.Socket + " attach -t work")
	testrig.Until(t, "a client", func() bool { return server.Run("list-clients") != "" })
	return a
}

func (a *attached) press(keys ...string) {
	for _, key := range keys {
		a.outer.Run("send-keys", "-t", a.terminal, key)
	}
}

func (a *attached) watchers() []string {
	return supervise.Watchers(sockets.In(filepath.Join(a.Dir, "action", "state")))
}

// startWatcher returns once the watcher has listed the panes.
func (a *attached) startWatcher(program string) {
	a.Tmux.Run("run-shell", program+" tmux-keys")
	testrig.Until(a.t, "the option", func() bool { return a.Tmux.Run("show", "-gq", "@action_status") != "" })
	// It writes to the folder that the test is about to remove.
	a.t.Cleanup(func() {
		a.Kill()
		testrig.Until(a.t, "the watcher to end with the server", func() bool { return len(a.watchers()) == 0 })
	})
}

func (a *attached) killWatcher() {
	path, _ := sockets.In(filepath.Join(a.Dir, "action", "state")).Path(a.watchers()[0])
	conn, pid, err := sockets.DialOwn(a.t.Context(), path)
	if err != nil {
		a.t.Fatal(err)
	}
	_ = conn.Close()
	_ = syscall.Kill(pid, syscall.SIGKILL)
	testrig.Until(a.t, "the watcher to end", func() bool { return len(a.watchers()) == 0 })
}

// logAlerts returns a function that reads what the user's command has got.
func (a *attached) logAlerts() func() []attention.Event {
	log := filepath.Join(a.Dir, "alerts.jsonl")
	testrig.Write(a.t, filepath.Join(a.Dir, "action", "config.toml"), testrig.Example(a.t, "docs/queue.md", "[alerts]").Text)
	return func() (events []attention.Event) {
		for line := range strings.Lines(testrig.Contents(log)) {
			var event attention.Event
			_ = json.Unmarshal([]byte(line), &event)
			events = append(events, event)
		}
		return events
	}
}

func (a *attached) counts() (counts attention.Counts) {
	a.OK(&counts, "status")
	return counts
}

func TestAQuestionOutOfSightReachesThePersonOnceAndAsText(t *testing.T) {
	testrig.EachTmux(t, func(t *testing.T, server *testrig.Tmux) {
		near, quiet, far := server.Shell("split-window"), server.Shell(), server.Shell("new-session", "-s", "far")
		a := attach(t, server)
		alerts := a.logAlerts()
		server.Run("source-file", testrig.Write(t, filepath.Join(server.Dir, "bar.conf"), testrig.Example(t, "docs/queue.md", "status-right").Text))
		a.startWatcher(testrig.Binary(t))
		const question = `#(touch ran) #{pid} #[bold] ##[a] ## 5%d ~ $HOME \; TOKEN=`
		server.Run("send-keys", "-t", near, "read -p 'In view? [y/N] '", "Enter")
		server.Run("send-keys", "-t", far, "clear; read -p '"+question+"hunter Go? [y/N] ' a; echo $a > answer", "Enter")
		a.outer.Shows(a.terminal, "(far:0) asks: "+question+"* Go? [y/N]")
		testrig.UntilEqual(t, "●2 / ●1 / ", func() string {
			return server.Format(near, "#{@action_status} / ") + server.Format(far, "#{@action_status} / ") + server.Format(quiet, "#{@action_status}")
		})
		testrig.Until(t, "the command", func() bool { return len(alerts()) > 0 })
		server.Run("send-keys", "-t", far, "y", "Enter")
		server.Run("send-keys", "-t", quiet, "ls /none", "Enter")
		testrig.Until(t, "the failure", func() bool { return len(alerts()) > 1 })
		if got := alerts(); len(got) != 2 || got[0].Surface.Question != question+"* Go? [y/N]" || got[1].Event != surface.NeedsFix {
			t.Errorf("the command got %+v", got)
		}
		if _, err := os.Stat(filepath.Join(server.Dir, "ran")); err == nil {
			t.Error("the question was run")
		}
		a.press("Escape")
		testrig.Until(t, "the status bar", func() bool {
			_, bar, _ := strings.Cut(a.outer.Screen(a.terminal), "[work]")
			return strings.Contains(bar, "1:bash✗1") && strings.Contains(bar, "●1 ✗1")
		})
		server.Run("run-shell", testrig.Binary(t)+" tmux-keys --no-watch")
		testrig.UntilEqual(t, "", func() string { return server.Run("show", "-gq", "@action_status") })
	})
}

func TestALongCommandIsUnseenUntilItIsLookedAt(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	pane := server.Shell()
	a := attach(t, server)
	server.Run("send-keys", "-t", pane, "sleep 7", "Enter")
	events := filepath.Join(server.Dir, "events")
	watch := exec.CommandContext(t.Context(), "sh", "-c", `exec "$0" watch --json > "$1"`, testrig.Binary(t), events)
	watch.Env = server.Env
	if err := watch.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = watch.Wait() })
	testrig.Until(t, "the event", func() bool {
		return strings.HasPrefix(testrig.Contents(events), `{"event":"done","surface":{"id":"tmux:`+pane)
	})
	a.OK(nil, "read", "-s", pane)
	if got := a.CLI.Run("status").Stdout; got != "1 done\n" {
		t.Errorf("the status is %q", got)
	}
	server.Run("select-window", "-t", pane)
	testrig.UntilEqual(t, attention.Counts{}, a.counts)
}

func TestTheWatcherIsReplacedAfterAnUpgrade(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	a := attach(t, server)
	program := filepath.Join(server.Dir, "action-tui")
	install := exec.Command("sh", "-c", `cp "$0" "$1"`, testrig.Binary(t), program)
	if err := install.Run(); err != nil {
		t.Fatal(err)
	}
	a.startWatcher(program)
	started := filepath.Join(server.Dir, "started")
	next := testrig.Write(t, program+".new", "#!/bin/sh\necho $1 >> "+started+"\nexec "+testrig.Binary(t)+` "$@"`)
	_ = os.Chmod(next, 0o700)
	_ = os.Rename(next, program)
	testrig.Holds(t, started, "tmux-watch\n")
	testrig.UntilEqual(t, 1, func() int { return len(a.watchers()) })
}

func TestAKeyBringsBackAKilledWatcher(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	pane := server.Shell()
	a := attach(t, server)
	a.startWatcher(testrig.Binary(t))
	a.killWatcher()
	server.Run("send-keys", "-t", pane, "read -p 'Back? [y/N] '", "Enter")
	a.press("C-b", "N")
	status := func() string { return server.Format(pane, "#{@action_status}") }
	testrig.UntilEqual(t, "●1", status)
	a.killWatcher()
	server.Run("run-shell", testrig.Binary(t)+" tmux-keys --no-watch")
	testrig.UntilEqual(t, "", status)
}

func TestARequestWaitsForThePersonWhileAWatcherRuns(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	pane := server.Shell()
	a := attach(t, server)
	a.startWatcher(testrig.Binary(t))
	server.Pane(testrig.Binary(t) + " focus --ask -s tmux:" + pane)
	a.outer.Shows(a.terminal, "asks: Take the focus?")
	if got := a.counts(); got.Waiting != 1 {
		t.Errorf("the counts are %+v", got)
	}
	a.press("C-b", "N")
	a.outer.Shows(a.terminal, "approve")
	testrig.Until(t, "the footer to offer y", func() bool { return !strings.Contains(a.outer.Screen(a.terminal), "read first") })
	a.press("y")
	testrig.UntilEqual(t, pane, func() string { return server.Format("work:", "#{pane_id}") })
}

func TestTheKeyBringsThePersonBackAndGivesWayToTheirOwn(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	far := server.Showing("over here", "new-session", "-s", "far")
	a := attach(t, server)
	server.Run("bind-key", "N", "new-window")
	server.Run("run-shell", testrig.Binary(t)+" tmux-keys --no-watch")
	if got := server.Run("list-keys", "-T", "prefix", "N"); !slices.Contains(strings.Fields(got), "new-window") {
		t.Errorf("N is now %s", got)
	}
	cockpit := server.Pane("exec "+testrig.Binary(t)+" -s tmux:"+far, "split-window", "-h", "-t", "work:")
	server.Run("select-pane", "-t", cockpit)
	server.Shows(cockpit, "over here")
	where := func() string { return server.Run("list-clients", "-F", "#{pane_id}") }
	a.press("t")
	testrig.UntilEqual(t, far, where)
	testrig.Until(t, "the visit", func() bool { return server.Format(cockpit, "#{@action-visit}") != "" })
	a.press("C-b", "a")
	testrig.UntilEqual(t, cockpit, where)
}

func TestNoMessageFreezesThePopup(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	first, second := server.Shell(), server.Shell()
	a := attach(t, server)
	alerts := a.logAlerts()
	a.startWatcher(testrig.Binary(t))
	server.Run("send-keys", "-t", first, "read -p 'First? [y/N] '", "Enter")
	a.outer.Shows(a.terminal, "asks: First?")
	a.press("C-b", "N")
	a.outer.Shows(a.terminal, "Yes")
	server.Run("send-keys", "-t", second, "read -p 'Second? [y/N] '", "Enter")
	testrig.UntilEqual(t, 2, func() int { return len(alerts()) })
	a.outer.Shows(a.terminal, "1 of 2")
	if strings.Contains(server.Run("show-messages"), "asks: Second?") {
		t.Error("tmux showed a message over the popup")
	}
}
