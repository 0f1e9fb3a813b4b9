package apps

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/creack/pty"
	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestQuietTerminalsAreNotScripted(t *testing.T) {
	program := exec.Command("sleep", "600")
	outside, inside, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer outside.Close()
	defer inside.Close()
	program.Stdin = inside
	program.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = program.Process.Kill()
		_ = program.Wait()
	}()
	devices := testrig.Dir(t)
	synctest.Test(t, func(t *testing.T) {
		prints := func(at time.Time) {
			if err := os.Chtimes(inside.Name(), at, at); err != nil {
				t.Fatal(err)
			}
		}
		prints(time.Now().Add(-time.Hour))
		var scripts atomic.Int32
		a := New(Host{Scheme: "test", Writer: struct{ Writer }{}, Read: func(context.Context, string) ([]*Terminal, error) {
			scripts.Add(1)
			return []*Terminal{{ID: "A", Device: inside.Name(), Text: "$ ", Cols: 80, Rows: 24}}, nil
		}}).(*adapter)
		a.devicePattern = filepath.Join(devices, "*")
		go func() { _ = a.FollowList(t.Context(), nil, func([]surface.Surface) {}) }()
		expect := func(what string, period time.Duration, least, most int32, isQuiet bool) {
			time.Sleep(period)
			quiet, _ := a.Followed()
			if got := scripts.Swap(0); got < least || got > most || isQuiet != (len(quiet) == 1) {
				t.Errorf("%s: %d scripts in %v, with %d quiet terminals", what, got, period, len(quiet))
			}
		}
		expect("at rest", 250500*time.Millisecond, 1, 5, true)
		testrig.Write(t, filepath.Join(devices, "new"), "")
		expect("a new tab", 2*time.Second, 1, 1, true)
		prints(time.Now())
		expect("output", 2*time.Second, 1, 2, false)
		expect("settling", 15*time.Second, 1, 10, true)
		expect("at rest again", 30*time.Second, 0, 0, true)
	})
}

func TestTheLastRowsAreThoseThatATerminalShows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const cols = 7
		lines := rapid.SliceOfN(rapid.StringMatching(`[a-z ]{0,20}`), 1, 12).Draw(t, "lines")
		var grid []string
		for _, line := range lines {
			for ; len(line) > cols; line = line[cols:] {
				grid = append(grid, line[:cols])
			}
			grid = append(grid, line+"\n")
		}
		rows := rapid.IntRange(1, 9).Draw(t, "rows")
		text := strings.Join(grid, "")
		above, last := lastRows(text, cols, rows)
		if want := strings.Join(grid[max(0, len(grid)-rows):], ""); last+"\n" != want || above+want != text {
			t.Fatalf("got %q and %q, want %q last", above, last, want)
		}
	})
}
