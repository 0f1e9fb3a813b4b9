package plain

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestTextKeepsOnlyText(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2Jb\x1b]52;c;eA==\ac": "abc", "a\tb\nc\r\a\x7f": "a\tb\nc", "a\u009bb": "ab", "txt\u202Eexe": "txtexe", "日本 👩‍💻\xff": "日本 👩‍💻\uFFFD",
		"one\x1b]0;never closed\ntwo\n": "one\ntwo\n",
	} {
		if got := Text(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestAWordSurvivesEveryShell(t *testing.T) {
	words := []string{"", "plain", "a b", "it's", `back\slash\`, `\\'`, "$HOME `id` $(id)", "*?[a]{b,c}", "~", "=ls", "%1", "a\nb", "!!", "#", "日本"}
	line := `printf '<%s>'`
	for _, word := range words {
		line += " " + ShellWord(word)
	}
	for _, shell := range [][]string{{"sh"}, {"bash"}, {"zsh", "-f"}, {"fish", "--no-config"}} {
		command := exec.Command(testrig.Tool(t, shell[0]), append(shell[1:], "-c", line)...)
		command.Env = append(testrig.ShellEnv(), "HOME="+t.TempDir())
		if got, err := command.Output(); string(got) != "<"+strings.Join(words, "><")+">" {
			t.Errorf("%s printed %s, %v", shell[0], got, err)
		}
	}
}
