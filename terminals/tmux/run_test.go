package tmux_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// shell returns a pane in which the named shell waits at the prompt.
func (r *rig) shell(name, prompt string) string {
	r.t.Helper()
	testrig.Tool(r.t, name)
	// With this folder in place, fish does not start parsing every man page.
	_ = os.MkdirAll(filepath.Join(r.Dir, ".local/share/fish/generated_completions"), 0o700)
	pane := r.Pane(map[string]string{
		"bash": "PS1=" + testrig.Quote(prompt) + " exec bash --norc",
		"zsh":  "PS1=" + testrig.Quote(prompt) + " exec zsh -f",
		"fish": "exec fish -C " + testrig.Quote("set fish_greeting; function fish_prompt; printf %s "+testrig.Quote(prompt)+"; end"),
	}[name])
	r.Shows(pane, strings.TrimSpace(prompt))
	return pane
}

func eachShell(t *testing.T, test func(t *testing.T, r *rig, name string)) {
	t.Parallel()
	for _, name := range []string{"bash", "zsh", "fish"} {
		t.Run(name, func(t *testing.T) { each(t, func(t *testing.T, r *rig) { test(t, r, name) }) })
	}
}

// run returns the output and the exit code as one string, or the error.
func (r *rig) run(ctx context.Context, pane, command string) string {
	var output strings.Builder
	text := plain.NewWriter(&output)
	result, err := r.engine.Act(ctx, engine.Request{Scope: on(pane), Action: surface.Action{Verb: surface.Run, Text: command, Output: text}})
	if text.Flush(); err != nil {
		failure := surface.AsError(err)
		return fmt.Sprintf("%s%s %s: %s", output.String(), failure.Code, failure.Delivery, failure.Message)
	}
	return fmt.Sprintf("%s[%d]", output.String(), *result.ExitCode)
}

func (r *rig) runs(pane, command, want string) {
	r.t.Helper()
	if got := r.run(r.context(), pane, command); got != want {
		r.t.Fatalf("%q gave\n%.300q\nwant\n%.300q\non the screen:\n%s", command, got, want, r.Screen(pane))
	}
}

func numbers(count int) string {
	var lines strings.Builder
	for n := 1; n <= count; n++ {
		fmt.Fprintln(&lines, n)
	}
	return lines.String()
}

func TestRunGivesExactOutputInTheUsersOwnShell(t *testing.T) {
	eachShell(t, func(_ *testing.T, r *rig, name string) {
		pane := r.shell(name, "$ ")
		set, status := "word='a b'", "$?"
		if name == "fish" {
			set, status = "set word 'a b'", "$status"
		}
		r.runs(pane, `echo one; echo 'two;' >&2; sh -c 'exit 7'`, "one\ntwo;\n[7]")
		r.runs(pane, "echo "+status, "7\n[0]")
		r.runs(pane, "cd /usr; "+set+" # it's a comment", "[0]")
		r.runs(pane, "pwd\necho \"$word\"!", "/usr\na b!\n[0]")
		r.runs(pane, `printf 'tab\t日本 @DIR@ %%s\\ \r\nend  '`, "tab\t日本 @DIR@ %s\\ \r\nend  [0]")
		r.runs(pane, "printf %0400d 0", strings.Repeat("0", 400)+"[0]")
		r.runs(pane, "seq 5000", numbers(5000)+"[0]")
		if got := r.run(r.context(), pane, "echo 'unclosed"); strings.HasSuffix(got, "[0]") || !strings.HasSuffix(got, "]") {
			r.t.Errorf("a syntax error gave %q", got)
		}
		r.runs(pane, "test -t 1", "[0]")
		testrig.UntilEqual(r.t, "0", func() string { return r.Format(pane, "#{pane_pipe}") })
	})
}

func TestRunLeavesTheScreenAsIfTyped(t *testing.T) {
	eachShell(t, func(_ *testing.T, r *rig, name string) {
		pane, long := r.shell(name, "$ "), strings.Repeat("x", 170)
		r.runs(pane, "echo hi", "hi\n[0]")
		r.runs(pane, "true "+long, "[0]")
		want := "$ echo hi\nhi\n$ true " + long[:153] + "\n" + long[153:] + "\n$"
		testrig.UntilEqual(r.t, want, func() string { return r.Screen(pane) })
		if name != "fish" {
			r.Run("send-keys", "-t", pane, "Up")
			testrig.UntilEqual(r.t, want+" true "+long[:153]+"\n"+long[153:], func() string { return r.Screen(pane) })
		}
	})
}

func TestRunKeepsTheEarlierHistory(t *testing.T) {
	r := newRig(t)
	pane := r.shellAfter("bash", "$ ", ": earlier")
	r.runs(pane, "echo hi", "hi\n[0]")
	if got := r.run(r.context(), pane, "history"); !strings.Contains(got, ": earlier") || !strings.Contains(got, "echo hi\n") || strings.Count(got, "\n") != 3 {
		t.Errorf("the history is\n%s", got)
	}
}

func TestRunNoticesCtrlC(t *testing.T) {
	eachShell(t, func(t *testing.T, r *rig, name string) {
		pane, ended := r.shell(name, "$ "), make(chan string)
		for _, piped := range []bool{false, true} {
			if piped {
				r.Run("pipe-pane", "-t", pane, "cat >/dev/null")
			}
			ctx := r.context()
			go func() {
				ended <- r.run(ctx, pane, fmt.Sprintf("sh -c 'echo %t$((1+1)); exec sleep 60'; echo never", piped))
			}()
			r.Shows(pane, fmt.Sprintf("%t2", piped))
			r.Run("send-keys", "-t", pane, "C-c")
			if got := <-ended; !strings.HasSuffix(got, "[130]") || strings.Contains(got, "never") {
				t.Errorf("piped %t: got %q", piped, got)
			}
			r.runs(pane, "echo next", "next\n[0]")
		}
	})
}

func TestRunLeavesTheUsersPipeAlone(t *testing.T) {
	eachShell(t, func(_ *testing.T, r *rig, name string) {
		pane, log := r.shell(name, "$ "), filepath.Join(r.Dir, "log")
		r.Run("pipe-pane", "-t", pane, "cat >"+log)
		r.runs(pane, "cd /usr; seq 5000; sh -c 'exit 3'", numbers(5000)+"[3]")
		r.runs(pane, "pwd", "/usr\n[0]")
		r.send(pane, submitting("expr 6000 + 7"))
		testrig.Until(r.t, "the user's log", func() bool {
			return strings.Contains(testrig.Contents(log), "4999") && strings.Contains(testrig.Contents(log), "6007")
		})
	})
}

func TestRunRefusesAHalfTypedLine(t *testing.T) {
	eachShell(t, func(_ *testing.T, r *rig, name string) {
		for prompt, drafts := range map[string][]string{"$ ": {"echo half", "cat > "}, "➜  dir ": {"x", "git commit "}} {
			pane := r.shell(name, prompt)
			for _, draft := range drafts {
				r.runs(pane, `printf '\033[H\033[2J'`, "[0]")
				testrig.UntilEqual(r.t, strings.TrimSpace(prompt), func() string { return r.Screen(pane) })
				r.send(pane, typing(draft))
				r.Shows(pane, prompt+strings.TrimSpace(draft))
				r.refuses(pane, surface.Action{Verb: surface.Run, Text: "echo hi"}, surface.NotActionable, "draft")
				r.send(pane, typing("Z"))
				testrig.UntilEqual(r.t, prompt+draft+"Z", func() string { return r.Screen(pane) })
				r.send(pane, pressing("ctrl+u"))
				testrig.UntilEqual(r.t, strings.TrimSpace(prompt), func() string { return r.Screen(pane) })
			}
		}
	})
}

func TestRunOnlyAtAPrompt(t *testing.T) {
	each(t, func(_ *testing.T, r *rig) {
		command := surface.Action{Verb: surface.Run, Text: "echo hi"}
		sink, file := r.Sink(raw)
		r.refuses(sink, command, surface.NotActionable, "prompt")
		r.untouched(sink, file)
		for line, check := range map[string]string{
			`read -sp "Pass$((1+1))$ "`: "prompt", `read -n1 -p "Go$((1+1))? [y/n] "`: "prompt", `bash -c 'read -ep "Name$((1+1))$ "; :'`: "prompt",
			`echo $((1+1)); sleep 60`: "prompt", `PS2='> '; echo $((1+1))` + "\recho 'open": "draft",
		} {
			pane := r.Shell()
			r.Run("send-keys", "-t", pane, "-l", line+"\r")
			r.Shows(pane, "2")
			if check == "draft" {
				r.Shows(pane, "open\n>")
			}
			r.refuses(pane, command, surface.NotActionable, check)
		}
	})
}

func TestRunThatDoesNotFinish(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		pane := r.Shell()
		ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
		defer cancel()
		if got := r.run(ctx, pane, "echo early; read -r; echo late$REPLY"); !strings.HasPrefix(got, "early\nTIMEOUT delivered") {
			t.Errorf("a timeout gave %q", got)
		}
		r.send(pane, submitting("!"))
		r.Shows(pane, "late!")
		r.send(pane, submitting(`echo "${PROMPT_COMMAND-no hook}, $(set | grep -c ^__action) names"`))
		r.Shows(pane, "no hook, 0 names")
		if got := r.run(r.context(), pane, "kill -KILL $$"); !strings.Contains(got, "ACTION_FAILED") {
			t.Errorf("a killed shell gave %q", got)
		}
	})
}

func TestScrollbackAndTheLastOutput(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		pane := r.Pane(`PS0='\e]133;C\a' PS1='\[\e]133;A\a\]$ ' exec bash --norc`)
		r.Shows(pane, "$")
		lastOutput := func() string {
			items, err := r.engine.Extract(r.context(), on(pane), "output", "")
			if err != nil {
				return string(surface.CodeOf(err))
			}
			if items[0]["truncated"] == true {
				return items[0]["output"].(string) + "…"
			}
			return items[0]["output"].(string) + "\n"
		}
		hasMarks := !strings.HasPrefix(r.Format(pane, "#{version}"), "3.3")
		r.runs(pane, "seq 100", numbers(100)+"[0]")
		r.Shows(pane, "100\n$")
		if text, err := r.engine.ReadRows(r.context(), on(pane), -1000, -52); text != "$ seq 100\n1\n2" {
			t.Errorf("the oldest rows are %q, %v", text, err)
		}
		// The mark for a command's output is in PS0, which came with bash 4.4.
		if !hasMarks || testrig.HasOldBash() {
			testrig.UntilEqual(t, "ACTION_NOT_SUPPORTED", lastOutput)
			return
		}
		testrig.UntilEqual(t, numbers(100), lastOutput)
		for _, c := range [][2]string{{"echo typed", "typed\n"}, {"true", "\n"}, {`printf "a\nb"`, "a…"}, {"echo running; cat", "running\n"}} {
			r.send(pane, submitting(c[0]))
			testrig.UntilEqual(t, c[1], lastOutput)
		}
		if mode := r.Format(pane, "#{pane_mode}"); mode != "" {
			t.Errorf("the pane was left in %s", mode)
		}
	})
}
