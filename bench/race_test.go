// Package bench times whole action-tui processes against their peers, in one run.
package bench

import (
	"os/exec"
	"slices"
	"testing"
	"time"
)

// noFloor is for a ratio that is only reported.
const noFloor = 0

// race alternates the peer and Action, so that both meet the same load, and
// reports the median ratio. It fails below the floor.
func race(b *testing.B, peerName string, floor float64, pairs int, peer, own func() time.Duration) {
	b.Helper()
	var ratios, times []float64
	for b.Loop() {
		for range pairs {
			theirs, ours := peer(), own()
			ratios, times = append(ratios, float64(theirs)/float64(ours)), append(times, float64(ours))
		}
	}
	ratio := median(ratios)
	b.ReportMetric(median(times), "ns/op")
	b.ReportMetric(ratio, "x-faster-than-"+peerName)
	if ratio < floor {
		b.Errorf("%.2f times as fast as %s; the floor is %.1f", ratio, peerName, floor)
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// timed runs a program to its end, and returns its output and how long it took.
func timed(b *testing.B, env []string, program string, args ...string) (string, time.Duration) {
	b.Helper()
	command := exec.Command(program, args...)
	command.Env = env
	began := time.Now()
	output, err := command.Output()
	took := time.Since(began)
	if err != nil {
		b.Fatalf("%s %q: %v: %.600s", program, args, err, output)
	}
	return string(output), took
}
