package tty

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/action-tui/action/internal/testrig"
)

func awaitSignal(t *testing.T, signals <-chan struct{}, err error, change func()) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	change()
	select {
	case _, open := <-signals:
		if !open {
			t.Error("the watch ended")
		}
	case <-time.After(testrig.Timeout):
		t.Error("no signal came")
	}
}

func TestOutputIsSignalled(t *testing.T) {
	master, device, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer master.Close()
	defer device.Close()
	signals, err := WatchOutput(t.Context(), device.Name())
	awaitSignal(t, signals, err, func() { _, _ = device.WriteString("x") })
}

func TestANewModificationTimeIsSignalled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "device")
	_ = os.WriteFile(path, nil, 0o600)
	signals, err := watchModified(t.Context(), path)
	awaitSignal(t, signals, err, func() { _ = os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)) })
}
