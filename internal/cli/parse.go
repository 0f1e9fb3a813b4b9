package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/surface"
)

const (
	programName = "action-tui"
	description = "See your panes, windows, tabs and editors, pick a target, and act on it without taking your focus."
)

var errHelped = errors.New("help was printed")

// entry is a command of either kind.
type entry struct {
	name, summary, group string
	examples             []string
	args                 any
	op                   *ops.Op
	command              *Command
}

func (p Program) entries() []entry {
	var entries []entry
	add := func(commands []Command) {
		for i, c := range commands {
			entries = append(entries, entry{
				name: c.Name, summary: c.Summary, group: cmp.Or(c.Group, "Interactive"), examples: c.Examples, args: c.Args, command: &commands[i],
			})
		}
	}
	add(p.Commands)
	for i, op := range p.Ops {
		group := "Look"
		switch {
		case op.Group != "":
			group = op.Group
		case op.Effect == ops.Acts:
			group = "Act"
		case op.RunsUnconfigured:
			group = "Set up"
		}
		entries = append(entries, entry{name: op.Name, summary: op.Summary, group: group, examples: op.Examples, args: op.NewArgs(), op: &p.Ops[i]})
	}
	add(p.ownCommands())
	return entries
}

func (e entry) hidden() bool { return e.command != nil && e.command.Hidden }

// parse returns the chosen command, with its arguments filled in. After an
// error, the command's name is set if it is known.
func (p Program) parse(args []string, flags *Flags) (entry, error) {
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	if len(args) > 0 && args[0] == "--version" {
		args = append([]string{"version"}, args[1:]...)
	}
	entries := p.entries()
	word, args := joinCommand(args, entries)
	// Help and errors then speak only of the named command, or of its subcommands.
	if named := entriesNamed(word, entries); len(named) > 0 {
		entries = named
	} else if word != "" {
		return entry{name: word}, unknownCommand(word, entries)
	}
	if word != "" && entries[0].name != word {
		if !slices.ContainsFunc(beforeDashes(args), func(arg string) bool { return arg == "--help" || arg == "-h" }) {
			return entry{name: word}, needsSubcommand(word, entries)
		}
		args = []string{"--help"}
	}
	return p.parseByGrammar(word, args, entries, flags)
}

func (p Program) parseByGrammar(word string, args []string, entries []entry, flags *Flags) (entry, error) {
	// An empty variable counts as unset. Kong would take it for an empty flag, which is refused.
	for _, name := range []string{"ACTION_SESSION", "ACTION_TMUX_SOCKET"} {
		if os.Getenv(name) == "" {
			_ = os.Unsetenv(name)
		}
	}
	helped := false
	options := []kong.Option{
		kong.Name(programName), kong.Description(description), kong.Writers(p.Stdout, p.Stderr),
		kong.Exit(func(int) { helped = true }), kong.KindMapper(reflect.String, kong.MapperFunc(exactString)),
		kong.KindMapper(reflect.Int, kong.MapperFunc(signedNumber)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, NoExpandSubcommands: true, WrapUpperBound: 110}),
		kong.Help(func(options kong.HelpOptions, ctx *kong.Context) error { return writeHelp(options, ctx, entries, word) }),
	}
	for _, e := range entries {
		options = append(options, kong.DynamicCommand(e.name, e.summary, e.group, e.args, e.tags()...))
	}
	parser, err := kong.New(flags, options...)
	if err != nil {
		return entry{name: word}, err
	}
	ctx, err := parser.Parse(args)
	if helped {
		return entry{}, errHelped
	}
	if err != nil {
		return entry{name: word}, usageError(word, err)
	}
	return entries[slices.IndexFunc(entries, func(e entry) bool { return e.name == ctx.Selected().Name })], nil
}

func (e entry) tags() []string {
	switch {
	case e.command == nil:
		return nil
	case e.command.Default:
		return []string{`default:"withargs"`}
	case e.command.Hidden:
		return []string{`hidden:""`}
	default:
		return nil
	}
}

// exactString replaces kong's own, which passes text through JSON and so alters bytes that are not UTF-8.
func exactString(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("text")
	if err != nil {
		return err
	}
	text := fmt.Sprint(token.Value)
	// An unset shell variable must not send an action to the default place.
	places := []string{"surface", "into", "paste-into", "session", "snapshot", "profile", "tmux-socket", "ssh", "trace"}
	if text == "" && ctx.Value.Flag != nil && slices.Contains(places, ctx.Value.Name) {
		return errors.New("it is empty; give it a value, or leave it out")
	}
	target.SetString(text)
	return nil
}

// signedNumber reads "--from -200", which kong would take for two flags.
func signedNumber(ctx *kong.DecodeContext, target reflect.Value) error {
	word := fmt.Sprint(ctx.Scan.Pop().Value)
	number, err := strconv.ParseInt(word, 10, 32)
	if err != nil {
		return errors.New("expected a whole number")
	}
	target.SetInt(number)
	return nil
}

func usageError(command string, err error) error {
	message := err.Error()
	help := strings.TrimSpace(programName+" "+command) + " --help"
	if failure, ok := errors.AsType[*surface.Error](err); ok {
		message = failure.Message
	}
	// The stray word may be part of a password.
	if command == "type" || command == "fill" {
		switch {
		case strings.HasPrefix(message, "unexpected argument"):
			message = "there are too many arguments; put the text in quotes"
		case strings.HasPrefix(message, "unknown flag"):
			message = "there is an unknown flag; if it is the text, put -- before it"
		}
	}
	if command == "run" && (strings.HasPrefix(message, "unexpected argument") || strings.HasPrefix(message, "unknown flag")) {
		message, _, _ = strings.Cut(message, ", did you mean")
		message += "; if it is part of the command, put the command in quotes"
	}
	return surface.Errorf(surface.InvalidArgs, "%s", message).Suggest("See `%s`.", help)
}

func writeHelp(options kong.HelpOptions, ctx *kong.Context, entries []entry, word string) error {
	examples := entries[0].examples
	if word == "" {
		// Without this, kong would describe the default command alone.
		ctx.Path = ctx.Path[:1]
		examples = []string{"", "demo", "find 'tests failed'", "type -s tmux:%3 --enter 'make test'", "click 'Production > button:Delete' -s Deploys"}
	} else if len(entries) > 1 {
		examples = nil
		for _, e := range entries {
			examples = append(examples, e.examples[:min(1, len(e.examples))]...)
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
