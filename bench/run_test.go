package bench

import (
	"io"
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
)

// BenchmarkRunTrue times a whole process that runs the shortest command, beside one call to tmux.
func BenchmarkRunTrue(b *testing.B) {
	const ceiling = 100 * time.Millisecond
	binary, server := testrig.Binary(b), testrig.StartTmux(b)
	pane := server.Shell()
	var times, calls []float64
	for b.Loop() {
		for range 21 {
			_, call := timed(b, server.Env, server.Program, "-S", server.Socket, "has-session")
			_, took := timed(b, server.Env, binary, "run", "-s", "tmux:"+pane, "true")
			times, calls = append(times, float64(took)), append(calls, float64(took)/float64(call))
		}
	}
	b.ReportMetric(median(times), "ns/op")
	b.ReportMetric(median(calls), "tmux-calls")
	if took := time.Duration(median(times)); took > ceiling {
		b.Errorf("run true took %v; the ceiling is %v", took, ceiling)
	}
}

// BenchmarkRunAMillionLines reports the most memory that the process held.
func BenchmarkRunAMillionLines(b *testing.B) {
	const ceilingMB = 100
	binary, server := testrig.Binary(b), testrig.StartTmux(b)
	pane := server.Shell()
	for _, mode := range []string{"text", "json"} {
		b.Run(mode, func(b *testing.B) {
			for b.Loop() {
				command := exec.Command(binary, "run", "-s", "tmux:"+pane, "seq -f 'line %.0f of the output' 1000000")
				if mode == "json" {
					command.Args = append(command.Args, "--json")
				}
				command.Env, command.Stdout = server.Env, io.Discard
				if err := command.Run(); err != nil {
					b.Fatal(err)
				}
				megabytes := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
				if runtime.GOOS == "darwin" {
					megabytes /= 1024
				}
				b.ReportMetric(megabytes, "MB")
				if megabytes > ceilingMB {
					b.Errorf("it held %.0f MB; the ceiling is %d", megabytes, ceilingMB)
				}
			}
		})
	}
}
