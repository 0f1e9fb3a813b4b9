package bench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

// BenchmarkStart times `version` as from inside tmux, where some terminal libraries query the server as they load.
// It has no ceiling.
func BenchmarkStart(b *testing.B) {
	binary, server := testrig.Binary(b), testrig.StartTmux(b)
	empty, env := filepath.Join(server.Dir, "empty"), append(server.Env, "TMUX="+server.Socket+",1,0", "TMUX_PANE=%0")
	timed(b, os.Environ(), "go", "build", "-ldflags=-s -w", "-o", empty, "./testdata/empty")
	var ratios, times []float64
	for b.Loop() {
		for range 201 {
			_, least := timed(b, env, empty)
			_, took := timed(b, env, binary, "version")
			ratios, times = append(ratios, float64(took)/float64(least)), append(times, float64(took))
		}
	}
	b.ReportMetric(median(times), "ns/op")
	b.ReportMetric(median(ratios), "x-an-empty-program")
}
