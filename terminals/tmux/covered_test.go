package tmux_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestABackgroundJobsOutputIsNoDraftAndHidesNone(t *testing.T) {
	for _, c := range [][2]string{{"bash", "true"}, {"bash", "set -o vi"}, {"zsh", "true"}, {"fish", "true"}} {
		t.Run(c[0]+" "+c[1], func(t *testing.T) {
			r := newRig(t)
			pane := r.shellAfter(c[0], "$ ", c[1])
			log, err := os.Create(filepath.Join(r.Dir, "log"))
			if err != nil {
				t.Fatal(err)
			}
			defer log.Close()
			r.person(pane, "\n42\n$", "tail -f log &", "Enter", "expr 6 '*' 7", "Enter")
			prints := func(line string) {
				testrig.Until(t, "the prompt", func() bool { return r.Format(pane, "#{cursor_x}") != "0" })
				_, _ = log.WriteString(line + "\n")
				r.Shows(pane, line)
			}
			prints("noise1")
			r.runs(pane, "echo e", "e\n[0]")
			prints("noise3")
			r.agentSends(pane, submitting("touch typed"))
			r.makes("typed")
			r.runs(pane, "true", "[0]")

			r.person(pane, "$ touch draft", "touch draft")
			prints("noise5")
			r.refuses(pane, submitting("joined"), surface.NotActionable, "draft")
			r.Run("send-keys", "-t", pane, "ed", "Enter")
			r.makes("drafted")
			r.runs(pane, "true", "[0]")
			prints("noise4")
			r.agentSends(pane, pressing("ctrl+l"))
			if c == [2]string{"bash", "true"} {
				r.runs(pane, "true", "[0]")
				testrig.Until(t, "the prompt", func() bool { return r.Format(pane, "#{cursor_x}") == "2" })
				_, _ = log.WriteString("unended")
				r.Shows(pane, "$ unended")
				r.runs(pane, "echo e", "e\n[0]")
			}
		})
	}
}

func TestADraftInAPaneOfANestedTmux(t *testing.T) {
	for _, split := range []string{"-h", "-hb", "-vb"} {
		t.Run(split, func(t *testing.T) {
			r := newRig(t)
			inner := testrig.Quote(r.Program) + " -u -f /dev/null -S " + filepath.Join(r.Dir, "inner")
			shell := testrig.Quote("PS1='$ ' exec bash --norc")
			pane := r.Pane("TMUX= exec " + inner + ` new ` + shell + ` \; set destroy-unattached on \; split-window ` + split + " " + shell)
			testrig.Until(t, "both prompts", func() bool { return strings.Count(r.Screen(pane), "$") == 2 })
			r.send(pane, typing("touch "))
			r.send(pane, submitting("mine"))
			r.makes("mine")
			r.person(pane, "touch draft", "touch draft ")
			r.refuses(pane, submitting("joined"), surface.NotActionable, "draft")
		})
	}
}
