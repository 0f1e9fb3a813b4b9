package tmux_test

import (
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

func TestKeysSentOnceACommandRunsReachIt(t *testing.T) {
	r := newRig(t)
	pane := r.Shell()
	var output strings.Builder
	command := surface.Action{Verb: surface.Run, Text: `read -r word; echo "got $word"`, Output: &output}
	started := r.engine.Start(r.context(), engine.Request{Scope: on(pane), Action: command})
	select {
	case <-started.Running():
	case <-started.Done():
		t.Fatal(started.Wait())
	}
	r.Run("send-keys", "-t", pane, "mine", "Enter")
	if _, err := started.Wait(); err != nil || !strings.HasSuffix(output.String(), "got mine\n") {
		t.Errorf("the command printed %q, %v", output.String(), err)
	}
}
