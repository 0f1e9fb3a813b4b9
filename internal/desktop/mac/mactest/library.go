// Package mactest builds a synthetic stand-in for macOS: a C library with the
// frameworks' symbols, which counts references.
package mactest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/testrig"
)

// Library is one test's own copy of the stand-in, so its counts and globals are that test's alone.
type Library struct {
	Path  string
	Paths mac.Paths
	live  func() int64
}

// compiled holds a func() ([]byte, error) for each list of sources.
var compiled sync.Map

func source(name string) string {
	return filepath.Join(testrig.Root(), "internal", "desktop", "mac", "mactest", "testdata", name)
}

// Build compiles the stand-in for CoreFoundation together with the given C
// files, which may include "standin.h". The test fails if it leaves an object
// alive, or does anything to one that would crash on a Mac.
func Build(t testing.TB, sources ...string) *Library {
	t.Helper()
	testrig.LinuxOnly(t, "the stand-in for macOS")
	compiler := testrig.Tool(t, "cc")
	path := filepath.Join(testrig.Dir(t), "standin.so")
	compile, _ := compiled.LoadOrStore(strings.Join(sources, "\x00"), sync.OnceValues(func() ([]byte, error) {
		args := []string{"-shared", "-fPIC", "-Wall", "-Werror", "-pthread", "-I", source(""), "-o", path, source("cf.c")}
		if output, err := exec.Command(compiler, append(append(args, sources...), "-ldl")...).CombinedOutput(); err != nil {
			return output, err
		}
		defer func() { _ = os.Remove(path) }()
		return os.ReadFile(path)
	}))
	code, err := compile.(func() ([]byte, error))()
	if err != nil {
		t.Fatalf("compiling the stand-in: %v\n%s", err, code)
	}
	if err := os.WriteFile(path, code, 0o700); err != nil {
		t.Fatal(err)
	}
	library := &Library{Path: path, Paths: mac.AllIn(path)}
	library.Func(t, &library.live, "standin_live")
	t.Cleanup(func() {
		defer func() {
			if faults := library.TakeFaults(); faults != "" {
				t.Errorf("this would crash on a Mac:\n%.2000s", faults)
			}
		}()
		if !t.Failed() {
			testrig.UntilEqual(t, 0, library.Live)
		}
	})
	return library
}

// Func binds one of the stand-in's functions.
func (l *Library) Func(t testing.TB, pointer any, symbol string) {
	t.Helper()
	loaded := l.Paths.Open("the stand-in")
	loaded.Func(pointer, symbol)
	if loaded.Err() != nil {
		t.Fatal(loaded.Err())
	}
}

// Live counts the objects that are not released. The garbage collector releases some, so it runs first.
func (l *Library) Live() int64 {
	if l.live() != 0 {
		runtime.GC()
	}
	return l.live()
}

// TakeFaults returns and forgets the misuses so far, by any process, one a line.
func (l *Library) TakeFaults() string {
	defer func() { _ = os.Remove(l.Path + ".faults") }()
	return testrig.Contents(l.Path + ".faults")
}
