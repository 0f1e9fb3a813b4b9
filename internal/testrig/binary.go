package testrig

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Root returns the top folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// The go command replaces its output atomically and skips an up-to-date one, so
// test packages that run side by side can share the file.
var buildBinary = sync.OnceValues(func() ([]byte, error) {
	build := exec.Command("go", "build", "-tags="+withDesktopTag(""), "-o", binaryPath(), "./cmd/action-tui")
	build.Dir = Root()
	build.Env = append(startingEnv, "CGO_ENABLED=0")
	return build.CombinedOutput()
})

// startingEnv is kept because tests change HOME, which would move Go's caches.
var startingEnv = os.Environ()

func binaryPath() string { return filepath.Join(Root(), "bin", "test", "action-tui") }

// GoCaches returns entries for an environment in which go, with a private home, neither downloads nor compiles everything again.
func GoCaches(t testing.TB) []string {
	t.Helper()
	Outside(t, "go")
	ask := exec.Command("go", "env", "GOCACHE", "GOMODCACHE")
	ask.Env = startingEnv
	output, err := ask.Output()
	if err != nil {
		t.Fatal(err)
	}
	folders := strings.Split(string(output), "\n")
	return []string{"GOPROXY=off", "GOCACHE=" + folders[0], "GOMODCACHE=" + folders[1]}
}

// Binary builds action-tui from the checkout, once, and returns its path.
// ACTION_TEST_BINARY names one that is built already.
func Binary(t testing.TB) string {
	t.Helper()
	spareTheDesktop(t)
	if built := os.Getenv("ACTION_TEST_BINARY"); built != "" {
		return built
	}
	if output, err := buildBinary(); err != nil {
		t.Fatalf("building action-tui: %v\n%s", err, output)
	}
	return binaryPath()
}
