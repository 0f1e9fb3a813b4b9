package host_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/terminals/internal/host"
)

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		want, reply, term, ancestors, environ string
		lineage                               []int
	}{
		{"iTerm2", "iTerm2 3.5.0", "xterm-256color", "zsh,login,iTermServer-3.5,iTerm2", "", []int{1, 2, 3, 4}},
		{"Terminal", "", "xterm-256color", "zsh,login,Terminal", "TERM_PROGRAM=Apple_Terminal", []int{1, 2, 3}},
		{"Warp", "", "xterm-256color", "zsh,stable,stable", "TERM_PROGRAM=WarpTerminal", []int{1, 2, 3}},
		{"Ghostty", "", "xterm-ghostty", "", "", nil},
		{"Alacritty", "", "xterm-256color", "bash,alacritty,bash,kitty", "KITTY_WINDOW_ID=1", []int{1, 2}},
		{"xfce4-terminal", "VTE(7800)", "xterm-256color", "xfce4-terminal", "VTE_VERSION=7800", []int{1}},
		{"iTerm2 over ssh", "", "xterm-256color", "bash,sshd-session,sshd,bash,xterm", "LC_TERMINAL=iTerm2", []int{1, 2}},
		{"ssh", "", "xterm-256color", "", "SSH_TTY=/dev/pts/1", nil},
		{"xterm", "", "xterm", "xterm", "SSH_TTY=/dev/pts/1", []int{1}},
		{"mosh", "", "xterm-256color", "bash,mosh-server", "", []int{1, 2}},
		{"tmux", "", "screen", "bash,tmux: server", "XTERM_VERSION=XTerm(379)", []int{1, 2}},
		{"tmux over ssh", "tmux 3.4", "tmux-256color", "bash,sshd", "", []int{1, 2}},
		{"", "", "xterm-256color", "python3", "TERM_PROGRAM=", []int{1}},
	} {
		clues := host.Clues{Reply: c.reply, Term: c.term, Environ: strings.Fields(c.environ)}
		for name := range strings.FieldsFuncSeq(c.ancestors, func(r rune) bool { return r == ',' }) {
			clues.Ancestors = append(clues.Ancestors, process.Info{PID: len(clues.Ancestors) + 1, Name: name})
		}
		got := host.Detect(clues)
		if got.String() != c.want || !slices.Equal(got.Lineage, c.lineage) || (len(got.Evidence) == 0) != (c.want == "") {
			t.Errorf("%+v gave %#v", c, got)
		}
	}
}
