// Package sqlite reads rows from another program's SQLite database, while that program runs.
// It takes no lock, makes no file and no copy, and sees the commits that are still in the write-ahead log.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	driver "modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// maxBytes bounds one value, and the result of one query.
	maxBytes = 64 << 20

	busyTimeout = time.Second
	retryPause  = 25 * time.Millisecond
)

var (
	errDamaged  = errors.New("it is damaged, or is not a SQLite database")
	errBusy     = errors.New("it is in the middle of a write; if its program has crashed, start that once")
	errTooLarge = fmt.Errorf("the rows asked for are over %d MB", maxBytes>>20)
)

// Row holds each column as text. NULL is empty.
type Row map[string]string

// Int returns a whole number, and else 0.
func (r Row) Int(column string) int64 {
	number, _ := strconv.ParseInt(r[column], 10, 64)
	return number
}

// DB is a database as it was at one commit.
type DB struct {
	conn *sql.Conn
}

// Read calls read, and again if a writer got in the way, so read must keep only its last results.
func Read(ctx context.Context, path string, read func(*DB) error) error {
	var err error
	wait.Within(ctx, busyTimeout, retryPause, func() bool {
		err = readOnce(ctx, path, read)
		return !errors.Is(err, errBusy)
	})
	if _, explained := errors.AsType[*surface.Error](err); err == nil || explained {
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

// readOnce has no lock to keep writers away, so it checks afterwards that none has changed a page.
func readOnce(ctx context.Context, path string, read func(*DB) error) error {
	// The log is beside the file itself, and not beside a link to it.
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	before, err := stampOf(path)
	if err != nil {
		return err
	}
	if before.midWrite {
		return errBusy
	}
	err = connect(ctx, path, before.hasLog, func(conn *sql.Conn) error {
		if _, err := driver.Limit(conn, lib.SQLITE_LIMIT_LENGTH, maxBytes); err != nil {
			return err
		}
		return read(&DB{conn})
	})
	if after, _ := stampOf(path); after != before {
		return errBusy
	}
	return plainError(err)
}

// Select reads columns of a table. One that the table lacks is absent from each row, since layouts change with
// their programs' versions. The table, the columns and the clause, such as "WHERE key = ?", are SQL: any value goes in args.
func (db *DB) Select(ctx context.Context, table string, columns []string, clause string, args ...any) ([]Row, error) {
	layout, err := db.query(ctx, "SELECT lower(name) AS name FROM pragma_table_info(?)", table)
	if err != nil {
		return nil, plainError(err)
	}
	if len(layout) == 0 {
		return nil, fmt.Errorf("it has no table %s", table)
	}
	// The constant keeps the query valid when the table has none of the columns.
	selected := []string{"NULL AS ''"}
	for _, column := range columns {
		if slices.ContainsFunc(layout, func(row Row) bool { return row["name"] == column }) {
			selected = append(selected, column+" AS "+column)
		}
	}
	rows, err := db.query(ctx, "SELECT "+strings.Join(selected, ", ")+" FROM "+table+" "+clause, args...)
	return rows, plainError(err)
}

func (db *DB) query(ctx context.Context, query string, args ...any) (rows []Row, err error) {
	result, err := db.conn.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	columns, err := result.Columns()
	if err != nil {
		return nil, err
	}
	values := make([]any, len(columns))
	for i := range values {
		values[i] = new(sql.NullString)
	}
	size := 0
	for result.Next() {
		if err := result.Scan(values...); err != nil {
			return nil, err
		}
		row := make(Row, len(columns))
		for i, column := range columns {
			row[column] = values[i].(*sql.NullString).String
			size += 32 + len(row[column])
		}
		if size > maxBytes {
			return nil, errTooLarge
		}
		rows = append(rows, row)
	}
	return rows, result.Err()
}

func plainError(err error) error {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		// The low byte is the code without its extension.
		switch failure.Code() & 0xff {
		case lib.SQLITE_CORRUPT, lib.SQLITE_NOTADB:
			return errDamaged
		case lib.SQLITE_TOOBIG:
			return errTooLarge
		}
	}
	return err
}
