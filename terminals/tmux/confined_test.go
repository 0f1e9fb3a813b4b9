package tmux_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func (r *rig) asAgent(pane string, action surface.Action) error {
	_, err := r.engine.Act(r.patient(), engine.Request{Scope: engine.Scope{Surface: "tmux:" + pane, Terminal: "agent"}, Action: action, Confined: true})
	return err
}

func (r *rig) agentSends(pane string, action surface.Action) {
	r.t.Helper()
	if err := r.asAgent(pane, action); err != nil {
		r.t.Fatalf("%v, on the screen:\n%s", err, r.Screen(pane))
	}
}

func TestAnAgentAnswersNoQuestionHoweverItIsAsked(t *testing.T) {
	r := newRig(t)
	for i, question := range []string{
		`read -p "Remove all $n (y) "`, `read -p "Alles $n entfernen [J/n] "`, `echo Type $n; read -p '> '`, `read -n1 -p "Key $n > "`,
		`read -sn1 -p "Key$n$ "`, `read -ep "sql$n> "`, `read -ep "me@box$n:~$ "`, `echo $n; read`,
	} {
		pane, answer := r.Shell(), filepath.Join(r.Dir, fmt.Sprint("answer", i))
		r.person(pane, "42", "n=$((6*7)); "+question+`; echo "[$REPLY]" >`+answer, "Enter")
		for _, action := range []surface.Action{submitting("y"), pressing("Enter")} {
			r.wantRefusal(r.asAgent(pane, action), surface.PolicyDenied, "policy")
		}
		r.Run("send-keys", "-t", pane, "n", "Enter")
		r.received(answer, "[n]\n")
	}
}

func TestAnAgentUsesEmptyPromptsAndItsOwnPrograms(t *testing.T) {
	r := newRig(t)
	pane := r.shell("bash", "➜  dir ")
	runs := func(program string) {
		testrig.UntilEqual(t, program, func() string { return r.Format(pane, "#{pane_current_command}") })
	}
	r.agentSends(pane, typing("touch "))
	r.agentSends(pane, submitting("made"))
	r.makes("made")

	runs("bash")
	r.agentSends(pane, submitting("sleep 0.6 && tail -f made"))
	runs("tail")
	r.agentSends(pane, pressing("ctrl+c"))
	runs("bash")

	r.person(pane, "sleep 61", "sleep 61", "Enter")
	runs("sleep")
	r.wantRefusal(r.asAgent(pane, pressing("ctrl+c")), surface.PolicyDenied, "policy")
	r.person(pane, "^C\n➜", "C-c")

	r.person(pane, "rm made", "rm made ")
	for _, action := range []surface.Action{submitting("x"), appending("x"), pressing("ctrl+u")} {
		r.wantRefusal(r.asAgent(pane, action), surface.PolicyDenied, "policy")
	}

	repl := r.Pane("exec " + testrig.Tool(t, "python3") + " -q")
	r.Shows(repl, ">>>")
	r.agentSends(repl, submitting("print(40 + 2000)"))
	r.Shows(repl, "2040")
}
