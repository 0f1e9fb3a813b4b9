package quartz_test

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/desktop/input/quartz"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const victimsLibrary = "ACTION_TEST_VICTIM"

// The process that is killed is this test's own binary, as it would be for a user of the library.
func TestAKilledProcessLetsGo(t *testing.T) {
	if library := os.Getenv(victimsLibrary); library != "" {
		dieWhileDragging(t, library)
	}
	r := newRig(t)
	dir := testrig.Dir(t)
	posted := filepath.Join(dir, "posted")
	fake := must(filepath.Abs("testdata/osascript.cjs"))
	if err := os.Symlink(fake, filepath.Join(dir, "osascript")); err != nil {
		t.Fatal(err)
	}
	victim := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), victimsLibrary+"="+r.Path, "PATH="+dir+":"+filepath.Dir(testrig.Tool(t, "node")))
	output, _ := victim.CombinedOutput()
	if victim.ProcessState.Exited() {
		t.Fatalf("it was not killed: %s", output)
	}
	testrig.UntilEqual(t, "to 77: key 1 up\nreal: mouse 6 at 30,40\nreal: mouse 2 at 30,40\n", func() string { return testrig.Contents(posted) })

	next := must(r.driver.Open(t.Context(), input.Window{}))
	defer next.Close()
	testrig.Until(t, "the lock", func() bool { return must(next.TryLock()) })
}

func dieWhileDragging(t *testing.T, library string) {
	link := must(quartz.New(mac.AllIn(library), library+".lock", nil).Open(t.Context(), input.Window{PID: 77}))
	must(link.TryLock())
	for _, err := range []error{
		must(link.Keyboard(true)).Press(t.Context(), surface.Key{Name: "s", Cmd: true}),
		link.Move(image.Pt(30, 40)), link.Button(surface.LeftButton, true, 1), link.Move(image.Pt(90, 90)),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Fatal(syscall.Kill(os.Getpid(), syscall.SIGKILL))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
