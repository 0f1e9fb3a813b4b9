package tmux_test

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestADraftInFishWithViKeys(t *testing.T) {
	r := newRig(t)
	pane := r.shellAfter("fish", "$ ", "fish_vi_key_bindings; function fish_mode_prompt; end")
	r.person(pane, "touch old", "touch old ")
	r.refuses(pane, submitting("joined"), surface.NotActionable, "draft")
	r.refuses(pane, surface.Action{Verb: surface.Run, Text: "true"}, surface.NotActionable, "draft")
	r.person(pane, "touch old new", "new")
	r.Run("send-keys", "-t", pane, "Enter")
	r.makes("new")
}

// actsAfterWaiting does something once the action has been refused for the first time.
type actsAfterWaiting struct {
	surface.Adapter
	surface.Lister
	surface.Router
	meanwhile func()
}

func (a *actsAfterWaiting) Check(ctx context.Context, step surface.Step) error {
	err := a.Adapter.(surface.Checker).Check(ctx, step)
	if err != nil && a.meanwhile != nil {
		a.meanwhile()
		a.meanwhile = nil
	}
	return err
}

func TestInputThatWaitedGoesOnlyToWhatItFirstSaw(t *testing.T) {
	for name, c := range map[string]struct{ before, draft string }{
		"a question":         {"", `read -p "Delete $n? [Y/n] " a; echo "[$a]" >answer`},
		"one like a prompt":  {"", `read -ep "me@box$n$ " a; echo "[$a]" >answer`},
		"a program":          {"", `echo $n; echo "[$(head -n1)]" >answer`},
		"the next of a form": {`read -p "Name $((n-1)): "; read -p "Town $n: " a; echo "[$a]" >answer`, "Jo"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			pane := r.shellAfter("bash", "$ ", "n=42")
			if c.before != "" {
				r.person(pane, "Name 41", c.before, "Enter")
			}
			r.person(pane, c.draft, "-l", c.draft)
			adapter := &actsAfterWaiting{r.adapter, r.adapter.(surface.Lister), r.adapter.(surface.Router), func() { r.person(pane, "42", "Enter") }}
			e := engine.New(engine.Options{Adapters: []surface.Adapter{adapter}, StateDir: t.TempDir()})
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
			defer cancel()
			_, err := e.Act(ctx, engine.Request{Scope: on(pane), Action: submitting("make test")})
			r.wantRefusal(err, surface.NotActionable, "reader")
			r.Run("send-keys", "-t", pane, "n", "Enter")
			r.received(filepath.Join(r.Dir, "answer"), "[n]\n")
		})
	}
}

func TestEnterNeverLandsOnTheNextQuestion(t *testing.T) {
	r := newRig(t)
	for i, next := range []string{`sleep .1; read -p "Delete PROD? [Y/n] "`, `read -n1 -p "PROD: press any key"`} {
		for j, action := range []surface.Action{submitting("y"), pressing("y", "Enter")} {
			answer := filepath.Join(r.Dir, fmt.Sprint("answer", i, "-", j))
			script := testrig.Write(t, answer+".sh", `read -n1 -p "Delete a.txt? [y/N] "; echo; `+next+`; echo "[$REPLY]" >`+answer)
			pane := r.Shell()
			r.person(pane, "a.txt?", []string{"bash ", ". "}[j]+script, "Enter")
			result, err := r.engine.Act(r.context(), engine.Request{Scope: on(pane), Action: action})
			if surface.CodeOf(err) != surface.StaleRef && (err != nil || len(result.Warnings) == 0) {
				t.Errorf("got %+v, %v", result, err)
			}
			r.Shows(pane, "PROD")
			r.Run("send-keys", "-t", pane, "n", "Enter")
			r.received(answer, "[n]\n")
		}
	}
}

func TestAKeyThatNeedsNoEnterIsNoFailure(t *testing.T) {
	r := newRig(t)
	pane := r.Shell()
	for i, action := range []surface.Action{submitting("y"), pressing("y", "Enter")} {
		r.person(pane, fmt.Sprint("Go on ", i+40), fmt.Sprintf(`read -n1 -p "Go on $((%d+40))? " a; echo; touch "${a}%[1]d"`, i), "Enter")
		if result := r.send(pane, action); len(result.Warnings) != 1 {
			t.Errorf("got %+v", result)
		}
		r.makes(fmt.Sprint("y", i))
	}
}
