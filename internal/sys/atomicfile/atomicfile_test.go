package atomicfile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/sys/atomicfile"
)

func TestAFileIsWrittenWholeOrLeftAlone(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, strings.Repeat("n", 255))
	expect := func(content string, mode fs.FileMode) {
		t.Helper()
		data, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(dir)
		info, err := os.Stat(path)
		if err != nil || string(data) != content || info.Mode() != mode || len(entries) != 1 {
			t.Fatalf("the file holds %q (%v, %v), and its folder %v", data, info, err, entries)
		}
	}

	if err := atomicfile.WriteNew(path, []byte("first"), 0o644); err != nil {
		t.Fatal(err)
	}
	expect("first", 0o644)

	if err := atomicfile.WriteNew(path, []byte("second"), 0o600); !errors.Is(err, fs.ErrExist) {
		t.Fatal("a taken name gave", err)
	}
	expect("first", 0o644)

	failure := errors.New("stopped halfway")
	err := atomicfile.WriteFunc(path, 0o600, func(draft *os.File) error {
		_, _ = draft.WriteString("half")
		return failure
	})
	if !errors.Is(err, failure) {
		t.Fatal("a failed fill gave", err)
	}
	expect("first", 0o644)

	if err := atomicfile.Write(path, []byte("third"), 0o600); err != nil {
		t.Fatal(err)
	}
	expect("third", 0o600)
}

func TestAnUnflushedWriteLeavesNoOldContentAndReplacesNoFolder(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "note")
	for _, content := range []string{"first", "second"} {
		err := atomicfile.WriteUnflushed(path, []byte(content), 0o600)
		data, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(dir)
		if err != nil || string(data) != content || len(entries) != 1 {
			t.Fatalf("the file holds %q (%v), and its folder %v", data, err, entries)
		}
	}
	folder := t.TempDir()
	if err := atomicfile.WriteUnflushed(folder, nil, 0o600); err == nil {
		t.Fatal("a folder was replaced")
	}
}
