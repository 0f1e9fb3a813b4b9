package ops

// helpCommands describe the command line itself.
func helpCommands(bodies Bodies) []Command {
	return []Command{
		command(Spec{
			Name: "completion", Summary: "Print a shell's completion script.", Group: setUpGroup, Examples: []string{"completion fish | source"},
		}, bodies.Completion),
		hiddenCommand(Spec{Name: "complete", Summary: "List what the last of these words may become."}, bodies.Complete),
		hiddenCommand(Spec{Name: "reference", Summary: "Print every command with its arguments."}, bodies.Reference),
	}
}

// CompletionArgs are the arguments of `completion`.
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
