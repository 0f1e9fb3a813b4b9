package session

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/surface"
)

func TestOnlyTheNewestAreKeptAndOnlyForTheOwner(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state")
	store := NewStore(dir)
	var last *Snapshot
	for range 80 {
		last = NewSnapshot()
		if err := store.Save("a", last); err != nil {
			t.Fatal(err)
		}
	}
	files := 0
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if info, _ := entry.Info(); info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		if !entry.IsDir() {
			files++
		}
		return nil
	})
	if _, err := store.Load(Caller{Session: "b"}, last.ID); err != nil || files != 64 {
		t.Errorf("%d files; loading the last: %v", files, err)
	}
}

func TestStoredForms(t *testing.T) {
	for content, want := range map[string]surface.Code{
		`{"version":1,"id":"s1","surfaces":[{"id":"tmux:%1","instance":"1.2.3"}],"refs":[{"role":"terminal","context":"a","anchor":"b"}]}`: "",
		`{"version":3,"refs":"another shape"}`: surface.InvalidArgs,
		`{"version":1,"refs":[{"surface":3}]}`: surface.SnapshotNotFound,
		`{"version":1,"id`:                     surface.SnapshotNotFound,
	} {
		store := NewStore(t.TempDir())
		folder, _ := store.folder("")
		_ = os.MkdirAll(filepath.Join(folder, "snapshots"), 0o700)
		_ = os.WriteFile(snapshotPath(folder, "s1"), []byte(content), 0o600)
		if _, err := store.Load(Caller{}, "s1"); surface.CodeOf(err) != want {
			t.Errorf("%s gave %v, want %q", content, err, want)
		}
	}
}

func TestANewerFileIsRefusedByNameAndLeftIntact(t *testing.T) {
	store := NewStore(t.TempDir())
	folder, _ := store.folder("")
	path := filepath.Join(folder, "latest.json")
	_ = os.MkdirAll(folder, 0o700)
	_ = os.WriteFile(path, []byte(`{"version":7}`), 0o600)
	err := store.SetLatest(Caller{}, Latest{Snapshot: "s1"})
	if content, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "version 7") || string(content) != `{"version":7}` {
		t.Errorf("got %v, and the file holds %s", err, content)
	}
}
