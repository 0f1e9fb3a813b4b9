package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// job is a command of action-tui, and something that it prints once it has done all of its work.
type job struct {
	env  []string
	last string
	args []string
}

func (j job) cost(b *testing.B) (seconds, megabytes float64) {
	b.Helper()
	meter := []string{"-S", filepath.Join(testrig.Root(), "bench", "testdata", "cost.py"), testrig.Binary(b), "--timeout=5m"}
	output, _ := timed(b, j.env, testrig.Tool(b, "python3"), append(meter, j.args...)...)
	if _, err := fmt.Sscan(output[strings.LastIndexByte(output, '\n')+1:], &seconds, &megabytes); err != nil || !strings.Contains(output, j.last) {
		b.Fatalf("%q did not print %q: %.600s", j.args, j.last, output)
	}
	return seconds, megabytes
}

// scale reports how many times the time and the peak memory ten times the work takes. It fails when that is clearly more than ten.
func scale(b *testing.B, pairs int, usual, tenfold job) {
	b.Helper()
	const timeCeiling, memoryCeiling = 14, 10
	usual.cost(b)
	tenfold.cost(b)
	var times, peaks, timeRatios, peakRatios []float64
	for b.Loop() {
		for range pairs {
			usualTime, usualPeak := usual.cost(b)
			took, peak := tenfold.cost(b)
			times, peaks = append(times, took), append(peaks, peak)
			timeRatios, peakRatios = append(timeRatios, took/usualTime), append(peakRatios, peak/usualPeak)
		}
	}
	b.ReportMetric(median(times)*1e9, "ns/op")
	b.ReportMetric(median(peaks), "MB-peak")
	b.ReportMetric(median(timeRatios), "x-time")
	b.ReportMetric(median(peakRatios), "x-memory")
	if median(timeRatios) > timeCeiling || median(peakRatios) > memoryCeiling {
		b.Errorf("ten times the work takes %.1f times the time and %.1f times the memory; the ceilings are %d and %d",
			median(timeRatios), median(peakRatios), timeCeiling, memoryCeiling)
	}
}

func BenchmarkTenTimesThePanes(b *testing.B) {
	start := func(panes int) []string {
		server := testrig.StartTmux(b)
		var last string
		for n := 1; n < panes; n++ {
			last = server.Pane(fmt.Sprintf("seq -f 'line %%g of pane%dx, lorem ipsum dolor sit amet' 60; exec cat", n))
		}
		server.Shows(last, "line 60")
		return server.Env
	}
	few, many := start(30), start(300)
	b.Run("surfaces", func(b *testing.B) {
		scale(b, 7, job{few, "tmux:%29", []string{"surfaces"}}, job{many, "tmux:%299", []string{"surfaces"}})
	})
	b.Run("find", func(b *testing.B) {
		scale(b, 7, job{few, "of pane29x", []string{"find", "pane29x"}}, job{many, "of pane299x", []string{"find", "pane299x"}})
	})
}

func BenchmarkTenTimesTheRows(b *testing.B) {
	p := servePages(b)
	few, many := p.open("5000"), p.open("50000")
	// On a busy machine, opening returns before so large a page has arrived.
	testrig.CLI{T: b, Env: p.env}.OK(nil, "wait", "--element", "css=tr:nth-child(50000)", "-s", many, "--timeout=5m")
	// It reads all 50,000 rows, and prints the 200,000 nodes that a snapshot may hold.
	b.Run("snapshot", func(b *testing.B) {
		scale(b, 3, job{p.env, "Open 5000", []string{"snapshot", "--all", "-s", few}}, job{p.env, "Open 39000", []string{"snapshot", "--all", "-s", many}})
	})
	b.Run("resolve", func(b *testing.B) {
		last := func(id, name string) job {
			return job{p.env, name, []string{"click", "--dry-run", "button:" + name, "-s", id}}
		}
		scale(b, 3, last(few, "Open 5000"), last(many, "Open 50000"))
	})
}

// The selector matches in every row, so nothing may search the page, or all matches, for each row.
func BenchmarkTenTimesTheRowsOfAnApp(b *testing.B) {
	p := servePages(b)
	last := func(rows string) job {
		id, name := p.open(rows+"?app"), "Open "+rows
		testrig.CLI{T: b, Env: p.env}.OK(nil, "wait", "--element", "link:"+name, "-s", id, "--timeout=5m")
		return job{p.env, name, []string{"click", "--dry-run", "row:[" + rows + "] > css=a", "-s", id}}
	}
	scale(b, 3, last("1000"), last("10000"))
}

// traceOf writes a trace of clicks, with the two lines that each gets.
func traceOf(b *testing.B, events int) string {
	path := filepath.Join(b.TempDir(), "trace.jsonl")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	lines, began := json.NewEncoder(file), time.Now()
	for n := 1; n <= events; n++ {
		event := surface.Event{
			Version: 1, ID: fmt.Sprint(n), Time: began.Add(time.Duration(n) * time.Second), PID: 100 + n%7, Session: "default",
			Command: "click", Surface: "tmux:%3", Target: fmt.Sprint("button:Open ", n), Unfinished: true,
		}
		_ = lines.Encode(event)
		event.Unfinished, event.OK, event.Duration, event.Delivery = false, true, 12, surface.Verified
		if err := lines.Encode(event); err != nil {
			b.Fatal(err)
		}
	}
	return path
}

func BenchmarkTenTimesTheEvents(b *testing.B) {
	dir := testrig.Dir(b)
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir, "ACTION_HOME=" + filepath.Join(dir, "action")}
	few, many := traceOf(b, 10_000), traceOf(b, 100_000)
	b.Run("show", func(b *testing.B) {
		scale(b, 3, job{env, "Open 10000", []string{"trace", "show", few}}, job{env, "Open 100000", []string{"trace", "show", many}})
	})
	b.Run("export", func(b *testing.B) {
		export := func(trace string) job {
			return job{env, "000 events", []string{"trace", "export", trace, "-o", filepath.Join(dir, "timeline.html")}}
		}
		scale(b, 3, export(few), export(many))
	})
}
