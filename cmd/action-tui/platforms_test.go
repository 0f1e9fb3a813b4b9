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

func TestTheSelfTestNeedsAMac(t *testing.T) {
	cli := testrig.CLI{T: t, Env: []string{"ACTION_HOME=" + testrig.Dir(t)}}
	if failure := cli.Refused(surface.PlatformNotSupported, "doctor", "--self-test"); !strings.Contains(failure.Message, "macOS") {
		t.Fatal(failure)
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
