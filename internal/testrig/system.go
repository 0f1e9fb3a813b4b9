package testrig

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"

	"github.com/action-tui/action/internal/desktop/aqua"
)

// system is runtime.GOOS. With ACTION_TEST_SYSTEM=darwin, tests on Linux skip as they would on a Mac.
var system = cmp.Or(os.Getenv("ACTION_TEST_SYSTEM"), runtime.GOOS)

// macTools come with macOS or its command line tools.
var macTools = []string{
	"/usr/sbin/sshd", "bash", "cc", "dash", "date", "env", "false", "git", "less", "make", "mkdir", "python3", "ruby",
	"sh", "sleep", "sqlite3", "ssh", "ssh-keygen", "stty", "zsh",
}

// brewedTools maps each other tool that a Mac has to the Homebrew formula with which `make deps` installs it.
// A tool in neither list counts as Linux's alone, so a new one cannot fail the tests on a Mac.
var brewedTools = map[string]string{
	"ffmpeg": "ffmpeg", "ffprobe": "ffmpeg", "fish": "fish", "node": "node", "nvim": "neovim", "tesseract": "tesseract", "tmux": "tmux", "whiptail": "newt",
}

func isOnAMac(tool string) bool { return slices.Contains(macTools, tool) || brewedTools[tool] != "" }

// LinuxOnly skips the test on any other system, even under CI=true. Call it before asking for anything else.
func LinuxOnly(t testing.TB, needs string) {
	t.Helper()
	if system != "linux" {
		t.Skipf("it needs %s, which only Linux has", needs)
	}
}

// spareTheDesktop skips a test that would find the person's own windows and terminals, as any build for a Mac's desktop does.
func spareTheDesktop(t testing.TB) {
	t.Helper()
	if aqua.InUse && !usesRealMac {
		t.Skip("on a Mac, run it with `make test` or with -tags nodesktop, so that it leaves your desktop alone")
	}
}

// missingApp is Missing for a browser. On a Mac that is an app, which `make test` does not install.
func missingApp(t testing.TB, name string) {
	t.Helper()
	if system != "linux" {
		t.Skipf("%s is not in /Applications", name)
	}
	Missing(t, name)
}

// withDesktopTag adds to a build's tags what keeps it off the desktop, if the test itself is kept off.
func withDesktopTag(tags string) string {
	if runtime.GOOS == "darwin" && !aqua.InUse {
		return tags + ",nodesktop"
	}
	return tags
}

// ShellEnv returns entries that give shells UTF-8 and a quiet start on any system.
func ShellEnv() []string {
	if runtime.GOOS == "darwin" {
		// Older versions of macOS lack C.UTF-8, and Apple's bash starts with three lines about zsh.
		return []string{"LANG=en_US.UTF-8", "BASH_SILENCE_DEPRECATION_WARNING=1"}
	}
	return []string{"LANG=C.UTF-8"}
}

// HasOldBash reports that the bash on the PATH is a Mac's own, 3.2. It knows no pastes, and no fractions of a second.
func HasOldBash() bool {
	return exec.Command("bash", "-c", `[ "${BASH_VERSINFO[0]}" = 3 ]`).Run() == nil
}
