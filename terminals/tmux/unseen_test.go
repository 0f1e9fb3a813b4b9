package tmux_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/tty"
)

func TestAPasswordIsNeverJoinedToHalfOfAnother(t *testing.T) {
	r := newRig(t)
	for want, actions := range map[string][]surface.Action{
		"whole":    {submitting("whole")},
		"inparts":  {typing("in"), typing("parts"), pressing("Enter")},
		"halfmore": {appending("more")},
	} {
		pane := r.Shell()
		r.person(pane, "Password2:", `read -rsp "Password$((1+1)): " a; echo "$a" >`+want, "Enter")
		r.Run("send-keys", "-t", pane, "half")
		for _, action := range actions {
			r.send(pane, action)
		}
		r.received(filepath.Join(r.Dir, want), want+"\n")
	}
}

// afterOutput starts a command that prints a screenful once the keys have been typed, and then goes on with the rest.
func (r *rig) afterOutput(keys, rest string) string {
	pane := r.Pane(`echo started; until [ -e go ]; do sleep 0.02; done; rm go; seq 200; ` + rest)
	r.Shows(pane, "started")
	r.person(pane, "\n"+strings.TrimSpace(keys), "-l", keys)
	testrig.Write(r.t, filepath.Join(r.Dir, "go"), "")
	r.Shows(pane, "200")
	return pane
}

func TestKeysThatOutputHasScrolledAwayAreNotJoined(t *testing.T) {
	r := newRig(t)
	pane := r.afterOutput("rm old ", "head -n2 >lines; sleep 99")
	r.refuses(pane, submitting("new"), surface.NotActionable, "draft")
	r.Run("send-keys", "-t", pane, "Enter")
	testrig.Until(t, "a fresh line", func() bool { return r.Format(pane, "#{cursor_x}") == "0" })
	r.send(pane, submitting("new"))
	r.received(filepath.Join(r.Dir, "lines"), "rm old \nnew\n")

	pane = r.afterOutput("y", `printf 'Delete? [y/n] '; head -n1 >answer`)
	r.Shows(pane, "Delete?")
	r.send(pane, submitting("n"))
	r.received(filepath.Join(r.Dir, "answer"), "n\n")
}

func TestACallerFinishesItsOwnLineAfterOutputUnlessSomeoneAddedToIt(t *testing.T) {
	r := newRig(t)
	for _, added := range []string{"", "theirs"} {
		pane := r.Pane(`echo started; until [ -e go ]; do sleep 0.02; done; rm go; seq 200; head -n1 >line`)
		r.Shows(pane, "started")
		r.send(pane, typing("mine"))
		r.person(pane, "mine"+added, "-l", added)
		testrig.Write(t, filepath.Join(r.Dir, "go"), "")
		r.Shows(pane, "200")
		if added != "" {
			r.refuses(pane, submitting("!"), surface.NotActionable, "draft")
			continue
		}
		r.send(pane, submitting("!"))
		r.received(filepath.Join(r.Dir, "line"), "mine!\n")
	}
}

func TestKeysThatAProgramHasNotReadAreADraft(t *testing.T) {
	r := newRig(t)
	pane := r.Pane(raw + "; echo busy; sleep 99")
	r.Shows(pane, "busy")
	r.Run("send-keys", "-t", pane, "rm ")
	testrig.Until(t, "the keys", func() bool {
		state, _ := tty.Read(r.Format(pane, "#{pane_tty}"))
		return state.Unread > 0
	})
	r.refuses(pane, typing("new"), surface.NotActionable, "draft")
}

func TestTheLineLimitCountsWhatWasTypedWithoutEcho(t *testing.T) {
	r := newRig(t)
	pane, file := r.Sink("stty -echo")
	most := strings.Repeat("x", tty.LongestLine-10)
	r.send(pane, typing(most))
	r.refuses(pane, submitting(strings.Repeat("y", 11)), surface.NotActionable, "line_length")
	r.send(pane, submitting("z"))
	r.send(pane, submitting(most))
	r.received(file, most+"z\n"+most+"\n")
}
