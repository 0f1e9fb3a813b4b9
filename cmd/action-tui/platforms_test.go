//go:build linux

package main

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestTheLinuxBinaryIsStatic(t *testing.T) {
	binary, err := elf.Open(testrig.Binary(t))
	if err != nil {
		t.Fatal(err)
	}
	defer binary.Close()
	if slices.ContainsFunc(binary.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP || p.Type == elf.PT_DYNAMIC }) {
		t.Fatal("the binary needs a loader: something outside the macOS files imports internal/desktop/mac or purego")
	}
}

func TestTheSelfTestTriesAPaneAndANotification(t *testing.T) {
	dir := testrig.Dir(t)
	if err := os.WriteFile(dir+"/notify-send", []byte("#!/bin/sh\necho \"$@\" >\"$0.sent\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	var report struct{ Findings []surface.Finding }
	testrig.CLI{T: t, Env: []string{"ACTION_HOME=" + dir + "/home", "TMPDIR=" + dir, "PATH=" + dir, "DISPLAY=:none"}}.OK(&report, "doctor", "--self-test")
	var passed []string
	for _, finding := range report.Findings {
		if finding.Health == surface.Healthy {
			passed = append(passed, finding.Name)
		}
	}
	left, _ := filepath.Glob(dir + "/action-self-test-*")
	if strings.Join(passed, ",") != "program names,processes,ports,prompts,pane events,work,notifications" || len(left) > 0 {
		t.Errorf("found %+v, and left %v", report.Findings, left)
	}
	if sent := testrig.Contents(dir + "/notify-send.sent"); !strings.Contains(sent, "Self-test") {
		t.Errorf("the notification was %q", sent)
	}
}

func TestWindowsGetsOnlyARefusal(t *testing.T) {
	testrig.Outside(t, "the Go compiler")
	list := exec.Command("go", "list", "-f", "{{.GoFiles}}", ".")
	list.Env = append(os.Environ(), "GOOS=windows")
	if files, err := list.Output(); string(files) != "[unsupported.go]\n" {
		t.Fatalf("Windows builds %s (%v); the others need //go:build linux || darwin", files, err)
	}
	// A file that is named is built whatever its constraint.
	program := filepath.Join(t.TempDir(), "action-tui")
	if output, err := exec.Command("go", "build", "-o", program, "unsupported.go").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Setenv("ACTION_TEST_BINARY", program)
	cli := testrig.CLI{T: t}
	cli.Refused(surface.PlatformNotSupported, "surfaces")
	if exit := cli.Run(); exit.Code != 1 || !strings.Contains(exit.Stderr, "PLATFORM_NOT_SUPPORTED") {
		t.Fatalf("got %+v", exit)
	}
}
