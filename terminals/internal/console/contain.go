package console

// A command must not end the shell that runs it. The scripts see to that, with what this file reads from its text.

import (
	"slices"
	"strings"
)

// withoutExec gives fish a function in the place of exec, which it does not let a function be named.
func withoutExec(command string) string {
	for _, c := range slices.Backward(scanShell(command).commands) {
		if c.words[0] == "exec" && len(c.words) > 1 && strings.HasPrefix(command[c.start:], "exec") {
			command = command[:c.start] + "__action_" + command[c.start:]
		}
	}
	return command
}

func setsTrap(command string) bool {
	return slices.ContainsFunc(scanShell(command).commands, func(c simpleCommand) bool { return c.words[0] == "trap" })
}
