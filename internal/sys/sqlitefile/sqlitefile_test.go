package sqlitefile_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/sys/sqlitefile"
	"github.com/action-tui/action/internal/testrig"
)

const filled = `CREATE TABLE "my items" ( -- a, comment (
	id INTEGER PRIMARY KEY, [key] TEXT UNIQUE ON CONFLICT REPLACE, n DECIMAL(10, 2) CHECK (n <> ','), body BLOB, owner TEXT);
CREATE INDEX by_owner ON "my items"(owner, n);
WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM c WHERE i < 1500)
INSERT INTO "my items" SELECT i*i*i-500, 'k' || (i*7919%1500) || printf('%.*c', i%7*60, 'é'), (1-i%2*2) << (i%63), printf('%.*c', i%11*i%5000, 'x') || i, 'o' || (i%9) FROM c;
DELETE FROM "my items" WHERE id%5 = 0;
ALTER TABLE "my items" ADD COLUMN late TEXT DEFAULT 'it''s'`

func database(t *testing.T, sql string) (string, func(string) string) {
	path := filepath.Join(t.TempDir(), "a.db")
	run := testrig.SQLite(t, path)
	run(sql)
	return path, run
}

// printed gives the rows as sqlite3 prints them.
func printed(ctx context.Context, path string, q sqlitefile.Query) (string, error) {
	var rows []sqlitefile.Row
	err := sqlitefile.Read(ctx, path, func(db *sqlitefile.DB) (err error) {
		rows, err = db.Rows(q)
		return err
	})
	lines := make([]string, len(rows))
	for i, row := range rows {
		var fields []string
		for _, column := range q.Columns {
			fields = append(fields, row.Text(column))
		}
		lines[i] = strings.Join(fields, "|")
	}
	return strings.Join(lines, "\n"), err
}

func TestRowsEqualSQLitesOwn(t *testing.T) {
	for _, pragmas := range []string{"page_size=512", "page_size=65536", "journal_mode=wal; PRAGMA wal_autocheckpoint=0", "auto_vacuum=full; PRAGMA locking_mode=exclusive"} {
		path, run := database(t, "PRAGMA "+pragmas+";"+filled)
		for clause, q := range map[string]sqlitefile.Query{
			"ORDER BY id":                                                {},
			"ORDER BY id DESC LIMIT 7":                                   {Backwards: true, Limit: 7},
			"WHERE n < 0 ORDER BY id LIMIT 9":                            {Keep: func(r sqlitefile.Row) bool { return r.Int("n") < 0 }, Limit: 9},
			"WHERE key GLOB 'k12*' ORDER BY key":                         {Key: "key", Prefix: "k12"},
			"WHERE owner = 'o3' ORDER BY n DESC, id DESC":                {Key: "owner", Prefix: "o3", Backwards: true},
			"WHERE substr(body, 1, 4) = 'xxxx' ORDER BY id DESC LIMIT 3": {Key: "body", Prefix: "xxxx", Backwards: true, Limit: 3},
		} {
			q.Table, q.Columns = "My Items", []string{"id", "KEY", "n", "body", "late", "absent"}
			want := run(`SELECT id, key, n, body, late, NULL FROM "my items" ` + clause)
			if got, err := printed(t.Context(), path, q); err != nil || got != want || want == "" {
				t.Errorf("%s, %s: got %.200q (%v), want %.200q", pragmas, clause, got, err, want)
			}
		}
	}
}

func TestOnlyCommitsAreSeenAndNothingIsWritten(t *testing.T) {
	path, run := database(t, "PRAGMA journal_mode=wal; PRAGMA cache_size=1;"+filled+"; PRAGMA wal_checkpoint(restart)")
	run(`UPDATE "my items" SET owner = 'new' WHERE id = -499; BEGIN; UPDATE "my items" SET owner = 'unfinished'`)
	folder := func() string {
		files, _ := filepath.Glob(path + "*")
		return fmt.Sprint(files, testrig.Contents(path), testrig.Contents(path+"-wal"), testrig.Contents(path+"-shm"))
	}
	before := folder()
	if got, err := printed(t.Context(), path, sqlitefile.Query{Table: "my items", Columns: []string{"owner"}, Limit: 2}); got != "new\no2" {
		t.Errorf("it gave %q, %v", got, err)
	}
	if folder() != before {
		t.Error("the files changed")
	}
}

func TestAWriteDuringAReadRepeatsIt(t *testing.T) {
	path, run := database(t, "CREATE TABLE t(a); INSERT INTO t VALUES (1)")
	var seen []int64
	err := sqlitefile.Read(t.Context(), path, func(db *sqlitefile.DB) error {
		rows, err := db.Rows(sqlitefile.Query{Table: "t", Columns: []string{"a"}})
		if seen = append(seen, rows[0].Int("a")); len(seen) == 1 {
			run("UPDATE t SET a = 2")
		}
		return err
	})
	if fmt.Sprint(seen, err) != "[1 2] <nil>" {
		t.Errorf("it saw %v, %v", seen, err)
	}
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	for sql, want := range map[string]string{
		"CREATE TABLE other(a)":                                                       "no table t",
		"CREATE TABLE t(a PRIMARY KEY) WITHOUT ROWID":                                 "not supported",
		"CREATE TABLE t(b AS (a+1), a)":                                               "not supported",
		"PRAGMA encoding='UTF-16'; CREATE TABLE t(a)":                                 "UTF-16",
		"CREATE TABLE t(a); INSERT INTO t VALUES (zeroblob(68000000))":                "over 64 MB",
		"PRAGMA cache_size=1;" + filled + `; BEGIN; UPDATE "my items" SET body = 'y'`: "middle of a write",
	} {
		path, _ := database(t, sql)
		if _, err := printed(t.Context(), path, sqlitefile.Query{Table: "t", Columns: []string{"a"}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gave %v", sql, err)
		}
	}
}

func TestDamageIsAnErrorAndNeverAPanic(t *testing.T) {
	path, _ := database(t, "PRAGMA page_size=512;"+strings.Replace(filled, "i < 1500", "i < 40", 1))
	whole, random, refused := testrig.Contents(path), rand.New(rand.NewPCG(1, 2)), 0
	for round := range 600 {
		data := []byte(whole)
		for range 12 {
			data[random.IntN(len(data))] = byte(random.IntN(256))
		}
		if err := os.WriteFile(path+"2", data[:len(data)-round%3/2*random.IntN(len(data))], 0o600); err != nil {
			t.Fatal(err)
		}
		q := sqlitefile.Query{Table: "my items", Columns: []string{"id", "n", "body", "late"}, Key: "key", Prefix: "k"[:round%2]}
		if _, err := printed(t.Context(), path+"2", q); err != nil {
			refused++
		}
	}
	if refused < 120 {
		t.Errorf("only %d damaged files were refused", refused)
	}
}
