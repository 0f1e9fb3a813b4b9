package console

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTheRelayCleansUpAfterActionHasDied(t *testing.T) {
	script, _ := scripts.ReadFile("scripts/relay.sh")
	home := t.TempDir()
	dir, lock := filepath.Join(home, "dir"), filepath.Join(home, "lock")
	const noSuchProcess = "99999999\n"
	_ = os.WriteFile(lock, []byte(noSuchProcess), 0o600)
	relay := exec.CommandContext(t.Context(), "sh", "-c", string(script), "sh", dir, lock)
	input, _ := relay.StdinPipe()
	output, _ := relay.StdoutPipe()
	complaints, _ := relay.StderrPipe()
	if err := relay.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(input, "script\n")
	replies := make([]byte, 2)
	if _, err := io.ReadFull(output, replies); string(replies) != "\n\n" {
		t.Fatalf("over a dead run's lock, the relay said %q, %v", replies, err)
	}
	_ = os.WriteFile(filepath.Join(dir, "pid"), []byte(noSuchProcess), 0o600)
	for _, pipe := range []io.Closer{complaints, output, input} {
		_ = pipe.Close()
	}
	_ = relay.Wait()
	if left, _ := os.ReadDir(home); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
