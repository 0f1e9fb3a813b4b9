package cli

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
)

//go:embed shells
var shells embed.FS

// completionTimeout is as long as a person waits after Tab.
const completionTimeout = time.Second

// freeChoices are the values of flags that take any letter case, and so are not declared as enums.
var freeChoices = map[string]string{
	"allow": "focus,pointer", "status": "working,waiting,idle,failed", "state": "visible,actionable,gone",
	"engine": "chrome,firefox,safari,camofox", "chooser": "person,model", "verify": "vision",
}

func (p Program) printCompletionScript(_ context.Context, _ ops.Flags, args ops.CompletionArgs) (any, error) {
	script, err := shells.ReadFile("shells/" + args.Shell)
	if err == nil {
		_, err = p.Stdout.Write(script)
	}
	return nil, err
}

func (p Program) printSuggestions(ctx context.Context, flags ops.Flags, args ops.CompleteArgs) (any, error) {
	_, err := io.WriteString(p.Stdout, p.complete(ctx, flags, args.Words))
	return nil, err
}

// suggestion is a word, and what it stands for.
type suggestion struct{ word, about string }

// complete returns a line for each suggestion. With none, a shell offers files.
func (p Program) complete(ctx context.Context, flags ops.Flags, words []string) string {
	if len(words) == 0 {
		return ""
	}
	current := words[len(words)-1]
	before := words[:len(words)-1]
	var lines strings.Builder
	for _, s := range p.suggestions(ctx, flags, before, current) {
		if strings.HasPrefix(s.word, current) && plain.Line(s.word) == s.word {
			fmt.Fprintf(&lines, "%s\t%s\n", s.word, plain.Cut(plain.Line(s.about), 100))
		}
	}
	return lines.String()
}

func (p Program) suggestions(ctx context.Context, flags ops.Flags, before []string, current string) []suggestion {
	commands := p.visibleCommands()
	name, joined := joinCommand(before, commands)
	root, err := p.grammar(commands)
	if err != nil || slices.Contains(before, "--") {
		return nil
	}
	known := root.Flags
	arguments := []*kong.Value{}
	if at := slices.IndexFunc(root.Children, func(n *kong.Node) bool { return n.Name == name }); at >= 0 {
		known = slices.Concat(root.Children[at].Flags, known)
		arguments = root.Children[at].Positional
	}
	for _, flag := range known {
		if len(before) == 0 || !awaitsValue(flag, before[len(before)-1]) {
			continue
		}
		if flag.Name == "surface" {
			return p.surfaceSuggestions(ctx, flags)
		}
		return choicesOf(flag.Value)
	}
	var all []suggestion
	if strings.HasPrefix(current, "-") {
		for _, flag := range known {
			all = append(all, suggestion{"--" + flag.Name, flag.Help})
		}
		return all
	}
	for _, argument := range arguments {
		all = append(all, choicesOf(argument)...)
	}
	words := withoutFlags(joined, known)
	if matching := commandsNamed(name, commands); len(words) > 0 && len(matching) == 1 && matching[0].Name == name {
		all = append(all, p.argumentSuggestions(flags, matching[0].Op, words[1:])...)
	}
	return append(all, nextWords(name, commands)...)
}

func awaitsValue(flag *kong.Flag, word string) bool {
	return !flag.IsBool() && (word == "--"+flag.Name || word == "-"+string(flag.Short))
}

func withoutFlags(words []string, known []*kong.Flag) (rest []string) {
	for i := 0; i < len(words); i++ {
		if slices.ContainsFunc(known, func(flag *kong.Flag) bool { return awaitsValue(flag, words[i]) }) {
			i++
		} else if !strings.HasPrefix(words[i], "-") {
			rest = append(rest, words[i])
		}
	}
	return rest
}

func (p Program) argumentSuggestions(flags ops.Flags, op *ops.Op, given []string) (all []suggestion) {
	if op == nil || op.NextArgument == nil {
		return nil
	}
	connection, err := p.Connect(flags)
	if err != nil {
		return nil
	}
	defer connection.Close()
	next := op.NextArgument(connection.Call(ops.Common{}), given)
	for _, word := range slices.Sorted(maps.Keys(next)) {
		all = append(all, suggestion{word, next[word]})
	}
	return all
}

func choicesOf(value *kong.Value) (choices []suggestion) {
	words := strings.FieldsFunc(cmp.Or(value.Enum, freeChoices[value.Name]), func(r rune) bool { return r == ',' })
	for _, word := range words {
		choices = append(choices, suggestion{word: word})
	}
	return choices
}

// nextWords lists the commands, or the subcommands of the one named.
func nextWords(name string, commands []ops.Command) (next []suggestion) {
	for _, c := range commands {
		rest, ok := strings.CutPrefix(c.Name, strings.TrimLeft(name+" ", " "))
		word, _, isFamily := strings.Cut(rest, " ")
		if !ok || slices.ContainsFunc(next, func(s suggestion) bool { return s.word == word }) {
			continue
		}
		if isFamily {
			c.Summary = "The " + word + " commands."
		}
		next = append(next, suggestion{word, c.Summary})
	}
	return next
}

func (p Program) surfaceSuggestions(ctx context.Context, flags ops.Flags) (all []suggestion) {
	connection, err := p.Connect(flags)
	if err != nil {
		return nil
	}
	defer connection.Close()
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	for _, s := range connection.Call(ops.Common{}).Engine.Surfaces(ctx).Surfaces {
		all = append(all, suggestion{s.ID, strings.TrimSpace(s.Place + " " + s.App + " " + s.Title)})
	}
	return all
}
