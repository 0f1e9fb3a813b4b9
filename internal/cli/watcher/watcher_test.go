package watcher

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/testrig"
)

func TestOnlyAWatcherThatCrashedIsRevived(t *testing.T) {
	dir := testrig.Dir(t)
	// Starting it fails, which shows that it was tried.
	p := Process{Sockets: sockets.In(dir), Program: filepath.Join(dir, "absent"), TmuxPID: os.Getpid()}
	wantRevived := func(want bool, when string) {
		t.Helper()
		if tried := p.Revive() != nil; tried != want {
			t.Errorf("%s, a watcher was started: %t", when, tried)
		}
	}
	crash := func() {
		defer func() { _ = recover() }()
		_ = p.Serve(t.Context(), func(context.Context) { panic("crash") })
	}
	wantRevived(false, "before any has run")
	if err := p.Serve(t.Context(), func(context.Context) { wantRevived(false, "while one runs") }); err != nil {
		t.Fatal(err)
	}
	wantRevived(false, "after one has ended")
	crash()
	wantRevived(true, "after a crash")
	crash()
	if !p.TurnOff(t.Context()) {
		t.Error("the crash was not reported")
	}
	wantRevived(false, "once it is turned off")
}
