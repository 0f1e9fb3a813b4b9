package testrig

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

var (
	// builds holds a func() error for each command that has been run.
	builds sync.Map
	// building lets each build reuse the packages that the one before it compiled.
	building sync.Mutex
)

func buildOnce(t testing.TB, cgo string, words ...string) {
	t.Helper()
	Outside(t, words[0])
	build, _ := builds.LoadOrStore(fmt.Sprint(words), sync.OnceValue(func() error {
		building.Lock()
		defer building.Unlock()
		command := exec.Command(words[0], words[1:]...)
		command.Dir = Root()
		command.Env = append(slices.Clip(startingEnv), "CGO_ENABLED="+cgo)
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%q: %w\n%s", words, err, output)
		}
		return nil
	}))
	if err := build.(func() error)(); err != nil {
		t.Fatal(err)
	}
}

// StandInBinary builds action-tui with the wiring for macOS, once, and returns its path.
func StandInBinary(t testing.TB) string {
	t.Helper()
	LinuxOnly(t, "the stand-in for macOS")
	program := filepath.Join(Root(), "bin", "test", "action-tui-macstandin")
	buildOnce(t, "0", "go", "build", "-tags", "macstandin", "-o", program, "./cmd/action-tui")
	return program
}

// Library runs `make lib` with these build tags, once, and returns the folder that holds the library and its header.
func Library(t testing.TB, tags string) string {
	t.Helper()
	Tool(t, "cc")
	// Test packages run side by side, and one must not replace what another has loaded.
	here, _ := filepath.Abs(".")
	folder := filepath.Join(Root(), "bin", "test", "lib-"+filepath.Base(here)+tags)
	buildOnce(t, "1", Tool(t, "make"), "lib", "VERSION=test", "LIBDIR="+folder, "TAGS="+withDesktopTag(tags))
	return folder
}

// CProgram compiles a C file against the Library, and returns the program's path.
func CProgram(t testing.TB, source, tags string) string {
	t.Helper()
	folder := Library(t, tags)
	program := filepath.Join(Dir(t), "program")
	buildOnce(t, "1", "cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-pthread", "-o", program, source,
		"-I", folder, "-L", folder, "-laction", "-Wl,-rpath,"+folder)
	return program
}
