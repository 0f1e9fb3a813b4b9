package atspi

import (
	"os/exec"
	"runtime"
	"testing"
)

func TestAProcessWithoutDBusIsNotWaitedFor(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("there is no /proc")
	}
	cat := exec.Command("cat")
	input, _ := cat.StdinPipe()
	if err := cat.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = input.Close(); _ = cat.Wait() }()
	if mayJoinBusLater(cat.Process.Pid) {
		t.Error("cat is expected on the accessibility bus")
	}
}
