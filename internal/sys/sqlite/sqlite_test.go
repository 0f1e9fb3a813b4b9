package sqlite_test

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/sys/sqlite"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const filled = `CREATE TABLE t(id INTEGER PRIMARY KEY, Owner TEXT, body BLOB);
WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM c WHERE i < 300)
INSERT INTO t SELECT i, 'o' || i, x'00ff' || zeroblob(i*7) FROM c`

// database is made by the sqlite3 program, which keeps it open.
func database(t *testing.T, statements string) (path string, run func(string) string) {
	path = filepath.Join(t.TempDir(), "a b?#%.db")
	run = testrig.SQLite(t, path)
	run(statements)
	return path, run
}

func owners(ctx context.Context, path, clause string, args ...any) (names []string, err error) {
	err = sqlite.Read(ctx, path, func(db *sqlite.DB) error {
		rows, err := db.Select(ctx, "t", []string{"owner", "body", "absent"}, clause, args...)
		names = nil
		for _, row := range rows {
			names = append(names, row["owner"])
		}
		return err
	})
	return names, err
}

func filesBeside(path string) map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		files[entry.Name()] = testrig.Contents(filepath.Join(filepath.Dir(path), entry.Name()))
	}
	return files
}

func TestCommitsAreSeenAndNothingIsWritten(t *testing.T) {
	const commit = "UPDATE t SET owner = 'new' WHERE id = 1"
	const unfinished = "; BEGIN; UPDATE t SET owner = 'unfinished'"
	for name, c := range map[string]struct{ pragmas, last string }{
		"a journal":                 {"journal_mode=persist", commit},
		"an exclusive lock":         {"locking_mode=exclusive", commit + unfinished},
		"a log":                     {"journal_mode=wal; PRAGMA cache_size=1", "PRAGMA wal_checkpoint(restart);" + commit + unfinished},
		"a log under a lock":        {"locking_mode=exclusive; PRAGMA journal_mode=wal", commit},
		"a log that is empty":       {"journal_mode=wal", commit + "; PRAGMA wal_checkpoint(truncate)"},
		"a log that has been saved": {"journal_mode=wal", commit + "; PRAGMA wal_checkpoint(full)"},
		"a log that is gone":        {"journal_mode=wal", commit + ";\n.open :memory:\nSELECT 1"},
	} {
		path, run := database(t, "PRAGMA "+c.pragmas+";"+filled)
		run(c.last)
		before := filesBeside(path)
		if got, err := owners(t.Context(), path, "WHERE id <= ? OR owner = ? ORDER BY body DESC", 2, "' OR 1 --"); fmt.Sprint(got, err) != "[o2 new] <nil>" {
			t.Errorf("with %s it gave %q, %v", name, got, err)
		}
		if !maps.Equal(filesBeside(path), before) {
			t.Errorf("with %s the files changed", name)
		}
	}
}

func TestALiveWriterIsNeverBlockedOrSeenHalfway(t *testing.T) {
	path, run := database(t, "PRAGMA journal_mode=wal; PRAGMA synchronous=off; PRAGMA wal_autocheckpoint=200;"+filled)
	run("UPDATE t SET owner = 0")
	writing, stop := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	defer readers.Wait()
	defer stop()
	readers.Go(func() {
		for writing.Err() == nil {
			got, err := owners(t.Context(), path, "")
			if err != nil && !strings.Contains(err.Error(), "middle of a write") || err == nil && (len(got) != 300 || got[0] != got[299]) {
				t.Errorf("a reader saw %q, %v", got, err)
			}
		}
	})
	// The writer has no busy timeout, so any lock in its way would end it.
	for round := 1; round <= 100; round++ {
		run(fmt.Sprint("UPDATE t SET owner = ", round))
		if got, err := owners(t.Context(), path, "WHERE id = 300"); fmt.Sprint(got) != fmt.Sprint([]int{round}) {
			t.Fatalf("commit %d was read as %q, %v", round, got, err)
		}
	}
	if got := run("PRAGMA wal_checkpoint(truncate); PRAGMA integrity_check"); got != "0|0|0\nok" {
		t.Errorf("the writer's checks gave %q", got)
	}
}

func TestAWriteDuringAReadRepeatsIt(t *testing.T) {
	path, run := database(t, "CREATE TABLE t(a); INSERT INTO t VALUES (1)")
	var seen []int64
	err := sqlite.Read(t.Context(), path, func(db *sqlite.DB) error {
		rows, err := db.Select(t.Context(), "t", []string{"a"}, "")
		seen = append(seen, rows[0].Int("a"))
		if len(seen) == 1 {
			run("UPDATE t SET a = 2")
		}
		return err
	})
	if fmt.Sprint(seen, err) != "[1 2] <nil>" {
		t.Errorf("it saw %v, %v", seen, err)
	}
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	for statements, want := range map[string]string{
		"CREATE TABLE other(a)": "no table t",
		"CREATE TABLE t(body); INSERT INTO t VALUES (zeroblob(68000000))":    "over 64 MB",
		"PRAGMA cache_size=1;" + filled + "; BEGIN; UPDATE t SET body = 'y'": "middle of a write",
	} {
		path, _ := database(t, statements)
		if _, err := owners(t.Context(), path, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gave %v", statements, err)
		}
	}
}

func TestDamageIsAnErrorAndNeverAPanic(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	db, err := sql.Open("sqlite", path)
	if err == nil {
		_, err = db.Exec("PRAGMA page_size=512;" + strings.Replace(filled, "i < 300", "i < 20", 1))
	}
	if err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	whole := testrig.Contents(path)
	random := rand.New(rand.NewPCG(1, 2))
	refused := 0
	for range 200 {
		data := []byte(whole)
		for range 40 {
			data[random.IntN(len(data))] = byte(random.IntN(256))
		}
		testrig.Write(t, path, string(data))
		if _, err := owners(t.Context(), path, ""); surface.CodeOf(err) == surface.ActionFailed {
			refused++
		}
	}
	if refused < 40 {
		t.Errorf("only %d damaged files were refused", refused)
	}
	if err := syscall.Mkfifo(path+"2", 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := owners(t.Context(), path+"2", ""); err == nil {
		t.Error("a named pipe was read")
	}
}
