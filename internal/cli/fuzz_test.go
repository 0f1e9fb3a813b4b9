package cli

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/testrig"
)

func FuzzCommandLine(f *testing.F) {
	for _, seed := range []string{"-s a click button:Save --timeout=5s", "session --json start --name", "help trace", "type -- --dry-run", "press -s"} {
		f.Add(seed)
	}
	program := Program{Stdout: io.Discard, Stderr: io.Discard}
	f.Fuzz(func(t *testing.T, line string) {
		chosen, err := program.parse(strings.Split(line, " "), new(ops.Flags))
		if !errors.Is(err, errHelped) && testrig.Accepted(t, err) && (chosen.Op == nil) == (chosen.Run == nil) {
			t.Fatalf("it chose %+v", chosen)
		}
		// After --, a word is text, whatever it looks like.
		var flags ops.Flags
		if _, err := program.parse([]string{"type", "--", line}, &flags); err != nil || flags.JSON || flags.DryRun || flags.Surface != "" {
			t.Fatalf("read as %+v, %v", flags, err)
		}
	})
}
