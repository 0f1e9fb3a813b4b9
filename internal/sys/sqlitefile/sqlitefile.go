// Package sqlitefile reads rows from another program's SQLite database, while that program runs.
//
// It decodes the file format itself (https://sqlite.org/fileformat2.html). The SQLite library would
// slow the start of every command, wait for its owner's locks, and make files beside the database.
package sqlitefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	// MostBytes bounds one value, and the result of one query.
	MostBytes = 64 << 20

	attempts   = 40
	retryPause = 25 * time.Millisecond
)

var (
	errDamaged = errors.New("it is damaged, or is not a SQLite database")
	errBusy    = errors.New("it is in the middle of a write; if its program has crashed, start that once")
	errTooMuch = fmt.Errorf("the rows asked for are over %d MB", MostBytes>>20)
	errEnough  = errors.New("the query has its rows")
)

// Row holds nil, int64, float64, string and []byte. A whole number may be an int64 in a REAL column.
type Row map[string]any

// Text returns a text, a blob or a whole number as a string, and else "".
func (r Row) Text(column string) string {
	switch value := r[column].(type) {
	case string:
		return value
	case []byte:
		return string(value)
	case int64:
		return strconv.FormatInt(value, 10)
	}
	return ""
}

// Int returns a whole number, also one stored as text, and else 0.
func (r Row) Int(column string) int64 {
	number, _ := strconv.ParseInt(r.Text(column), 10, 64)
	return number
}

// Query chooses rows of one table.
type Query struct {
	Table string
	// Columns are the only ones decoded. One that the table lacks is absent from each row.
	Columns []string
	// Key, if set, is a column whose text must start with Prefix. If an index starts
	// with that column, only those rows are read, in its order and not the table's.
	Key, Prefix string
	// Backwards starts at the end, where the newest rows usually are.
	Backwards bool
	// Keep, if set, chooses among the rows. Limit, if set, ends the query at that many.
	Keep  func(Row) bool
	Limit int
}

// DB is a database as it was at one commit.
type DB struct {
	*pager
	schema []Row
}

// Read calls read, and again if a writer got in the way, so read must keep only its last results.
// It takes no lock, and writes nothing.
func Read(ctx context.Context, path string, read func(*DB) error) error {
	err := readOnce(ctx, path, read)
	for attempt := 1; errors.Is(err, errBusy) && attempt < attempts && ctx.Err() == nil; attempt++ {
		time.Sleep(retryPause)
		err = readOnce(ctx, path, read)
	}
	if _, ours := errors.AsType[*surface.Error](err); err == nil || ours {
		return err
	}
	code := surface.ActionFailed
	switch {
	case errors.Is(err, fs.ErrPermission):
		code = surface.PermDenied
	case ctx.Err() != nil:
		code = surface.Timeout
	}
	return surface.Errorf(code, "cannot read %s: %v", path, err)
}

func readOnce(ctx context.Context, path string, read func(*DB) error) error {
	p, err := openPager(ctx, path)
	if err != nil {
		return err
	}
	defer p.close()
	db := &DB{pager: p}
	err = p.load()
	if err == nil {
		db.schema, err = db.rows(schemaTable(), Query{Columns: []string{"type", "name", "tbl_name", "rootpage", "sql"}})
	}
	if err == nil {
		err = read(db)
	}
	if p.disturbed() {
		return errBusy
	}
	return err
}

// Rows runs a query. Tables WITHOUT ROWID or with generated columns are an error.
func (db *DB) Rows(q Query) ([]Row, error) {
	t, err := db.table(q.Table)
	if err != nil {
		return nil, err
	}
	if q.Key != "" && t.position(q.Key) < 0 {
		return nil, fmt.Errorf("its table %s has no column %s", q.Table, q.Key)
	}
	return db.rows(t, q)
}

func (db *DB) rows(t table, q Query) (rows []Row, err error) {
	size := 0
	take := func(c cell) error {
		if q.Key != "" {
			if key, _, err := db.row(t, c, []string{q.Key}); err != nil || !strings.HasPrefix(key.Text(q.Key), q.Prefix) {
				return err
			}
		}
		row, bytes, err := db.row(t, c, q.Columns)
		if err != nil || q.Keep != nil && !q.Keep(row) {
			return err
		}
		size += bytes
		if size > MostBytes {
			return errTooMuch
		}
		rows = append(rows, row)
		if len(rows) == q.Limit {
			return errEnough
		}
		return nil
	}
	if index := db.indexOn(t, q.Key); index != 0 && q.Prefix != "" {
		err = db.seek(index, t.root, q, take)
	} else {
		err = db.walk(t.root, q.Backwards, func(cell) (int, error) { return 0, nil }, take)
	}
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	return rows, nil
}

// seek finds rows through an index, each of whose entries ends with a rowid.
func (db *DB) seek(index, root uint32, q Query, take func(cell) error) error {
	place := func(entry cell) (int, error) {
		values, err := db.record(entry, func(i int) bool { return i == 0 })
		if err != nil {
			return 0, err
		}
		switch key := values[0].(type) {
		case string:
			return strings.Compare(key[:min(len(key), len(q.Prefix))], q.Prefix), nil
		case []byte:
			return 1, nil
		}
		return -1, nil
	}
	return db.walk(index, q.Backwards, place, func(entry cell) error {
		values, err := db.record(entry, func(int) bool { return true })
		if err != nil {
			return err
		}
		rowid, _ := values[len(values)-1].(int64)
		return db.walk(root, false, at(rowid), take)
	})
}

// row also returns about how much memory it takes.
func (db *DB) row(t table, c cell, names []string) (row Row, size int, err error) {
	positions := make([]int, len(names))
	wanted := make([]bool, len(t.columns))
	for i, name := range names {
		positions[i] = t.position(name)
		if positions[i] >= 0 {
			wanted[positions[i]] = true
		}
	}
	values, err := db.record(c, func(i int) bool { return i < len(wanted) && wanted[i] })
	if err != nil {
		return nil, 0, err
	}
	row = make(Row, len(names))
	for i, name := range names {
		switch position := positions[i]; {
		case position < 0:
		case t.columns[position].isRowid:
			row[name] = c.rowid
		case position >= len(values):
			// The row is older than the column.
			row[name] = t.columns[position].fallback
		default:
			row[name] = values[position]
		}
		size += 32 + len(row.Text(name))
	}
	return row, size, nil
}
