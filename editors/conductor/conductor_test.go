package conductor

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func synthetic(t *testing.T) (*adapter, func(string) string) {
	path := filepath.Join(t.TempDir(), "conductor.db")
	sql := testrig.SQLite(t, path)
	sql(testrig.Contents("testdata/synthetic.sql"))
	return New(Options{Database: path, Running: func() bool { return true }}).(*adapter), sql
}

func listing(t *testing.T, a *adapter) (text string) {
	listed, err := a.List(t.Context())
	if err != nil {
		return err.Error()
	}
	for _, s := range listed {
		observation, _ := a.Observe(t.Context(), s, surface.ObserveOptions{})
		text += fmt.Sprintf("%s %s %s %s %s%s%s; ", s.ID, s.Title, s.Cwd, observation.Semantic.Fields["branch"], s.Status, strings.Join(s.ConditionTexts(), ""), observation.Partial)
	}
	return text
}

const usual = "conductor:b shop/lima /w/lima new-bill failed; conductor:a shop/oslo /w/oslo fix-cart working; "

func TestSyntheticLayouts(t *testing.T) {
	for change, want := range map[string]string{
		"SELECT 1": usual,
		"ALTER TABLE workspaces RENAME id TO local_id":                             usual,
		"DROP TABLE repos; ALTER TABLE workspaces DROP workspace_path":             "conductor:a oslo  fix-cart working",
		"UPDATE sessions SET status = 'waiting' WHERE id = '1'":                    "fix-cart waiting",
		"UPDATE sessions SET status = 'dreaming'":                                  "fix-cart status unknown",
		"DROP TABLE sessions":                                                      "cannot read the agents' status",
		"ALTER TABLE workspaces RENAME id TO uuid":                                 "a layout that Action does not know",
		"DROP TABLE workspaces":                                                    "workspaces (ACTION_FAILED)",
		"INSERT INTO workspaces (id) SELECT value FROM generate_series(1, 100000)": "conductor:99901 99901   ; ",
	} {
		a, sql := synthetic(t)
		sql(change)
		if got := listing(t, a); !strings.Contains(got, want) || want == usual && got != usual || strings.Count(got, ";") > maxWorkspaces {
			t.Errorf("after %s: %.300s", change, got)
		}
	}
}

func TestSettingsAreNeverReadAndNothingIsWritten(t *testing.T) {
	a, sql := synthetic(t)
	offset, _ := strconv.Atoi(sql("SELECT (rootpage - 1) * 4096 FROM sqlite_master WHERE name = 'settings'"))
	sql("PRAGMA wal_checkpoint(TRUNCATE)")
	// Any read of the table would now fail.
	data := []byte(testrig.Contents(a.Database))
	clear(data[offset : offset+4096])
	_ = os.WriteFile(a.Database, data, 0o600)
	if got := listing(t, a); offset == 0 || got != usual || testrig.Contents(a.Database) != string(data) {
		t.Errorf("got %s", got)
	}
	_ = os.WriteFile(a.Database, []byte(strings.Repeat("junk", 2000)), 0o600)
	if got := listing(t, a); !strings.Contains(got, "damaged") {
		t.Errorf("junk gave %s", got)
	}
	if a.Running = func() bool { return false }; listing(t, a) != "" {
		t.Error("a closed app was read")
	}
}

func TestAWorkspaceGetsOnlyItsOwnControls(t *testing.T) {
	a, _ := synthetic(t)
	desktop := fake.NewDesktop()
	id := desktop.Window("Conductor", fake.With(fake.Node(surface.RoleLink, "oslo"), surface.StateSelected),
		fake.Node(surface.RoleLink, "new-bill"), fake.Node(surface.RoleButton, "Archive"))
	desktop.Edit(id, func(o *surface.Observation) { o.Surface.App = app })
	a = New(Options{Database: a.Database, Running: a.Running, Desktop: desktop}).(*adapter)
	for workspace, want := range map[string]string{"conductor:a": "oslo new-bill Archive ", "conductor:b": "new-bill "} {
		observation, _ := a.Observe(t.Context(), surface.Surface{ID: workspace}, surface.ObserveOptions{})
		before, got := len(desktop.Received()), ""
		for node := range observation.Tree.All() {
			if step := (surface.Step{Action: surface.Action{Verb: surface.Click}, Observation: observation, Target: node}); len(a.Routes(step)) > 0 {
				desktop.RequireRefusals(t, func() error {
					_, err := a.Act(t.Context(), step)
					return err
				})
			}
		}
		for _, step := range desktop.Received()[before:] {
			got += step.Target.Name + " "
		}
		if got != want {
			t.Errorf("%s could click %q, want %q", workspace, got, want)
		}
	}
}
