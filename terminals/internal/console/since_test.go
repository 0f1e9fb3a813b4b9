package console

import (
	"testing"
	"time"

	"github.com/action-tui/action/surface"
)

func TestAnOnsetMovesOnlyWithTheStatus(t *testing.T) {
	var onsets Onsets
	now := latest(time.Now())
	since := func(status surface.Status, estimate time.Time) time.Time {
		return onsets.since(&surface.Surface{ID: "a", Status: status}, 1, func(surface.Status) time.Time { return estimate })
	}
	longAgo := now.Add(-time.Hour)
	since(surface.StatusIdle, longAgo)
	if got := since(surface.StatusIdle, now); !got.Equal(longAgo) {
		t.Errorf("a later estimate moved it to %v", got)
	}
	if got := since(surface.StatusWorking, longAgo); got.Before(now) {
		t.Errorf("it is working since %v, but was seen idle after that", got)
	}
}
