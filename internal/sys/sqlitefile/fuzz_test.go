package sqlitefile_test

import (
	"path/filepath"
	"testing"

	"github.com/action-tui/action/internal/sys/sqlitefile"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// FuzzDatabase and FuzzLog damage what the real sqlite3 wrote.
func FuzzDatabase(f *testing.F) {
	database, _ := smallDatabase(f, "delete")
	testrig.FuzzFile(f, "a.db", readsOrSaysWhy, database)
}

func FuzzLog(f *testing.F) {
	database, log := smallDatabase(f, "wal")
	testrig.FuzzFile(f, "a.db-wal", func(t *testing.T, path string, data []byte) {
		path = path[:len(path)-len("-wal")]
		testrig.Write(t, path, database)
		readsOrSaysWhy(t, path, data)
	}, log)
}

func smallDatabase(f *testing.F, journal string) (database, log string) {
	path := filepath.Join(f.TempDir(), "seed.db")
	testrig.SQLite(f, path)("PRAGMA page_size=512; PRAGMA journal_mode=" + journal + `;
		CREATE TABLE t(id INTEGER PRIMARY KEY, "k" TEXT UNIQUE, v DEFAULT 'a''b'); INSERT INTO t VALUES (1, 'k1', 2.5), (2, 'k2', zeroblob(600))`)
	return testrig.Contents(path), testrig.Contents(path + "-wal")
}

func readsOrSaysWhy(t *testing.T, path string, _ []byte) {
	for _, q := range []sqlitefile.Query{{Backwards: true}, {Key: "k", Prefix: "k"}} {
		q.Table, q.Columns = "t", []string{"id", "k", "v"}
		if _, err := printed(t.Context(), path, q); err != nil && surface.CodeOf(err) != surface.ActionFailed {
			t.Fatal(err)
		}
	}
}
