package tmux_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// shellAfter returns a pane whose shell has run the set-up, and shows nothing but its prompt.
func (r *rig) shellAfter(name, prompt, setUp string) string {
	r.t.Helper()
	pane := r.shell(name, prompt)
	r.Run("send-keys", "-t", pane, "-l", setUp+`; builtin printf '\033[H\033[2Jset%s\n' up`+"\r")
	testrig.UntilEqual(r.t, "setup\n"+strings.TrimSpace(prompt), func() string { return r.Screen(pane) })
	return pane
}

func TestRunInAShellWithHabitsOfItsOwn(t *testing.T) {
	aliases := "alias printf=false history=false print=false .=false; set -uC"
	setUps := map[string][]string{
		"bash": {aliases, "set -o vi", "readonly PROMPT_COMMAND=:"}, "zsh": {aliases, "bindkey -v"},
		"fish": {"function printf; end; function fish_prompt; echo -n '➜ dir '; end"},
	}
	eachShell(t, func(_ *testing.T, r *rig, name string) {
		for _, setUp := range setUps[name] {
			pane := r.shellAfter(name, "➜ dir ", setUp)
			r.runs(pane, "echo hi; false", "hi\n[1]")
			testrig.UntilEqual(r.t, "setup\n➜ dir echo hi; false\nhi\n➜ dir", func() string { return r.Screen(pane) })
		}
	})
}

func TestHooksAndTitlesSeeTheCommand(t *testing.T) {
	hook := `title() { printf '\033]2;%s\007' "$1"; }; preexec_functions=(title)`
	setUps := map[string]string{"bash": hook, "zsh": hook, "fish": `function fish_title; echo $argv; end; function h --on-event fish_preexec; set -g seen $argv; end`}
	eachShell(t, func(t *testing.T, r *rig, name string) {
		pane, ended, ctx := r.shellAfter(name, "$ ", setUps[name]), make(chan string), r.context()
		go func() { ended <- r.run(ctx, pane, "head -n1") }()
		testrig.UntilEqual(t, "head -n1 head", func() string { return r.Format(pane, "#{pane_title} #{pane_current_command}") })
		r.Run("send-keys", "-t", pane, "x", "Enter")
		if got := <-ended; got != "x\nx\n[0]" {
			t.Errorf("got %q", got)
		}
		if name == "fish" {
			r.runs(pane, "echo $seen", "echo $seen\n[0]")
			r.send(pane, submitting("status is-interactive-job-control; and math 40 + 2000"))
			r.Shows(pane, "2040")
		}
	})
}

func TestRunEndsWithoutItsOwnMark(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		pane := r.shellAfter("bash", "$ ", `mark() { printf '\033]133;D;%s\007\033]133;A\007' $?; }; PROMPT_COMMAND=mark`)
		r.runs(pane, `printf 'a\033]133;D;9\007b\n'; sleep 1; echo c`, "ab\nc\n[0]")
		r.runs(pane, "echo out; PROMPT_COMMAND=mark; return 4", "out\n[4]")
		r.runs(pane, "export PROMPT_COMMAND=:", "[0]")
		if got := r.run(r.context(), pane, "bash --norc -i </dev/null"); strings.Contains(got, "not found") {
			t.Errorf("an inner shell printed %q", got)
		}
		r.runs(pane, "exec >/dev/null", "[0]")
		if got := r.run(r.context(), pane, "PS1='new$ '; trap : DEBUG; builtin exec bash --norc"); !strings.Contains(got, "ACTION_FAILED delivered") {
			t.Errorf("exec gave %q", got)
		}
	})
}

func TestRunNeverSubmitsADraft(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		made := filepath.Join(r.Dir, "made")
		for _, c := range []struct {
			prompt, setUp, shown string
			keys                 []string
		}{
			{"[me] ", ":", "[me] touch made >", []string{"touch made > "}},
			{"me$", ":", "me$touch made #", []string{"touch made # "}},
			{"[me] ", "set -o vi", "[me] touch made", []string{"touch made "}},
			{"$ ", ":", "$     touch made", []string{"    touch made", "C-a"}},
			{"$ ", "set -o vi", "$", []string{"Escape", "0"}},
		} {
			pane := r.shellAfter("bash", c.prompt, "cd "+r.Dir+"; "+c.setUp)
			r.Run(append([]string{"send-keys", "-t", pane}, c.keys...)...)
			r.Shows(pane, c.shown)
			r.refuses(pane, surface.Action{Verb: surface.Run, Text: "echo hi"}, surface.NotActionable, "draft")
			testrig.UntilEqual(t, "setup\n"+c.shown, func() string { return r.Screen(pane) })
		}
		pane := r.shellAfter("bash", "$ ", "PS2='more$ '")
		r.Run("send-keys", "-t", pane, "touch "+made+` \`, "Enter")
		r.Shows(pane, "more$")
		r.refuses(pane, surface.Action{Verb: surface.Run, Text: "echo hi"}, surface.NotActionable, "draft")
		if _, err := os.Stat(made); err == nil {
			t.Error("a draft was run")
		}
	})
}

func TestTwoRunsAtOnceAreNotTypedIntoEachOther(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		pane, ended, ctx := r.shell("bash", "$ "), make(chan string), r.context()
		for range 2 {
			go func() { ended <- r.run(ctx, pane, "echo hi") }()
		}
		got := []string{<-ended, <-ended}
		if slices.Sort(got); got[1] != "hi\n[0]" || got[0] != got[1] && !strings.HasPrefix(got[0], fmt.Sprint(surface.NotActionable, " ", surface.NotDelivered)) {
			t.Errorf("got %q", got)
		}
		r.runs(pane, "echo next", "next\n[0]")
	})
}

func TestACommandAfterASpaceStaysOutOfZshsHistory(t *testing.T) {
	each(t, func(_ *testing.T, r *rig) {
		pane := r.shellAfter("zsh", "$ ", "setopt histignorespace")
		r.runs(pane, " : secret", "[0]")
		r.runs(pane, "fc -l 1 | grep -c 'secre[t]'", "0\n[1]")
	})
}
