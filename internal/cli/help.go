package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/action-tui/action/internal/ops"
)

// writeHelp describes the command or family that word names, or the whole program if it is empty.
func writeHelp(options kong.HelpOptions, ctx *kong.Context, commands []ops.Command, word string) error {
	examples := commands[0].Examples
	if word == "" {
		// Without this, kong would describe the default command alone.
		ctx.Path = ctx.Path[:1]
		examples = []string{"", "demo", "find 'tests failed'", "type -s tmux:%3 --enter 'make test'", "click 'Production > button:Delete' -s Deploys"}
	} else if len(commands) > 1 {
		examples = nil
		for _, c := range commands {
			examples = append(examples, c.Examples[:min(1, len(c.Examples))]...)
		}
	}
	// All of the shared flags would push a command's own off the screen.
	for _, flag := range ctx.Model.Flags {
		flag.Hidden = word != "" && !slices.Contains([]string{"surface", "timeout", "json"}, flag.Name)
	}
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil {
		return err
	}
	if word != "" {
		fmt.Fprintf(ctx.Stdout, "\n`%s --help` has --dry-run, --allow and the other shared flags.\n", programName)
	}
	fmt.Fprintln(ctx.Stdout, "\nExamples:")
	for _, example := range examples {
		fmt.Fprintln(ctx.Stdout, " ", strings.TrimSpace(programName+" "+example))
	}
	return nil
}
