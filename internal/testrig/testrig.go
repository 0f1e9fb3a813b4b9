// Package testrig gives tests private tmux servers, desktops and home folders,
// so that nothing they do reaches the person running them.
package testrig

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
)

// Timeout is how long a test waits for something that should happen. It is
// generous because it only matters when the test is about to fail.
const Timeout = slowdown * 20 * time.Second

// Outside marks a test that runs a program other than Action, and so leaves it out of `make quick`.
func Outside(t testing.TB, program string) {
	t.Helper()
	if testing.Short() {
		t.Skipf("it runs %s; `make test` includes it", program)
	}
	spareTheDesktop(t)
}

// Missing skips the test with the reason, or fails it under CI=true.
func Missing(t testing.TB, what string) {
	t.Helper()
	Outside(t, what)
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is missing; `make test` installs it", what)
	}
	t.Skipf("%s is missing; `make test` installs it", what)
}

// Tool returns the path of a program that the test needs. On a Mac, it skips the test if the program is Linux's.
func Tool(t testing.TB, name string) string {
	t.Helper()
	if !isOnAMac(name) {
		LinuxOnly(t, name)
	}
	Outside(t, name)
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}

// Installed returns the path of something that `make test` or `make bench` keeps outside the checkout.
func Installed(t testing.TB, name string) string {
	t.Helper()
	Outside(t, name)
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache"))
	path := filepath.Join(cmp.Or(os.Getenv("ACTION_TEST_TOOLS"), filepath.Join(cache, "action-tui")), name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, name)
	}
	return path
}

// Dir returns a private folder whose path is short enough for unix sockets, and has no link in it.
func Dir(t testing.TB) string {
	t.Helper()
	// On a Mac /tmp is a link, and programs report the folder behind it.
	base, err := filepath.EvalSymlinks("/tmp")
	if err != nil {
		t.Fatal(err)
	}
	dir, err := os.MkdirTemp(base, "act")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// Until polls the condition and fails the test when Timeout runs out.
func Until(t testing.TB, what string, condition func() bool) {
	t.Helper()
	if !poll(condition) {
		t.Fatalf("never saw %s", what)
	}
}

// UntilEqual polls until read returns want.
func UntilEqual[T comparable](t testing.TB, want T, read func() T) {
	t.Helper()
	var got T
	if !poll(func() bool { got = read(); return got == want }) {
		t.Fatalf("got  %.600q\nwant %.600q", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func poll(condition func() bool) bool {
	return wait.Within(context.Background(), Timeout, 10*time.Millisecond, condition)
}

// Contents returns a file's text, or "" while it does not exist.
func Contents(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// Write makes a file, and the folders above it, for the owner only.
func Write(t testing.TB, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// Holds polls until the file's text is want.
func Holds(t testing.TB, path, want string) {
	t.Helper()
	UntilEqual(t, want, func() string { return Contents(path) })
}
