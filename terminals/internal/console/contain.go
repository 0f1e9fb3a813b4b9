package console

// A command must not end the shell that runs it. The scripts see to that, with what this file reads from its text.

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// execsIn returns the commands that would replace the shell with a program.
func execsIn(command string) []simpleCommand {
	return slices.DeleteFunc(scanShell(command).commands, func(c simpleCommand) bool { return c.words[0] != "exec" || len(c.words) == 1 })
}

// withoutCommand takes the word "command" from before a builtin that ends the shell, since it would get past the function that stands in.
func withoutCommand(text string) string {
	for _, c := range slices.Backward(scanShell(text).commands) {
		if at := commandEnding().FindStringSubmatchIndex(text[c.start:]); at != nil {
			text = text[:c.start] + text[c.start+at[2]:]
		}
	}
	return text
}

var commandEnding = lazily(`^(?:\\?command +(?:-p +)?(?:-- +)?)+(exit|logout|exec)(?:$|[\s;&|)])`)

// withoutExec gives fish a function in the place of exec, which it does not let a function be named.
func (l launch) withoutExec() string {
	command := l.command
	if l.shell == "bash" {
		command = withoutCommand(command)
	}
	for _, exec := range slices.Backward(execsIn(command)) {
		if l.shell == "fish" && strings.HasPrefix(command[exec.start:], "exec") {
			command = command[:exec.start] + "__action_" + command[exec.start:]
		}
	}
	return command
}

// checkExec refuses both uses of exec at once. The function that stands in for the one would undo the other.
func checkExec(command string) error {
	command = withoutCommand(command)
	redirects := slices.ContainsFunc(scanShell(command).commands, func(c simpleCommand) bool { return slices.Equal(c.words, []string{"exec"}) })
	if redirects && len(execsIn(command)) > 0 {
		return surface.Errorf(surface.InvalidArgs, "the command uses exec both to redirect and to start a program, which would end the shell").
			Suggest("Leave out the exec before the program.")
	}
	return nil
}

func setsTrap(command string) bool {
	return slices.ContainsFunc(scanShell(command).commands, func(c simpleCommand) bool { return c.words[0] == "trap" })
}

var optionWords = lazily(`^([-+][a-z]*o \w+ ?|[-+][a-z]+ ?)+$`)

// setsOnlyOptions reports a command that sets options, and no positional parameters, which a function could not do for it.
func setsOnlyOptions(command string) bool {
	sets := false
	for _, c := range scanShell(command).commands {
		if c.words[0] == "set" && !optionWords().MatchString(strings.Join(c.words[1:], " ")) {
			return false
		}
		sets = sets || c.words[0] == "set" || c.words[0] == "setopt"
	}
	return sets
}
