package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/action-tui/action/internal/sys/atomicfile"
	"github.com/action-tui/action/surface"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestCollectLeavesWhatIsWanted(t *testing.T) {
	store := NewStore(t.TempDir())
	start := func(name string) string { return must(store.Start(Manifest{Name: name}, true)).ID }
	ended, held, newer := start("ended"), start("held"), start("newer")
	start("recent")
	old, current := start("old"), start("current")
	must(store.End(ended))
	must(store.End(held))
	put(t, manifestPath(store.folderOf(newer)), `{"version":2}`)
	leftover, writing := filepath.Join(store.folderOf(held), atomicfile.DraftPrefix+"1"), filepath.Join(store.folderOf(held), atomicfile.DraftPrefix+"2")
	put(t, leftover, "{")
	put(t, writing, "{")
	release := store.Hold(held)
	for _, path := range []string{store.folderOf(old), store.folderOf(current), store.folderOf(newer), store.folderOf(held), leftover} {
		_ = os.Chtimes(path, time.Time{}, time.Now().Add(-2*time.Hour))
	}
	collect := func(dryRun bool, want ...string) {
		t.Helper()
		var names []string
		for _, info := range must(store.Collect(Retention{Open: time.Hour}, dryRun)) {
			names = append(names, info.Name)
		}
		if !slices.Equal(names, want) {
			t.Fatalf("removed %v, want %v", names, want)
		}
	}
	collect(true, "ended", "old")
	collect(false, "ended", "old")
	if left := must(filepath.Glob(filepath.Join(store.folderOf(held), ".*"))); !slices.Equal(left, []string{writing}) {
		t.Errorf("half-written files left: %v", left)
	}
	release()
	collect(false, "held")
	if folders := must(os.ReadDir(store.root())); len(folders) != 3 {
		t.Fatal(folders)
	}
}

func TestAHeldSessionSurvivesConstantCollection(t *testing.T) {
	store, done := NewStore(t.TempDir()), make(chan struct{})
	var group sync.WaitGroup
	defer group.Wait()
	defer close(done)
	group.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
				_, _ = store.Collect(Retention{}, false)
			}
		}
	})
	for range 200 {
		release, snapshot := store.Hold("Busy"), NewSnapshot()
		if err := store.Save("Busy", snapshot); err != nil {
			t.Fatal(err)
		}
		if _, err := store.Load(Caller{Session: "Busy"}, snapshot.ID); err != nil {
			t.Fatal(err)
		}
		release()
	}
}

func TestThePointerAndTheManifestWhenDamagedOrNewer(t *testing.T) {
	store := NewStore(t.TempDir())
	put(t, store.pointerPath(), `{"version":1,"session_id":"../x"}`)
	if _, err := store.Resolve(""); surface.CodeOf(err) != surface.InvalidArgs {
		t.Fatal(err)
	}
	id := must(store.Start(Manifest{}, true)).ID
	put(t, manifestPath(store.folderOf(id)), `{"vers`)
	if _, err := store.End(""); err == nil || must(store.Resolve("")) != Default || must(store.List())[0].Problem == "" {
		t.Fatal("a damaged session must be named as such, and stop being current:", err)
	}
	const newer = `{"version":7}`
	put(t, store.pointerPath(), newer)
	if _, err := store.Start(Manifest{}, true); err == nil || !strings.Contains(err.Error(), "version 7") || len(must(store.List())) != 1 {
		t.Fatal(err)
	}
	if text := must(os.ReadFile(store.pointerPath())); string(text) != newer {
		t.Fatalf("the newer file became %s", text)
	}
}

func TestATraceCutAtAnyByteKeepsEveryOtherLine(t *testing.T) {
	store, file := NewStore(t.TempDir()), filepath.Join(t.TempDir(), "trace")
	add := func(id string) {
		if err := store.Append(file, surface.Event{ID: id, Target: "é\n"}); err != nil {
			t.Fatal(err)
		}
	}
	add("first")
	add("torn")
	whole := string(must(os.ReadFile(file)))
	for cut := strings.IndexByte(whole, '\n') + 2; cut < len(whole)-1; cut++ {
		put(t, file, whole[:cut])
		add("next")
		if trace := must(ReadTrace(file)); len(trace.Events) != 2 || trace.Events[1].ID != "next" || trace.Skipped != 1 {
			t.Fatalf("cut at %d: %+v", cut, trace)
		}
	}
	put(t, file, whole+`{"version":2,"id":5}`)
	if _, err := ReadTrace(file); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Fatal(err)
	}
}
