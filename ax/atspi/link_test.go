package atspi

import (
	"context"
	"net"
	"path/filepath"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/action-tui/action/internal/testrig"
)

// A frozen app's socket takes a connection and says nothing.
func TestAFailedDialLeavesNoGoroutine(t *testing.T) {
	path := filepath.Join(testrig.Dir(t), "app")
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", path)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for _, kind := range []peerKind{toApp, toReadApp} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if _, err := dial(ctx, "unix:path="+path, kind); err == nil {
			t.Error("it connected")
		}
		cancel()
	}
}
