package taskfile_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/internal/pack/taskfile"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

const sample = `{
"version": 1,
"goal": "Go",
"page": {"url": "https://example.com/"},
"verify": {"text": "Done"},
}`

func read(t *testing.T, text string) (*taskfile.File, error) {
	path := filepath.Join(t.TempDir(), "task.json")
	if err := errors.Join(os.WriteFile(path, []byte(text), 0o600), os.WriteFile(filepath.Join(filepath.Dir(path), "a b.html"), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	return taskfile.Read(path)
}

func TestFaultsArePointedAt(t *testing.T) {
	const last, page, verify = "\n}", `"page": {"url": "https://example.com/"}`, `{"text": "Done"}`
	for _, c := range [][3]string{
		{`1,`, `2, "new": 1,`, "2:12: this is format version 2"},
		{`"version": 1,`, ``, `1:1: this needs the field "version"`},
		{`"Go"`, `" "`, "3:9: the goal is empty"},
		{page + ",", ``, `1:1: a task needs a "page"`},
		{page, `"window": {"title": ""}`, "4:21: the title is empty"},
		{`https://example.com/`, `javascript:go()`, "4:17: the page's URL"},
		{`https://example.com/`, `./missing.html`, "4:17: there is no file"},
		{`/"}`, `/", "origins": ["https://*.example.com"]}`, "4:52: origin 1 is not"},
		{`/"}`, `/", "origins": ["https://other.example"]}`, "4:52: the origins leave out"},
		{verify, `{"text": " "}`, "5:11: this verifier would always hold"},
		{verify, `{"value": "a"}`, `5:12: "value" needs`},
		{last, "\n" + `"window": {"title": "a"}}`, "6:1: a task has"},
		{last, "\n" + `"authorise": {}}`, "6:1: there is no field"},
		{last, "\n" + `"authorize": {"click": ["@e1"]}}`, "6:25: a task names a target"},
		{last, "\n" + `"maxSteps": 0}`, "6:13: maxSteps"},
		{last, "\n" + `"timeout": "5"}`, "6:12: the timeout"},
		{last, "\n" + `"chooser": "dice"}`, "6:12: there is no chooser"},
	} {
		if _, err := read(t, strings.Replace(sample, c[0], c[1], 1)); surface.CodeOf(err) != surface.InvalidArgs || !strings.Contains(err.Error(), "task.json:"+c[2]) {
			t.Errorf("%s gave %v, want %s", c[1], err, c[2])
		}
	}
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	f, err := read(t, "\ufeff// A note\r\n"+strings.NewReplacer("\n}", `"Timeout": "5M", "CHOOSER": "Model"}`, "https://example.com/", "./a b.html").Replace(sample))
	if err != nil || f.Timeout != 5*time.Minute || f.Chooser != taskfile.Model || !strings.HasPrefix(f.Page.URL, "file:///") || !strings.HasSuffix(f.Page.URL, "/a%20b.html") {
		t.Errorf("%+v, %v", f, err)
	}
}

func TestTheRulesOfAFile(t *testing.T) {
	f, err := read(t, `{"version": 1, "goal": "Go", "window": {"title": "Deploys"}, "values": {"tag": "v1"},
		"verify": {"element": "textbox:Release", "value": "v1"}, "authorize": {"click": ["group:Staging > Delete"]}}`)
	if err != nil {
		t.Fatal(err)
	}
	app := fake.New()
	app.Window("Deploys", fake.Node("group", "Production", fake.Node("button", "Delete")), fake.Node("group", "Staging", fake.Node("button", "Delete")), fake.Node("textbox", "Release"))
	f.Choose = func(context.Context, task.Offer) (int, error) { return 0, nil }
	result, err := task.Run(t.Context(), task.Host{Engine: engine.New(engine.Options{Adapters: []surface.Adapter{app}, StateDir: t.TempDir()})}, f.Task)
	if got := app.Received(); err != nil || len(got) != 2 || got[0].Target != got[0].Observation.Tree.Children[1].Children[0] || got[1].Action.Text != "v1" {
		t.Errorf("%+v, %v", result, err)
	}
}
