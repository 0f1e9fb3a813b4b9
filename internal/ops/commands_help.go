package ops

import (
	"context"

	"github.com/action-tui/action/terminals"
)

// helpCommands describe the command line itself, or fit it into a shell.
func helpCommands(bodies Bodies) []Command {
	return []Command{
		command(Spec{
			Name: "completion", Summary: "Print a shell's completion script.", Group: setUpGroup, Examples: []string{"completion fish | source"},
		}, bodies.Completion),
		command(Spec{
			Name: "shell-init", Summary: "Print a hook with which a shell reports each command's exit code and duration.", Group: setUpGroup,
			Examples: []string{"shell-init fish | source"},
		}, func(_ context.Context, _ Flags, args CompletionArgs) (any, error) { return terminals.Hook(args.Shell) }),
		hiddenCommand(Spec{Name: "complete", Summary: "List what the last of these words may become."}, bodies.Complete),
		hiddenCommand(Spec{Name: "reference", Summary: "Print every command with its arguments."}, bodies.Reference),
	}
}

// CompletionArgs are the arguments of `completion` and `shell-init`.
type CompletionArgs struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// CompleteArgs are the arguments of `complete`, which the completion scripts run.
type CompleteArgs struct {
	Words []string `arg:"" optional:"" sep:"none"`
}

// ReferenceArgs are the arguments of `reference`.
type ReferenceArgs struct {
	Format string `arg:"" enum:"markdown,man"`
}
