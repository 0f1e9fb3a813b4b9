package tmux_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// person types as the person would, and waits for the text to show.
func (r *rig) person(pane, shown string, keys ...string) {
	r.t.Helper()
	r.Run(append([]string{"send-keys", "-t", pane}, keys...)...)
	r.Shows(pane, shown)
}

func (r *rig) makes(name string) {
	r.t.Helper()
	testrig.Until(r.t, "the file "+name, func() bool {
		_, err := os.Stat(filepath.Join(r.Dir, name))
		return err == nil
	})
}

func appending(text string) surface.Action {
	return surface.Action{Verb: surface.Type, Text: text, Enter: true, Append: true}
}

func TestALineBelongsToWhoeverTypedItLast(t *testing.T) {
	for _, name := range []string{"bash", "zsh", "fish"} {
		for _, prompt := range []string{"$ ", "➜  dir "} {
			t.Run(name+" "+prompt, func(t *testing.T) {
				r := newRig(t)
				pane := r.shell(name, prompt)
				r.send(pane, typing("touch "))
				r.send(pane, submitting("mine"))
				r.makes("mine")

				r.send(pane, typing("touch a"))
				r.person(pane, "touch ab", "b ")
				r.refuses(pane, submitting("joined"), surface.NotActionable, "draft")
				r.refuses(pane, pressing("Enter"), surface.NotActionable, "draft")
				r.send(pane, appending("meant"))
				r.makes("meant")

				r.send(pane, submitting(`touch "two`))
				r.send(pane, submitting(`lines"`))
				r.makes("two\nlines")
				if entries, _ := filepath.Glob(filepath.Join(r.Dir, "*joined*")); len(entries) > 0 {
					t.Errorf("a refused line ran: %v", entries)
				}
			})
		}
	}
}

func TestDraftsInOtherPrograms(t *testing.T) {
	for name, c := range map[string]struct{ program, prompt, draft, rest, result string }{
		"python":         {"python3 -q", ">>>", "40 + ", "2000", "2040"},
		"node":           {"node", ">", "40 + ", "2000", "2040"},
		"sqlite3":        {"sqlite3", "sqlite>", "select 40 + ", "2000;", "2040"},
		"dash":           {"env PS1='$ ' dash", "$", "expr 40 + ", "2000", "2040"},
		"a line of read": {`bash -c 'read -p "Sum: " a; echo $((a)); read'`, "Sum:", "40 + ", "2000", "2040"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			testrig.Tool(t, strings.Fields(c.program)[0])
			pane := r.Pane("exec " + c.program)
			r.Shows(pane, c.prompt)
			r.person(pane, "40 +", "-l", c.draft)
			r.refuses(pane, submitting("1"), surface.NotActionable, "draft")
			r.send(pane, appending(c.rest))
			r.Shows(pane, c.result)
		})
	}
}

func TestAnotherCallersLineIsADraftAndNoTextIsKept(t *testing.T) {
	r := newRig(t)
	pane := r.Shell()
	r.send(pane, typing("touch fixture-word"))
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	_, err := r.engine.Act(ctx, engine.Request{Scope: engine.Scope{Surface: "tmux:" + pane, Terminal: "other"}, Action: submitting("s")})
	r.wantRefusal(err, surface.NotActionable, "draft")
	ledgers, _ := filepath.Glob(fmt.Sprint("/tmp/action-terminals-", os.Getuid(), "/*"))
	if len(ledgers) == 0 || slices.ContainsFunc(ledgers, func(file string) bool { return strings.Contains(testrig.Contents(file), "fixture") }) {
		t.Errorf("there are %d ledgers, and none may hold the text", len(ledgers))
	}
	r.send(pane, pressing("Enter"))
	r.makes("fixture-word")
}

func TestSimultaneousCallersNeverMerge(t *testing.T) {
	r := newRig(t)
	sink, file := r.Sink(raw)
	shell, words := r.Shell(), []string{"aaaa", "bbbb", "cccc", "dddd"}
	var group sync.WaitGroup
	for _, word := range words {
		for pane, action := range map[string]surface.Action{sink: submitting(word), shell: submitting("touch " + word)} {
			group.Go(func() {
				if _, err := r.engine.Act(r.context(), engine.Request{Scope: on(pane), Action: action}); err != nil {
					t.Error(err)
				}
			})
		}
	}
	group.Wait()
	testrig.UntilEqual(t, strings.Join(words, " "), func() string {
		return strings.Join(slices.Sorted(strings.SplitSeq(strings.TrimSuffix(testrig.Contents(file), "\r"), "\r")), " ")
	})
	for _, word := range words {
		r.makes(word)
	}
}

func TestLinesAndTabsAreTextOrRefused(t *testing.T) {
	r := newRig(t)
	plain, dash := r.shellAfter("bash", "$ ", "bind 'set enable-bracketed-paste off'"), r.Pane("PS1='$ ' exec dash")
	r.Shows(dash, "$")
	for i, pane := range []string{plain, dash} {
		for _, text := range []string{"touch ran\n", "touch ran\r", "touch ran\ntrue"} {
			r.refuses(pane, typing(text), surface.NotActionable, "paste")
		}
		r.send(pane, submitting(fmt.Sprint("touch clean", i)))
		r.makes(fmt.Sprint("clean", i))
	}
	r.refuses(plain, submitting("echo 'a\tb'"), surface.NotActionable, "paste")

	pasting := r.shell("zsh", "$ ")
	r.send(pasting, typing("touch ran\n"))
	r.send(pasting, pressing("ctrl+c"))
	if result := r.send(pasting, submitting("echo 'one\ttwo' >out")); result.Delivery != surface.Delivered {
		t.Errorf("a tab was %s", result.Delivery)
	}
	r.received(filepath.Join(r.Dir, "out"), "one\ttwo\n")
	if _, err := os.Stat(filepath.Join(r.Dir, "ran")); err == nil {
		t.Error("a line ran without Enter")
	}
}

func TestAPasteIsInsertedOrRefused(t *testing.T) {
	r := newRig(t)
	file := testrig.Write(t, filepath.Join(r.Dir, "a.txt"), "first\n")
	paste := surface.Action{Verb: surface.Type, Text: "ddl/q.sql", Paste: true, Append: true}
	pager := r.Pane("exec " + testrig.Tool(t, "less") + " " + file)
	r.Shows(pager, "first")
	r.refuses(pager, paste, surface.NotActionable, "paste")

	editor := r.Pane("exec " + testrig.Tool(t, "nvim") + " --clean -n " + file)
	r.Shows(editor, "first")
	r.send(editor, paste)
	r.Shows(editor, "ddl/q.sql")
	r.Run("send-keys", "-t", editor, ":w", "Enter")
	r.received(file, "fddl/q.sqlirst\n")
}

func TestALogDoesNotVerifyTyping(t *testing.T) {
	r := newRig(t)
	pane := r.Pane(raw + `; while :; do printf 'will retry\r\n'; sleep 0.01; done`)
	r.Shows(pane, "retry")
	if result := r.send(pane, typing("retry")); result.Delivery != surface.Delivered {
		t.Errorf("it was %s", result.Delivery)
	}
}

func TestWaitIsMetByOutputAndNotByTheCommand(t *testing.T) {
	for _, name := range []string{"bash", "zsh", "fish"} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			pane := r.shell(name, "$ ")
			r.person(pane, "started2", "expr started2; head -n1; true "+strings.Repeat("x", 150)+"; expr DONE", "Enter")
			r.Shows(pane, "\nstarted2")
			ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
			defer cancel()
			if _, err := r.engine.Wait(ctx, on(pane), engine.Condition{Text: "DONE"}); surface.CodeOf(err) != surface.Timeout {
				t.Fatalf("before the output, the wait gave %v on\n%s", err, r.Screen(pane))
			}
			r.Run("send-keys", "-t", pane, "Enter")
			if seen, err := r.engine.Wait(r.context(), on(pane), engine.Condition{Text: "DONE"}); err != nil || seen.Text != "DONE" {
				t.Errorf("after the output, the wait gave %+v, %v", seen, err)
			}
		})
	}
}

func TestVisCommandModeRunsNoOtherCommand(t *testing.T) {
	r := newRig(t)
	inCommandMode := func(name, setUp string) string {
		pane := r.shellAfter(name, "$ ", setUp)
		r.person(pane, "$ ab", "ab")
		r.Run("send-keys", "-t", pane, "Escape", "d", "d")
		testrig.UntilEqual(t, "setup\n$", func() string { return r.Screen(pane) })
		return pane
	}
	r.send(inCommandMode("zsh", "bindkey -v"), submitting("touch kept"))
	r.makes("kept")

	bash := inCommandMode("bash", "set -o vi")
	_, err := r.engine.Act(r.context(), engine.Request{Scope: on(bash), Action: submitting("atouch other")})
	if surface.CodeOf(err) != surface.VerifyFailed || r.Screen(bash) != "setup\n$ touch other" {
		t.Errorf("got %v, on the screen:\n%s", err, r.Screen(bash))
	}
}

func TestWaitGoesByWhatWasSubmitted(t *testing.T) {
	for _, name := range []string{"bash", "zsh", "fish"} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			isMet := func(pane string, condition engine.Condition) bool {
				ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
				defer cancel()
				_, err := r.engine.Wait(ctx, on(pane), condition)
				return err == nil
			}
			testrig.Write(t, filepath.Join(r.Dir, "log"), "$ tsc -b\n❯ a.test.ts (1 failed)\n")
			for _, command := range []string{"cat log", "tail -f log"} {
				pane := r.shell(name, "$ ")
				r.send(pane, submitting(command))
				printed := []string{"1 failed"}
				if command != "cat log" {
					printed = append(printed, "tsc -b")
				}
				for _, text := range printed {
					if _, err := r.engine.Wait(r.context(), on(pane), engine.Condition{Text: text}); err != nil {
						t.Errorf("%q after %q: %v", text, command, err)
					}
				}
				if isMet(pane, engine.Condition{Text: command, State: engine.Gone}) {
					t.Errorf("%q is gone from\n%s", command, r.Screen(pane))
				}
			}
			if name == "bash" && testrig.HasOldBash() {
				return
			}
			pane := r.shell(name, "$ ")
			r.send(pane, submitting("head -n1\ntrue\n\nexpr FINI"))
			r.Shows(pane, "expr FINI")
			if isMet(pane, engine.Condition{Text: "FINI"}) {
				t.Errorf("the echo met the wait on\n%s", r.Screen(pane))
			}
			r.Run("send-keys", "-t", pane, "Enter")
			if _, err := r.engine.Wait(r.context(), on(pane), engine.Condition{Text: "FINI"}); err != nil {
				t.Error(err)
			}
			r.person(pane, "\n42\n$", "true THEIRS; expr 40 + 2", "Enter")
			if isMet(pane, engine.Condition{Text: "THEIRS"}) {
				t.Errorf("the person's command met the wait on\n%s", r.Screen(pane))
			}
		})
	}
}
