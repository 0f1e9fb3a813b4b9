package engine_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// newKeepingRig also returns all that the engine has stored so far.
func newKeepingRig(t *testing.T, tracing engine.Tracing, nodes ...*node) (*rig, func() string) {
	dir, app := t.TempDir(), fake.New()
	tracing.File = filepath.Join(dir, "trace.jsonl")
	e := engine.New(engine.Options{Adapters: []surface.Adapter{app}, StateDir: dir, Trace: tracing})
	return &rig{Engine: e, app: app, on: engine.Scope{Surface: app.Window("App", nodes...)}}, func() (all string) {
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			all += testrig.Contents(path)
			return nil
		})
		return strings.ToLower(all)
	}
}

func TestSnapshotsStoreNoNameThatMayBeASecret(t *testing.T) {
	link := n("link", "https://bob:fixture@example.com/?token=fixture")
	link.Handle = "link"
	r, stored := newKeepingRig(t, engine.Tracing{}, link, n("button", "Copy sk-fixture"), n("terminal", "env K=fixture sleep"),
		n("option", "fixture"), n("match", "fixture"), n("path", "fixture"), n("tab", "fixture"), button("Save as", "save"))
	refs := r.refs(t)
	if _, err := r.Find(t.Context(), r.on, "fixture", 0); err != nil || strings.Contains(stored(), "fixture") {
		t.Errorf("%v; stored: %s", err, stored())
	}
	if entry, err := r.Entry(r.on, refs["save"]); entry.Name != "Save as" {
		t.Errorf("a plain label's entry is %+v, %v", entry, err)
	}
	if got := r.click(refs["link"]); got != "link" {
		t.Errorf("a ref without its name reached %s", got)
	}
}

func TestKeptTextLeavesOutSensitiveFields(t *testing.T) {
	month := fake.With(n("combobox", "Month", n("option", "fixture-month")), surface.StateSensitive)
	r, stored := newKeepingRig(t, engine.Tracing{Text: true}, fake.With(n("textbox", "Number"), surface.StateSensitive), n("textbox", "API key"),
		n("group", "Payment", n("textbox", "Code")), n("textbox", "City"), month)
	for field, value := range map[string]string{"Number": "fixture-1", "API key": "fixture-2", "Code": "fixture-3", "City": "London"} {
		if _, err := r.do(r.request(surface.Fill, field, value)); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := r.do(r.request(surface.Select, "Month", "fixture-month")); err != nil {
		t.Fatal(err)
	}
	if all := stored(); strings.Contains(all, "fixture") || !strings.Contains(all, "london") {
		t.Errorf("stored: %s", all)
	}
}

func TestATraceLeavesOutTypedTextThatANameEchoes(t *testing.T) {
	r, stored := newKeepingRig(t, engine.Tracing{}, n("textbox", "Note"))
	if _, err := r.do(r.request(surface.Fill, "Note", "my Fixture-9 text")); err != nil {
		t.Fatal(err)
	}
	theirs := n("textbox", "Search")
	theirs.Value = "fixture two"
	r.app.Window("App", theirs, button("Search for fixture two", "search"), button("Open FIXTURE-9…", "open"), button("Copy ghp_fixture1234567890", "copy"),
		n("listitem", "", text("my Fixture-9 text"), button("Delete", "x")), n("listitem", "", text("other"), button("Delete", "y")))
	refs := r.refs(t)
	for target, want := range map[string]string{refs["x"]: "x", refs["search"]: "search", refs["copy"]: "copy", "Open FIXTURE-9": "open", "No fixture-9": "ELEMENT_NOT_FOUND"} {
		if got := r.click(target); got != want {
			t.Errorf("%s reached %s", target, got)
		}
	}
	if all := stored(); strings.Contains(all, "fixture") || !strings.Contains(all, "button:search for …") {
		t.Errorf("stored: %s", all)
	}
}
