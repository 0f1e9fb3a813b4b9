package tmux_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestACommandEndsOnlyItself(t *testing.T) {
	posix := [][2]string{
		{"cd /usr; kept=7; cd nowhere 2>/dev/null || exit 3; echo never", "[3]"},
		{"set -euo pipefail; echo built", "built\n[0]"},
		{`false | true; echo "$? $unset_name."; false`, "0 .\n[1]"},
		{"set -e; f() { false; echo never; }; f; echo never", "[1]"},
		{`set -eu; exec 2>/dev/null; echo "$unset_name"; echo never`, "[1]"},
		{`trap 'echo bye' EXIT; trap 'echo "e$?"' ERR; set -e; sh -c 'exit 5'; echo never`, "e5\nbye\n[5]"},
		{`echo 'echo in; exit 6' >~/script; . ~/script; echo never`, "in\n[6]"},
		{"echo in; false || builtin exit 7; echo never", "in\n[7]"},
		{`f() { eval 'builtin exit 8'; }; f; echo never`, "[8]"},
		{`builtin exec sh -c 'exit 9'; echo never`, "[9]"},
		{`echo 'exec 3>~/log; echo kept >&3; exec cat ~/log' >~/script; . ~/script; echo never`, "kept\n[0]"},
		{`alias again='exec sh -c "exit 2"'`, "[0]"},
		{"again; echo never", "[2]"},
		{`echo 'set -eu; set -- a b; echo $2; : $unset_name; echo never' >~/script; . ~/script 2>/dev/null; echo never`, "b\n[1]"},
		{`set -e; set +e; false; (builtin exit 3); echo $?; (exec echo sub); echo last; echo $_`, "3\nsub\nlast\nlast\n[0]"},
		{`printf '%s\n' 'set -e' 'trap "echo err" ERR' false 'echo never' >~/script`, "[0]"},
		{". ~/script; echo never", "err\n[1]"},
		{`sh -c 'exit 3' | true; echo ${PIPESTATUS[0]}${pipestatus[1]}`, "3\n[0]"},
		{"f() { set -o errexit; }; false; f; false; echo never", "[1]"},
		{`f() { builtin local inner=1; echo $inner; }; f; echo "[$inner]"`, "1\n[]\n[0]"},
		{"echo $PWD $kept >&2; false", "/usr 7\n[1]"},
	}
	for name, commands := range map[string][][2]string{"bash": posix, "zsh": posix, "fish": {
		{"cd /usr; set kept 7; false; or exit 3; echo never", "[3]"},
		{"trap 'echo bye' EXIT; echo in", "in\nbye\n[0]"},
		{"trap -p; echo $PWD $kept", "/usr 7\n[0]"},
	}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			pane := r.shell(name, "$ ")
			r.runs(pane, `exec sh -c 'echo "a; exec b"; exit 4'; echo never`, "a; exec b\n[4]")
			for _, c := range commands {
				r.runs(pane, c[0], c[1])
			}
		})
	}
}

func TestAShellWithErrexitSurvivesAndKeepsItsOwnTraps(t *testing.T) {
	for _, name := range []string{"bash", "zsh"} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			pane := r.shellAfter(name, "$ ", "trap 'touch ~/own' USR1; trap 'echo too early' EXIT; set -e")
			r.runs(pane, "set +e; false; echo on", "on\n[0]")
			r.runs(pane, "set +e; trap : ERR; false; echo on", "on\n[0]")
			r.runs(pane, "false && true", "[1]")
			r.runs(pane, "trap : USR1; false; echo never", "[1]")
			r.send(pane, submitting(`kill -USR1 $$; [[ -o errexit ]] && touch ~/strict`))
			r.makes("own")
			r.makes("strict")
		})
	}
}

func TestRunIsNeverTheAnswerToAQuestion(t *testing.T) {
	for name, question := range map[string]string{
		"bash": `read -ep "me@box$((6*7))$ " a`, "zsh": `a=; vared -p "Message $((6*7))> " a`, "fish": `read -P "sql"(math 6 x 7)"> " a`,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			pane := r.shell(name, "$ ")
			r.person(pane, "42", question+`; echo "[$a]" >answer`, "Enter")
			r.refuses(pane, surface.Action{Verb: surface.Run, Text: "echo hi"}, surface.NotActionable, "prompt")
			r.send(pane, submitting("mine"))
			r.received(filepath.Join(r.Dir, "answer"), "[mine]\n")
		})
	}
}

func TestRunStaysOutOfAnotherUsersShell(t *testing.T) {
	r := newRig(t)
	if os.Geteuid() != 0 {
		t.Skip("only root can start another user's shell")
	}
	pane := r.Shell()
	r.person(pane, "other42$", "PS1=other$((6*7))'$ ' "+testrig.Tool(t, "setpriv")+" --reuid=65534 --regid=65534 --clear-groups bash --norc", "Enter")
	before := r.Screen(pane)
	r.refuses(pane, surface.Action{Verb: surface.Run, Text: "echo hi"}, surface.NotActionable, "prompt")
	if after := r.Screen(pane); after != before {
		t.Errorf("the pane went on to show\n%s", after)
	}
}

func TestBashOutlivesCommandExitAndAnUnclosedQuote(t *testing.T) {
	r := newRig(t)
	pane := r.shell("bash", "$ ")
	r.runs(pane, "echo in; command exit 6; echo never", "in\n[6]")
	r.runs(pane, "eval 'command exit 5'; echo never", "[5]")
	r.runs(pane, "g() { echo inner; }; f() { trap 'echo left; trap - RETURN' RETURN; g; echo body; }; f", "inner\nbody\nleft\n[0]")
	r.runs(pane, "command exec sh -c 'exit 4'", "[4]")
	mostLines := 1
	if testrig.HasOldBash() {
		mostLines = 2
	}
	for _, command := range []string{`echo "unclosed`, "echo $(", "if true; then"} {
		got := r.run(r.context(), pane, command)
		if !strings.Contains(got, "unexpected") || strings.Count(got, "\n") > mostLines || strings.Contains(got, "/tmp/") || !strings.HasSuffix(got, "[2]") {
			t.Errorf("%q gave %q", command, got)
		}
		r.runs(pane, "echo next", "next\n[0]")
	}
}

func TestTheShellKeepsItsDebugTrap(t *testing.T) {
	for _, name := range []string{"bash", "zsh"} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			pane := r.shellAfter(name, "$ ", `trap '[[ -z ${wanted-} ]] || : >~/$wanted' DEBUG`)
			for file, command := range map[string]string{"ended": "true", "left": "exit 1", "stopped": "sh -c 'kill -INT 0; sleep 9'"} {
				r.run(r.context(), pane, command)
				r.send(pane, submitting("wanted="+file+"; wanted="))
				r.makes(file)
			}
		})
	}
}
