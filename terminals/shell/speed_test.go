package shell_test

import (
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/action-tui/action/internal/testrig"
)

// BenchmarkFlood compares a million lines through the wrapper with the same
// through script(1), which only copies, and straight to the terminal.
func BenchmarkFlood(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("it uses the flags of Linux's script")
	}
	script, home := testrig.Tool(b, "script"), testrig.Dir(b)
	show := func(args ...string) (seconds, megabytes float64) {
		command, began := exec.Command(args[0], args[1:]...), time.Now()
		command.Env = append(os.Environ(), "ACTION_HOME="+home, "SHELL=/bin/sh")
		terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 200, Rows: 50})
		if err != nil {
			b.Fatal(err)
		}
		defer terminal.Close()
		_, _ = io.Copy(io.Discard, terminal)
		if err := command.Wait(); err != nil {
			b.Fatal(err)
		}
		return time.Since(began).Seconds(), float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	}
	const flood = "yes 'the quick brown fox jumps over the lazy dog, again and again' | head -n 1000000"
	binary := testrig.Binary(b)
	var toScript, toDirect, memory []float64
	for b.Loop() {
		direct, _ := show("sh", "-c", flood)
		copied, _ := show(script, "-qc", flood, "/dev/null")
		wrapped, peak := show(binary, "shell", "--", "sh", "-c", flood)
		toScript, toDirect, memory = append(toScript, wrapped/copied), append(toDirect, wrapped/direct), append(memory, peak)
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	b.ReportMetric(median(toScript), "x-script")
	b.ReportMetric(median(toDirect), "x-direct")
	b.ReportMetric(slices.Max(memory), "peak-MB")
}
