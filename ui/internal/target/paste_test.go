package target

import (
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

func TestAShellReadsPastedTextAsOneWord(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringOfN(rapid.RuneFrom([]rune("a1 '\"\\$`();&|<>*?!#{}~/=\n\r\t\x1b日")), 1, 12, -1).Draw(t, "text")
		typed := PasteText(words, surface.Surface{App: "-zsh"})
		want := strings.TrimSpace(plain.Line(words))
		if rest, ok := strings.CutPrefix(want, "~/"); ok && rest != "" {
			want = "/home/" + rest
		}
		shell := exec.Command("sh", "-c", "printf '[%s]' "+typed)
		shell.Env = []string{"HOME=/home"}
		if got, _ := shell.Output(); string(got) != "["+want+"]" || strings.ContainsAny(typed, "\r\n\t\x1b") {
			t.Fatalf("typed %q, and the shell read %q", typed, got)
		}
	})
}
