package bench

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/atspi"
	"github.com/action-tui/action/internal/testrig"
)

// BenchmarkAppTree races a whole action-tui process against pyatspi's walk of gtk3-widget-factory.
func BenchmarkAppTree(b *testing.B) {
	const pairs, floor = 11, 3.5
	binary, desktop := testrig.Binary(b), testrig.StartDesktop(b)
	python := desktop.Python("import pyatspi")
	app := desktop.Spawn("gtk3-widget-factory")
	adapter := ax.New(atspi.New(atspi.Options{Env: desktop.Env}))
	var id string
	testrig.Until(b, "the widget factory", func() bool {
		surfaces, _ := adapter.List(b.Context())
		for _, s := range surfaces {
			if s.PID == app.PID && s.Problem == "" && len(s.Conditions) == 0 {
				id = s.ID
			}
		}
		return id != ""
	})
	_ = adapter.Close()

	var ratios, times []float64
	for b.Loop() {
		for range pairs {
			walk := desktop.Run(python, testrig.Root()+"/bench/testdata/pyatspi_tree.py", strconv.Itoa(app.PID))
			peer, err := strconv.ParseFloat(walk, 64)
			if err != nil {
				b.Fatal(walk)
			}
			start := time.Now()
			tree := desktop.Run(binary, "snapshot", "--all", "-s", id)
			own := time.Since(start).Seconds()
			if strings.Count(tree, "checkbox") < 6 {
				b.Fatalf("the snapshot is incomplete:\n%s", tree)
			}
			ratios, times = append(ratios, peer/own), append(times, own)
		}
	}
	slices.Sort(ratios)
	slices.Sort(times)
	ratio := ratios[len(ratios)/2]
	b.ReportMetric(times[len(times)/2]*1e9, "ns/op")
	b.ReportMetric(ratio, "x-faster")
	if ratio < floor {
		b.Errorf("%.1f times faster than pyatspi; the floor is %.1f", ratio, floor)
	}
}
