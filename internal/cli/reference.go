package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/ops"

	"github.com/alecthomas/kong"
)

// grammar describes the commands without parsing anything.
func (p Program) grammar(commands []ops.Command) (*kong.Node, error) {
	var options []kong.Option
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.Name, c.Summary, c.Group, c.Args))
	}
	parser, err := kong.New(&ops.Flags{}, options...)
	if err != nil {
		return nil, err
	}
	return parser.Model.Node, nil
}

// environment has the variables that are not those of a flag.
var environment = [...][2]string{
	{"ACTION_HOME", "One folder for settings, state and sockets. Without it the settings are in ~/.config/action-tui/config.toml."},
	{"ACTION_BROWSER", "The Chrome or Chromium executable."},
	{"NO_COLOR", "Turns off the cockpit's colours."},
}

// markup has the format strings of one kind of document, and what keeps text from being read as markup.
type markup struct {
	head, section, command, paragraph, item, example, listEnd string
	escape                                                    *strings.Replacer
}

func markupOf(format string) markup {
	if format == "man" {
		return markup{
			head: ".TH ACTION-TUI 1\n.SH NAME\naction-tui \\- a cockpit for panes, windows, tabs and editors\n.SH SYNOPSIS\n.B action-tui\n" +
				"[\\fIcommand\\fR] [\\fIflags\\fR]\n.SH DESCRIPTION\n%s\n",
			section: ".SH \"%s\"\n", command: ".SS \"%s\"\n", paragraph: ".PP\n\\&%s\n", item: ".TP\n\\fB%s\\fR\n\\&%s\n", example: ".PP\n.EX\n\\&%s\n.EE\n",
			escape: strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`),
		}
	}
	return markup{
		head:    "# Command reference\n\n<!-- Generated: go test ./cmd/action-tui -run Reference -update -->\n\n%s [Scripting](scripting.md) has the JSON output, error codes and size limits.\n\n",
		section: "## %s\n\n", command: "### `%s`\n\n", paragraph: "%s\n\n", item: "- `%s`: %s\n", example: "    %s\n", listEnd: "\n",
		escape: strings.NewReplacer(),
	}
}

func (p Program) printReference(_ context.Context, _ ops.Flags, args ops.ReferenceArgs) (any, error) {
	page, err := p.reference(args.Format)
	if err == nil {
		_, err = io.WriteString(p.Stdout, page)
	}
	return nil, err
}

func (p Program) reference(format string) (string, error) {
	commands := p.visibleCommands()
	root, err := p.grammar(commands)
	if err != nil {
		return "", err
	}
	m := markupOf(format)
	var page strings.Builder
	write := func(shape string, texts ...string) {
		escaped := make([]any, len(texts))
		for i, text := range texts {
			escaped[i] = m.escape.Replace(text)
		}
		fmt.Fprintf(&page, shape, escaped...)
	}
	list := func(node *kong.Node) {
		for _, argument := range node.Positional {
			write(m.item, strings.ToUpper(argument.Name), argument.Help)
		}
		for _, flag := range node.Flags {
			write(m.item, flag.String(), kong.DefaultHelpValueFormatter(flag.Value))
		}
		if len(node.Positional)+len(node.Flags) > 0 {
			write(m.listEnd)
		}
	}
	write(m.head, description)
	var groups []string
	for _, c := range commands {
		if !slices.Contains(groups, c.Group) {
			groups = append(groups, c.Group)
		}
	}
	for _, group := range groups {
		write(m.section, group)
		for i, c := range commands {
			if c.Group != group {
				continue
			}
			write(m.command, usageOf(root.Children[i]))
			write(m.paragraph, c.Summary)
			for _, example := range c.Examples {
				write(m.example, strings.TrimSpace(programName+" "+example))
			}
			write(m.listEnd)
			list(root.Children[i])
		}
	}
	write(m.section, "Flags of every command")
	list(root)
	write(m.section, "Environment")
	for _, variable := range environment {
		write(m.item, variable[0], variable[1])
	}
	write(m.listEnd)
	write(m.section, "Exit status")
	write(m.paragraph, "0 when done, 2 for a fault in the command line or a file, and 1 for any other error. As text, run exits with its command's code.")
	return strings.TrimRight(page.String(), "\n") + "\n", nil
}

func usageOf(command *kong.Node) string {
	usage := command.Name
	for _, argument := range command.Positional {
		word := strings.ToUpper(argument.Name)
		if argument.IsSlice() {
			word += "..."
		}
		if !argument.Required {
			word = "[" + word + "]"
		}
		usage += " " + word
	}
	return usage
}
