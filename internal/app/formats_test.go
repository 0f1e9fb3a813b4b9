package app

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/pack/taskfile"
	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/testrig"
)

// The samples are as people's disks hold them, so they are never edited. A new version gets a folder of its own.
func TestEveryStoredFormatOfVersion1Opens(t *testing.T) {
	const (
		sessionID = "run-lqtknuue"
		packHash  = "sha256:58b735f1a1c6afebcbe0eb448474b60dacf63bd934c95584c2a63b054abd6e52"
	)
	dir := testrig.Dir(t)
	if err := os.CopyFS(dir, os.DirFS("testdata/formats/1")); err != nil {
		t.Fatal(err)
	}
	a, err := Open(Options{Home: filepath.Join(dir, "home"), TmuxSocket: filepath.Join(dir, "none")})
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	holds := func(format string, got any, err error, wants ...string) {
		t.Helper()
		text, unencodable := json.Marshal(got)
		for _, want := range wants {
			if err = cmp.Or(err, unencodable); err != nil || !strings.Contains(string(text), want) {
				t.Errorf("%s: %s is not in %.2000s (%v)", format, want, text, err)
			}
		}
	}
	run := func(name, arguments string, wants ...string) {
		t.Helper()
		call := a.Call(ops.Common{Session: "reader"})
		holds(name, ops.Invoke(t.Context(), ops.Operations(), call, name, []byte(arguments)), nil, append(wants, `{"version":1,"ok":true,"command":"`+name)...)
	}

	c := a.Config
	holds("settings", []any{c.Keys, c.Patterns, c.Overlay.Preview, c.VisionModel != nil, c.Camofox.Port, c.TaskModel.Name}, nil,
		`[{"quit":["q","ctrl+q"]},{"ticket":"PROJ-\\d+"},true,true,9,"chooser"]`)
	manifest, err := a.Log.Store.Manifest("")
	holds("current session and its manifest", manifest, err,
		`{"session_id":"`+sessionID+`","name":"release","started_at":"2026-12-25T17:24:17.108164806Z","trace":true,"trace_text":true}`)
	latest, err := a.Log.Store.Latest(session.Caller{})
	holds("latest", latest, err, `{"snapshot":"simaiitq","surface":"tmux:%0"}`)
	snapshot, err := a.Log.Store.Load(session.Caller{}, "")
	holds("snapshot", snapshot, err, testrig.Contents(filepath.Join(dir, "home/state/sessions", sessionID, "snapshots/simaiitq.json")), `"name":"main.go:41"`)
	trace, err := a.Log.Store.Trace("")
	holds("trace", []any{len(trace.Events), trace}, err, `[3,`, `"skipped_lines":0`, `"command":"snapshot"`, `"code":"ELEMENT_NOT_FOUND"`,
		`"command":"type","surface":"tmux:%0","argument":"Enter","text_length":5,"text":"hello","ok":true,"channel":"tmux","risk":"background","delivery":"verified"`)

	run("recipe validate", `{"recipe":"user.every"}`, `"Every field"`, `"whole"`, `"quick"`, `"prompt"`)
	run("recipe validate", `{"recipe":"notes.pad"}`, `"Notes"`, `"write"`)
	run("pack list", `{}`, `"origin":"team","hash":"`+packHash+`","from":"/home/mira/files/notes.zip"`, `"notes.pad/write":{"does":["type"],"backgroundSafe":true`)
	run("pack import", fmt.Sprintf(`{"source":%q,"dry_run":true}`, filepath.Join(dir, "files/notes.zip")), packHash)
	run("batch", `{"items":`+testrig.Contents(filepath.Join(dir, "files/batch.json"))+`}`, `"name":"release"`, `"notes.pad"`, `"not_run":0`)

	task, err := taskfile.Read(filepath.Join(dir, "files/task.json"))
	if err != nil {
		t.Fatal(err)
	}
	holds("task", fmt.Sprint(task.Goal, task.Page.URL, task.Page.Origins, task.Page.Headless, task.Values, task.MaxSteps, task.Timeout, task.Chooser), nil,
		"Prepare a drafthttps://example.com/trip[https://example.com] true map[traveler:Mira] 7 1m30smodel")

	run("browser profile list", `{}`, `"name":"work","engine":"chrome"`)
	attached, err := a.Browser.Detach(t.Context(), true)
	holds("pairing", attached, err, `"app":"Chromium","data_dir":"/home/mira/chrome"`, `/home/mira/chrome/NativeMessagingHosts/action_tui.companion.json`)
}

func TestARecipeOfVersion2Opens(t *testing.T) {
	r, err := recipe.Load("testdata/formats/2/recipes/save-as.json")
	if err != nil {
		t.Fatal(err)
	}
	if last := r.Actions["replay"].Steps[2]; !last.Overwrite || last.Value != "path" || r.Targets[last.Subject].Dialog != "Save as..." {
		t.Fatalf("%+v", last)
	}
}
