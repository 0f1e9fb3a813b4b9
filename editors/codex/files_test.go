package codex

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// The files here are synthetic.
const (
	someID  = "01a2ae04-e277-7151-9dfe-337901c9d1aa"
	meta    = `{"type":"session_meta","payload":{"cwd":"/src/api","originator":"Codex Desktop","source":"vscode"}}` + "\n"
	started = `{"type":"event_msg","payload":{"type":"task_started"}}` + "\n"
	said    = `{"type":"event_msg","payload":{"type":"agent_message","message":"Done."}}` + "\n"
	call    = `{"type":"response_item","payload":{"type":"function_call","call_id":"c"}}` + "\n"
	result  = `{"type":"response_item","payload":{"type":"function_call_output","call_id":"c"}}` + "\n"
	ended   = `{"type":"event_msg","payload":{"type":"task_complete"}}` + "\n"
)

func homeWith(t *testing.T, suffix, text string) string {
	home := t.TempDir()
	for path, text := range map[string]string{
		"sessions/2026/12/25/rollout-2026-12-25T16-24-45-" + someID + suffix: text, "thread-writer-locks/" + someID + ".lock": "",
	} {
		_ = os.MkdirAll(filepath.Dir(filepath.Join(home, path)), 0o700)
		if err := os.WriteFile(filepath.Join(home, path), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return home
}

func TestWhatAFileSays(t *testing.T) {
	filler := strings.Repeat(`{"type":"new_kind","payload":[1]}`+"\n", 20000)
	for about, c := range map[string]struct {
		suffix, text, last, problem string
		status                      surface.Status
	}{
		"done":                {text: meta + started + said + ended, last: "Done.", status: surface.StatusIdle},
		"half a line":         {text: meta + started + said + ended[:20], last: "Done.", status: surface.StatusWorking},
		"a very long one":     {text: meta + started + filler + said, last: "Done.", status: surface.StatusWorking},
		"failed":              {text: meta + started + `{"payload":{"type":"task_complete","error":{"message":"no"}}}` + "\n", status: surface.StatusFailed},
		"a damaged line":      {text: meta + started + "\x00\x00\n" + ended, status: surface.StatusIdle, problem: "lines are damaged"},
		"in a call":           {text: meta + started + call},
		"after a call":        {text: meta + started + call + result, status: surface.StatusWorking},
		"an interrupted call": {text: meta + started + call + ended, status: surface.StatusIdle},
		"empty":               {problem: "damaged"},
		"another format":      {text: `{"version":9}` + "\n", problem: "does not know"},
		"compressed":          {suffix: ".zst", text: "x", problem: "compressed"},
	} {
		home := homeWith(t, ".jsonl"+c.suffix, c.text)
		read := &thread{id: someID}
		read.readFiles(home)
		got := read.observation()
		if got.Surface.Status != c.status || got.Semantic.Fields["last_message"] != c.last || !strings.Contains(got.Partial, c.problem) || c.problem == "" && got.Partial != "" {
			t.Errorf("%s: got %+v", about, got)
		}
	}
}

func TestARevertedThreadIsReadFromItsLatestFile(t *testing.T) {
	home := homeWith(t, ".jsonl", meta+started+ended)
	testrig.Write(t, home+"/sessions/2026/12/25/rollout-2026-12-25T17-00-00-"+someID+"_01a2ae25-0000-7000-8000-000000000000.jsonl", meta+started+ended)
	testrig.Write(t, home+"/sessions/2027/01/09/rollout-2027-01-09T09-00-00-"+someID+"_01a2f9b0-0000-7000-8000-000000000000.jsonl", meta+started)
	read := &thread{id: someID}
	read.readFiles(home)
	if read.status != surface.StatusWorking {
		t.Errorf("got %+v", read)
	}
}

func TestAnOldThreadIsReadableButNotListed(t *testing.T) {
	a := New(Options{Home: homeWith(t, ".jsonl", meta+started+said)}).(*adapter)
	if listed, err := a.List(t.Context()); len(listed) != 0 || err != nil {
		t.Errorf("a lock that nobody holds gave %v, %v", listed, err)
	}
	old, err := a.Observe(t.Context(), surface.Surface{ID: "codex:" + someID}, surface.ObserveOptions{})
	if err != nil || old.Surface.Cwd != "/src/api" || old.Surface.Status != "" || old.Tree.Takes(surface.Type) {
		t.Errorf("got %+v, %v", old, err)
	}
	if _, err := a.Observe(t.Context(), surface.Surface{ID: "codex:../x"}, surface.ObserveOptions{}); surface.CodeOf(err) != surface.SurfaceNotFound {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAPlainShellIsHidden(t *testing.T) {
	for command, want := range map[string]string{
		"/usr/bin/zsh -lc 'make test'": "make test", "/tmp/bash -c 'ls'": "", "/bin/sh -c 'ls' ; rm x": "", `/bin/sh -c 'a'\''b'`: "", "ls": "",
	} {
		if got := withoutShell(command); got != want && (want != "" || got != command) {
			t.Errorf("%s is shown as %s", command, got)
		}
	}
}
