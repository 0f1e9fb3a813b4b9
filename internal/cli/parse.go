package cli

import (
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

// parse returns the chosen command, with its arguments filled in. After an
// error, the command's name is set if it is known.
func (p Program) parse(args []string, flags *ops.Flags) (ops.Command, error) {
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	if len(args) > 0 && args[0] == "--version" {
		args = append([]string{"version"}, args[1:]...)
	}
	commands := p.commands()
	word, args := joinCommand(args, commands)
	// Help and errors then speak only of the named command, or of its subcommands.
	if matching := commandsNamed(word, commands); len(matching) > 0 {
		commands = matching
	} else if word != "" {
		return named(word), unknownCommand(word, p.visibleCommands())
	}
	if word != "" && commands[0].Name != word {
		if !slices.ContainsFunc(beforeDashes(args), func(arg string) bool { return arg == "--help" || arg == "-h" }) {
			return named(word), needsSubcommand(word, commands)
		}
		args = []string{"--help"}
	}
	return p.parseByGrammar(word, args, commands, flags)
}

// named stands for a command of which only the name is known.
func named(name string) ops.Command { return ops.Command{Spec: ops.Spec{Name: name}} }

func (p Program) parseByGrammar(word string, args []string, commands []ops.Command, flags *ops.Flags) (ops.Command, error) {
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
		kong.Help(func(options kong.HelpOptions, ctx *kong.Context) error {
			return writeHelp(options, ctx, commands, word)
		}),
	}
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.Name, c.Summary, c.Group, c.Args, kongTags(c)...))
	}
	parser, err := kong.New(flags, options...)
	if err != nil {
		return named(word), err
	}
	ctx, err := parser.Parse(args)
	if helped {
		return ops.Command{}, errHelped
	}
	if err != nil {
		return named(word), usageError(word, err)
	}
	return commands[slices.IndexFunc(commands, func(c ops.Command) bool { return c.Name == ctx.Selected().Name })], nil
}

func kongTags(command ops.Command) []string {
	switch {
	case command.Default:
		return []string{`default:"withargs"`}
	case command.Hidden:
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
	// Kong's message repeats the word that it did not expect, which may be part of a password.
	if command == "type" || command == "fill" {
		switch {
		case strings.HasPrefix(message, "unexpected argument"):
			message = "there are too many arguments; put the text in quotes"
		case command == "fill" && strings.HasPrefix(message+",", "unknown flag --enter,"):
			message = "fill takes no --enter; follow it with `press Enter --into TARGET`"
		case strings.HasPrefix(message, "unknown flag"):
			message = "there is an unknown flag; if it is the text, put -- before it"
		}
	}
	if command == "run" && (strings.HasPrefix(message, "unexpected argument") || strings.HasPrefix(message, "unknown flag")) {
		message, _, _ = strings.Cut(message, ", did you mean")
		message += "; if it is part of the command, put the command in quotes"
	}
	if command == "pane new" && strings.HasPrefix(message, "unknown flag") {
		message, _, _ = strings.Cut(message, ", did you mean")
		message += "; if it is part of the command, put -- before the command"
	}
	return surface.Errorf(surface.InvalidArgs, "%s", message).Suggest("See `%s`.", help)
}
