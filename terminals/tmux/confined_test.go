package tmux_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func (r *rig) asAgent(pane string, action surface.Action) error {
	_, err := r.engine.Act(r.context(), engine.Request{Scope: engine.Scope{Surface: "tmux:" + pane, Terminal: "agent"}, Action: action, Confined: true})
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

func TestAnAgentTypesNothingAhead(t *testing.T) {
	r := newRig(t)
	pane, dash := r.Shell(), r.Pane("PS1='$ ' exec dash")
	r.wantRefusal(r.asAgent(pane, pressing("l", "s", "Enter", "y", "Enter")), surface.PolicyDenied, "policy")
	for _, busy := range []string{"sleep 60", "tail -f /dev/null"} {
		r.agentSends(pane, submitting(busy+" && read"))
		r.wantRefusal(r.asAgent(pane, submitting("y")), surface.PolicyDenied, "policy")
		r.agentSends(pane, pressing("ctrl+c"))
		r.runs(pane, "true", "[0]")
	}
	r.Shows(dash, "$")
	r.wantRefusal(r.asAgent(dash, submitting("sh ask\ny")), surface.PolicyDenied, "policy")

	testrig.Write(t, filepath.Join(r.Dir, "dev.js"), `process.stdin.on("data", (line) => console.log("got " + line)); setTimeout(console.log, 50, "ready")`)
	r.agentSends(pane, submitting(testrig.Tool(t, "node")+" dev.js"))
	r.Shows(pane, "ready")
	r.agentSends(pane, submitting("r"))
	r.Shows(pane, "got r")
}

func TestAScriptsQuestionIsNoREPL(t *testing.T) {
	r := newRig(t)
	for _, prompt := range []string{`Type yes\n>>> `, `Type yes\nIn [1]: `} {
		pane := r.Pane("exec " + testrig.Tool(t, "python3") + ` -c 'import readline; input("` + prompt + `")'`)
		r.Shows(pane, strings.TrimSpace(strings.ReplaceAll(prompt, `\n`, "\n")))
		r.wantRefusal(r.asAgent(pane, submitting("yes")), surface.PolicyDenied, "policy")
	}
}

func TestAnAgentLeavesWhatItsCommandHasOpened(t *testing.T) {
	for _, c := range []struct{ tool, command, shown, key string }{
		{"less", "seq 999 | less", "\n:", "q"},
		{"less", "sleep 0.6; seq 999 | less", "\n:", "q"},
		{"less", `sh -c 'seq 999 | less -X; true'`, "\n:", "q"},
		{"nvim", `sh -c 'nvim --clean -n a; true'`, "\n~", "Z Z"},
	} {
		t.Run(c.command, func(t *testing.T) {
			r := newRig(t)
			testrig.Tool(t, c.tool)
			pane := r.Shell()
			r.agentSends(pane, submitting(c.command+"; touch left"))
			r.Shows(pane, c.shown)
			r.agentSends(pane, pressing(strings.Fields(c.key)...))
			r.makes("left")
		})
	}
}
