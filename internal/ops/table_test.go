package ops

import (
	"testing"

	"github.com/action-tui/action/surface"
)

func TestEveryVerbHasACommandThatActs(t *testing.T) {
	effects := map[string]Effect{}
	for _, op := range Operations() {
		effects[op.Name] = op.Effect
	}
	for _, info := range surface.Verbs() {
		if name := info.Verb.CommandName(); effects[name] != Acts {
			t.Errorf("no command %q acts", name)
		}
	}
}

func TestEveryCommandIsDeclaredOnce(t *testing.T) {
	seen := map[string]bool{}
	for _, command := range Commands(Bodies{}) {
		if seen[command.Name] || (command.Op == nil) == (command.Run == nil) {
			t.Errorf("%q is declared twice, or has not exactly one of Op and Run", command.Name)
		}
		seen[command.Name] = true
	}
}
