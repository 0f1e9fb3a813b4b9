package conformance_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// loggingPane is a program that writes a line to a file for each input that it takes.
type loggingPane struct {
	*testrig.Tmux
	testrig.CLI
	*rand.Rand
	t         *testing.T
	pane, log string
	// want is all that the program should have received.
	want []string
}

func startLoggingPane(t *testing.T, stream uint64, program string) *loggingPane {
	t.Parallel()
	server := testrig.StartTmux(t)
	p := &loggingPane{Tmux: server, CLI: testrig.CLI{T: t, Env: server.Env}, Rand: rand.New(rand.NewPCG(*seed, stream)), t: t}
	p.log = filepath.Join(server.Dir, "log")
	p.pane = server.Pane(program)
	return p
}

func startLoggingShell(t *testing.T, stream uint64, shell string) *loggingPane {
	testrig.Tool(t, strings.Fields(shell)[0])
	p := startLoggingPane(t, stream, "PS1='ready $ ' exec "+shell)
	p.Shows(p.pane, "ready")
	p.personTypes(`say() { echo "$*" >> log; clear; }; say start`, "Enter")
	p.receives("start")
	return p
}

func (p *loggingPane) personTypes(text string, keys ...string) {
	p.Tmux.Run("send-keys", "-t", p.pane, "-l", text)
	for _, key := range keys {
		p.Tmux.Run("send-keys", "-t", p.pane, key)
	}
}

func (p *loggingPane) received() []string {
	return strings.Split(strings.TrimSuffix(testrig.Contents(p.log), "\n"), "\n")
}

// receives waits until the program has had these lines, in any order, and nothing else.
func (p *loggingPane) receives(lines ...string) {
	p.t.Helper()
	p.want = slices.Sorted(slices.Values(append(p.want, lines...)))
	testrig.UntilEqual(p.t, strings.Join(p.want, "\n"), func() string { return strings.Join(slices.Sorted(slices.Values(p.received())), "\n") })
}

func (p *loggingPane) awaitEmptyPrompt() {
	testrig.UntilEqual(p.t, "ready $", func() string { return p.Screen(p.pane) })
}

func (p *loggingPane) as(session string, words ...string) []string {
	return append(words, "-s", p.pane, "--session", session, "--timeout", testrig.Timeout.String())
}

func TestShuffledDrafts(t *testing.T) {
	for i, shell := range []string{"bash --norc", "zsh -f"} {
		t.Run(shell, func(t *testing.T) {
			p := startLoggingShell(t, uint64(i), shell)
			for round := range *rounds {
				p.awaitEmptyPrompt()
				p.submitOverDraft(round)
			}
		})
	}
}

// submitOverDraft has someone begin a line. Only that very caller may finish it.
func (p *loggingPane) submitOverDraft(round int) {
	words := fmt.Sprint("draft", round, []string{"", " ", " % ", " ❯ ", " $ ", " ok: "}[p.IntN(6)])
	mine := fmt.Sprint("mine", round)
	switch author := []string{"nobody", "me", "other", "person", "person after me"}[p.IntN(5)]; author {
	case "nobody":
		p.OK(nil, p.as("me", "type", "--enter", "say "+mine)...)
		p.receives(mine)
		return
	case "me":
		p.OK(nil, p.as("me", "type", "say "+words)...)
		p.OK(nil, p.as("me", "type", "--enter", mine)...)
		p.receives(words + mine)
		return
	case "other":
		p.OK(nil, p.as("other", "type", "say "+words)...)
	case "person":
		p.personTypes("say "+words, []string{"C-e", "C-a", "Left"}[p.IntN(3)])
	default:
		p.OK(nil, p.as("me", "type", "say ")...)
		p.personTypes(words)
	}
	p.Shows(p.pane, strings.TrimSpace(words))
	if failure := p.JSON(nil, "type", "--enter", "say "+mine, "-s", p.pane, "--session", "me", "--timeout", "100ms"); failure == nil || failure.Delivery != surface.NotDelivered {
		p.t.Fatalf("seed %d, round %d: over %q, got %v", *seed, round, words, failure)
	}
	p.personTypes("", "Enter")
	p.receives(strings.TrimSpace(words))
}

func TestShuffledSimultaneousCallers(t *testing.T) {
	p := startLoggingShell(t, 0, "bash --norc")
	for round := range *rounds {
		p.awaitEmptyPrompt()
		var mu sync.Mutex
		var group sync.WaitGroup
		var sent []string
		for caller := range 2 + p.IntN(3) {
			word, session := fmt.Sprint("r", round, "c", caller), fmt.Sprint("s", p.IntN(2))
			group.Go(func() {
				failure := p.JSON(nil, p.as(session, "type", "--enter", "say "+word)...)
				mu.Lock()
				defer mu.Unlock()
				if failure == nil {
					sent = append(sent, word)
				} else if failure.Delivery != surface.NotDelivered {
					t.Errorf("seed %d, round %d: %v", *seed, round, failure)
				}
			})
		}
		group.Wait()
		if len(sent) == 0 {
			t.Fatalf("seed %d, round %d: every caller was refused", *seed, round)
		}
		p.receives(sent...)
	}
}

func TestShuffledQuestions(t *testing.T) {
	p := startLoggingPane(t, 0, `exec bash -c 'for ((i = 0; ; i++)); do clear; echo "Step $i."; read -p "Go on? [y/N] " a; echo "$i $a" >> log; done'`)
	looks := [][]string{{"snapshot"}, {"read"}, {"read", "--last", "5"}, {"wait", "--status", "waiting"}, {"find", "Yes"}, {"extract", "options"}}
	answers := [][]string{{"click", "option:Yes"}, {"type", "--enter", "y"}, {"press", "y", "Enter"}}
	step := 0
	next := func(answer string) {
		p.receives(fmt.Sprint(step, " ", answer))
		step++
		p.Shows(p.pane, fmt.Sprint("Step ", step, ".\nGo on?"))
	}
	p.Shows(p.pane, "Go on?")
	for range *rounds {
		p.OK(nil, p.as("me", looks[p.IntN(len(looks))]...)...)
		answer := p.as("me", answers[p.IntN(len(answers))]...)
		if p.IntN(2) == 0 {
			p.personTypes("n", "Enter")
			next("n")
			p.Refused(surface.StaleRef, answer...)
			continue
		}
		var result engine.Result
		p.OK(&result, answer...)
		next("y")
		if result.Question != "Go on? [y/N]" {
			t.Errorf("the result names the question %q", result.Question)
		}
	}
}
