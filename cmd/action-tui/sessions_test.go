//go:build linux || darwin

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func startSession(cli testrig.CLI, flags ...string) string {
	var started session.Manifest
	cli.OK(&started, append([]string{"session", "start"}, flags...)...)
	return started.ID
}

func traceOf(cli testrig.CLI, flags ...string) (trace session.Trace) {
	cli.OK(&trace, append([]string{"trace", "show"}, flags...)...)
	return trace
}

func spawn(cli testrig.CLI, args ...string) *exec.Cmd {
	command := exec.Command(testrig.Binary(cli.T), args...)
	command.Env, command.Stdin = cli.Env, strings.NewReader(cli.Stdin)
	if err := command.Start(); err != nil {
		cli.T.Fatal(err)
	}
	cli.T.Cleanup(func() { _ = command.Process.Kill(); _ = command.Wait() })
	return command
}

func TestTheOrderInWhichASessionIsChosen(t *testing.T) {
	server, cli := start(t)
	pane, file := "tmux:"+server.Showing("x"), filepath.Join(server.Dir, "trace")
	read := func(cli testrig.CLI, args ...string) { cli.OK(nil, append(args, "-s", pane, "--trace", file)...) }
	read(cli, "read")
	pointer := startSession(cli)
	startSession(cli, "--no-switch")
	read(cli, "read")
	named := cli
	named.Env, named.Stdin = append(cli.Env, "ACTION_SESSION=variable"), `[{"command":"read"},{"command":"read","session":"item"}]`
	read(named, "read")
	read(named, "batch", "--session", "flag")
	cli.OK(nil, "session", "end")
	cli.Refused(surface.InvalidArgs, "session", "end")
	read(cli, "read")
	var used []string
	for _, event := range traceOf(cli, file).Events {
		used = append(used, event.Session)
	}
	if want := []string{"default", pointer, "variable", "flag", "item", "default"}; !slices.Equal(used, want) {
		t.Errorf("used %v, want %v", used, want)
	}
	if events := traceOf(cli, "--session", pointer).Events; len(events) > 0 {
		t.Errorf("--trace also wrote to the session: %+v", events)
	}
}

func TestGCLeavesASessionUntilItsProcessDies(t *testing.T) {
	server, cli := start(t)
	id := startSession(cli, "--no-switch")
	waiting := spawn(cli, "wait", "--text", "never", "--timeout", "5m", "-s", "tmux:"+server.Showing("x"), "--session", id, "--trace-strict")
	testrig.Until(t, "the wait", func() bool { return len(traceOf(cli, "--session", id).Events) == 1 })
	cli.OK(nil, "session", "end", id)
	var result struct{ Removed []string }
	if cli.OK(&result, "session", "gc", "--older-than", "1ns"); len(result.Removed) > 0 {
		t.Fatal(result)
	}
	_, _ = waiting.Process.Kill(), waiting.Wait()
	if cli.OK(&result, "session", "gc"); !slices.Equal(result.Removed, []string{id}) {
		t.Fatal(result)
	}
}

func TestWaitingOnAPane(t *testing.T) {
	server, cli := start(t)
	flood := "tmux:" + server.Pane("yes same")
	cli.OK(nil, "wait", "--text", "same", "-s", flood)
	cli.Refused(surface.Timeout, "wait", "--idle", "700ms", "--timeout", "1s", "-s", flood)
	server.Run("kill-pane", "-t", strings.TrimPrefix(flood, "tmux:"))
	cli.OK(nil, "wait", "--window", flood, "--state", "gone")
	cli.OK(nil, "wait", "--idle", "100ms", "-s", "tmux:"+server.Showing("quiet"))
}

func TestAPasswordPromptIsNeverTraced(t *testing.T) {
	server, cli := start(t)
	startSession(cli, "--trace-text")
	pane := server.Pane(`printf 'Name: '; read x; stty -echo; printf 'Key: '; read x; stty raw; printf 'Password: '; exec cat >/dev/null`)
	for _, answer := range [][2]string{{"Name:", "visible"}, {"Key:", "hunter2"}, {"Password:", "hunter2"}} {
		server.Shows(pane, answer[0])
		cli.OK(nil, "type", "--enter", answer[1], "-s", "tmux:"+pane, "--timeout", "20s")
	}
	if events := traceOf(cli).Events; len(events) != 3 || events[0].Text+events[1].Text+events[2].Text != "visible" {
		t.Fatalf("%+v", events)
	}
}

// checkStored fails unless every file is private, and whole but for a trace's last line.
func checkStored(t *testing.T, state string) {
	t.Helper()
	_ = filepath.WalkDir(state, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			t.Fatal(err)
		}
		if info, _ := entry.Info(); info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		var documents []string
		switch text := testrig.Contents(path); filepath.Ext(path) {
		case ".json":
			documents = []string{text}
		case ".jsonl":
			documents = slices.Collect(strings.Lines(text[:strings.LastIndexByte(text, '\n')+1]))
		}
		for _, document := range documents {
			var header struct{ Version int }
			if json.Unmarshal([]byte(document), &header) != nil || header.Version < 1 {
				t.Errorf("%s holds %.200q", path, document)
			}
		}
		return nil
	})
}

func TestFiftyProcessesShareASessionAndSomeAreKilled(t *testing.T) {
	server, cli := start(t)
	pane, file := server.Sink("stty raw -echo")
	state := filepath.Join(server.Dir, "action", "state")
	folder := filepath.Join(state, "sessions", startSession(cli))
	const typeItem = `{"command":"snapshot"},{"command":"type","args":{"target":"@e1","timeout":"60s","text":"<%d>"}}`
	var group sync.WaitGroup
	numbers := map[int]int{}
	for number := range 50 {
		doomed, rounds := number%5 == 0, 0
		if doomed {
			rounds = 2000
		}
		cli.Stdin = "[" + fmt.Sprintf(typeItem, number) + strings.Repeat(`,{"command":"snapshot"}`, rounds) + "]"
		process := spawn(cli, "batch", "-s", "tmux:"+pane, "--trace-strict")
		numbers[process.Process.Pid] = number
		group.Go(func() {
			if !doomed {
				if err := process.Wait(); err != nil {
					t.Errorf("process %d: %v", number, err)
				}
				return
			}
			// Each dies as its trace reaches another line: in a snapshot, in the action, or after it.
			testrig.Until(t, "its trace grow", func() bool {
				own, _ := filepath.Glob(fmt.Sprintf("%s/trace/%d-*", folder, process.Process.Pid))
				return len(own) == 1 && strings.Count(testrig.Contents(own[0]), "\n") > number/5
			})
			_, _ = process.Process.Kill(), process.Wait()
		})
	}
	cli.OK(nil, "session", "gc", "--older-than", "1ns")
	group.Wait()
	checkStored(t, state)
	cli.OK(nil, "type", "--into", "@e1", "<end>", "--timeout", "20s")
	testrig.Until(t, "the last text", func() bool { return strings.Contains(testrig.Contents(file), "<end>") })
	traced := map[int]surface.Delivery{}
	for _, event := range traceOf(cli).Events {
		if number, ours := numbers[event.PID]; ours && event.Command == "type" {
			traced[number] = event.Delivery
		}
	}
	for number := range 50 {
		times, delivery := strings.Count(testrig.Contents(file), fmt.Sprintf("<%d>", number)), traced[number]
		if times > 1 || times == 1 && delivery == "" || times == 0 && (number%5 != 0 || delivery != "" && delivery != surface.Uncertain) {
			t.Errorf("<%d> arrived %d times, and the trace says %q", number, times, delivery)
		}
	}
}

func TestAFullDiskLosesNothingAndRepeatsNothing(t *testing.T) {
	server, cli := start(t)
	pane, file := server.Sink("stty raw -echo")
	id := startSession(cli)
	cli.OK(nil, "snapshot", "-s", "tmux:"+pane)
	// A limit on file size makes writes stop partway, as a full disk does, and needs no privilege.
	full := func(blocks int, input string, args ...string) (reply struct {
		OK    bool
		Error *surface.Error
	}) {
		command := exec.Command("sh", append([]string{"-c", fmt.Sprintf(`ulimit -f %d; exec "$@"`, blocks), "sh", testrig.Binary(t), "--json"}, args...)...)
		command.Env, command.Stdin = cli.Env, strings.NewReader(input)
		if output, _ := command.Output(); json.Unmarshal(output, &reply) != nil {
			t.Fatalf("%v gave %q", args, output)
		}
		return reply
	}
	for _, args := range [][]string{{"snapshot"}, {"session", "start"}, {"type", "--into", "@e1", "never", "--trace-strict"}} {
		if reply := full(0, "", args...); reply.OK || reply.Error.Delivery != surface.NotDelivered {
			t.Errorf("%v gave %+v", args, reply)
		}
	}
	item := func(text string) string {
		return `{"command":"type","args":{"target":"@e1","timeout":"20s","text":"` + text + `"}}`
	}
	if reply := full(1, "["+item("a")+","+item("b")+","+item("c")+"]", "batch"); !reply.OK {
		t.Error(reply.Error)
	}
	cli.OK(nil, "type", "--into", "@e1", ".", "--timeout", "20s")
	received(t, file, "abc.")
	state := filepath.Join(server.Dir, "action", "state")
	checkStored(t, state)
	sessions, _ := os.ReadDir(filepath.Join(state, "sessions"))
	if trace := traceOf(cli); trace.Skipped > 0 || trace.Events[len(trace.Events)-1].Session != id || len(sessions) != 1 {
		t.Errorf("%+v in %v", trace, sessions)
	}
}
