package cli

import (
	"cmp"
	"context"
	"embed"
	"fmt"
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

// completionPatience is as long as a person waits after Tab.
const completionPatience = time.Second

// ownCommands describe the command line itself.
func (p Program) ownCommands() []Command {
	var completion struct {
		Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
	}
	var complete struct {
		Words []string `arg:"" optional:"" sep:"none"`
	}
	var reference struct {
		Format string `arg:"" enum:"markdown,man"`
	}
	return []Command{{
		Name: "completion", Summary: "Print a shell's completion script.", Group: "Set up", Args: &completion,
		Examples: []string{"completion fish | source"},
		Run: func(context.Context, Flags) (any, error) {
			script, err := shells.ReadFile("shells/" + completion.Shell)
			return nil, p.print(string(script), err)
		},
	}, {
		Name: "complete", Summary: "List what the last of these words may become.", Hidden: true, Args: &complete,
		Run: func(ctx context.Context, flags Flags) (any, error) {
			return nil, p.print(p.complete(ctx, flags, complete.Words), nil)
		},
	}, {
		Name: "reference", Summary: "Print every command with its arguments.", Hidden: true, Args: &reference,
		Run: func(context.Context, Flags) (any, error) { return nil, p.print(p.reference(reference.Format)) },
	}}
}

func (p Program) print(text string, err error) error {
	if err == nil {
		_, err = fmt.Fprint(p.Stdout, text)
	}
	return err
}

// suggestion is a word, and what it stands for.
type suggestion struct{ word, about string }

// complete returns a line for each suggestion. With none, a shell offers files.
func (p Program) complete(ctx context.Context, flags Flags, words []string) string {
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

func (p Program) suggestions(ctx context.Context, flags Flags, before []string, current string) []suggestion {
	entries := slices.DeleteFunc(p.entries(), entry.hidden)
	name, joined := joinCommand(before, entries)
	root, err := p.grammar(entries)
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
	if words, named := withoutFlags(joined, known), entriesNamed(name, entries); len(words) > 0 && len(named) == 1 && named[0].name == name {
		all = append(all, p.argumentSuggestions(flags, named[0].op, words[1:])...)
	}
	return append(all, nextWords(name, entries)...)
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

func (p Program) argumentSuggestions(flags Flags, op *ops.Op, given []string) (all []suggestion) {
	if op == nil || op.NextArgument == nil {
		return nil
	}
	if _, err := p.Connect(flags); err != nil {
		return nil
	}
	next := op.NextArgument(given)
	for _, word := range slices.Sorted(maps.Keys(next)) {
		all = append(all, suggestion{word, next[word]})
	}
	return all
}

func choicesOf(value *kong.Value) (choices []suggestion) {
	// These take any letter case, so they are no enum.
	loose := map[string]string{
		"allow": "focus,pointer", "status": "working,waiting,idle,failed", "state": "visible,actionable,gone",
		"engine": "chrome,firefox,safari,camofox", "chooser": "person,model", "verify": "vision",
	}
	words := strings.FieldsFunc(cmp.Or(value.Enum, loose[value.Name]), func(r rune) bool { return r == ',' })
	for _, word := range words {
		choices = append(choices, suggestion{word: word})
	}
	return choices
}

// nextWords lists the commands, or the subcommands of the one named.
func nextWords(name string, entries []entry) (next []suggestion) {
	for _, e := range entries {
		rest, ok := strings.CutPrefix(e.name, strings.TrimLeft(name+" ", " "))
		word, _, isFamily := strings.Cut(rest, " ")
		if !ok || slices.ContainsFunc(next, func(s suggestion) bool { return s.word == word }) {
			continue
		}
		if isFamily {
			e.summary = "The " + word + " commands."
		}
		next = append(next, suggestion{word, e.summary})
	}
	return next
}

func (p Program) surfaceSuggestions(ctx context.Context, flags Flags) (all []suggestion) {
	call, err := p.Connect(flags)
	if err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, completionPatience)
	defer cancel()
	for _, s := range call.Engine.Surfaces(ctx).Surfaces {
		all = append(all, suggestion{s.ID, strings.TrimSpace(s.Place + " " + s.App + " " + s.Title)})
	}
	return all
}
