package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"syscall"

	"modernc.org/sqlite/vfs"
)

// From https://sqlite.org/fileformat2.html.
const (
	fileHeaderSize = 100
	logHeaderSize  = 32
	journalMagic   = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"
)

// folder is all that SQLite is given of the disk. Through an fs.FS it cannot write, delete or lock.
// Its usual layer, even read-only, waits for the owner's locks and leaves -wal and -shm files.
type folder string

func (f folder) Open(name string) (fs.File, error) { return open(filepath.Join(string(f), name)) }

// open does not wait on a named pipe.
func open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) }

// connect opens the database for the duration of use.
func connect(ctx context.Context, path string, hasLog bool, use func(*sql.Conn) error) error {
	layer, registered, err := vfs.New(folder(filepath.Dir(path)))
	if err != nil {
		return err
	}
	defer registered.Close()
	options := url.Values{"vfs": {layer}, "mode": {"ro"}, "_pragma": {"temp_store(memory)"}}
	if hasLog {
		// In this mode SQLite indexes the log in memory, and has no use for the -shm file.
		options.Add("_pragma", "locking_mode(exclusive)")
	} else {
		// Otherwise it would want to make a log for a database in WAL mode.
		options.Set("immutable", "1")
	}
	pool, err := sql.Open("sqlite", "file:"+url.PathEscape(filepath.Base(path))+"?"+options.Encode())
	if err != nil {
		return err
	}
	defer pool.Close()
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return use(conn)
}

// stamp changes whenever a page that was read may have. Adding to the log changes none.
type stamp struct {
	size, modified    int64
	header, logHeader string
	hasLog, midWrite  bool
}

func stampOf(path string) (stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}, err
	}
	header, err := head(path, fileHeaderSize)
	if err != nil {
		return stamp{}, err
	}
	logHeader, err := head(path+"-wal", logHeaderSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return stamp{}, err
	}
	journal, _ := head(path+"-journal", len(journalMagic))
	return stamp{
		size: info.Size(), modified: info.ModTime().UnixNano(), header: header, logHeader: logHeader,
		hasLog: logHeader != "", midWrite: journal == journalMagic,
	}, nil
}

func head(path string, size int) (string, error) {
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data := make([]byte, size)
	count, err := file.ReadAt(data, 0)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return string(data[:count]), err
}
