//go:build apps

package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
)

// BenchmarkMillionRowSheet times whole action-tui processes on a cell at the end of a million rows in Calc.
func BenchmarkMillionRowSheet(b *testing.B) {
	const rows, rounds = 1_000_000, 5
	binary := testrig.Binary(b)
	desktop := testrig.StartDesktop(b)
	var sheet strings.Builder
	for row := 1; row <= rows; row++ {
		fmt.Fprintf(&sheet, "%d,%d\n", row, 2*row)
	}
	desktop.OpenInOffice("million.csv", sheet.String(), "--infilter=CSV:44,34,76")
	testrig.Until(b, "the sheet", func() bool { return desktop.Command(binary, "read", "cell:A1", "-s", "million.csv").Run() == nil })
	desktop.UserIsTyping()
	var reads, fills []time.Duration
	for round := range rounds {
		_, took := timed(b, desktop.Env, binary, "fill", "cell:C999999", fmt.Sprint("=B999999+", round), "-s", "million.csv", "--timeout", "30s")
		fills = append(fills, took)
		value, took := timed(b, desktop.Env, binary, "read", "cell:C999999", "-s", "million.csv", "--timeout", "30s")
		reads = append(reads, took)
		if want := fmt.Sprint(2*999999 + round); strings.TrimSpace(value) != want {
			b.Fatalf("the cell reads %q, and not %s", value, want)
		}
	}
	for name, times := range map[string][]time.Duration{"ms/read": reads, "ms/fill": fills} {
		slices.Sort(times)
		b.ReportMetric(float64(times[rounds/2].Milliseconds()), name)
	}
}
