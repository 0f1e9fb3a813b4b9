package cli

import (
	"reflect"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/ops"

	"github.com/action-tui/action/surface"
)

// joinCommand finds the words that name the command, such as "browser open",
// and returns the arguments with those words made into one.
func joinCommand(args []string, commands []ops.Command) (name string, joined []string) {
	joined = slices.Clone(args)
	first := -1
	for i := 0; i < len(joined) && joined[i] != "--"; i++ {
		switch longer := name + " " + joined[i]; {
		case takesValue(joined[i]):
			i++
		case strings.HasPrefix(joined[i], "-"):
		case first < 0:
			first = i
			name = joined[i]
		case len(commandsNamed(longer, commands)) == 0:
			return name, joined
		default:
			name = longer
			joined[first] = longer
			joined = slices.Delete(joined, i, i+1)
			i--
		}
	}
	return name, joined
}

// commandsNamed returns the command of that name, or else its subcommands.
func commandsNamed(name string, commands []ops.Command) []ops.Command {
	var family []ops.Command
	for _, c := range commands {
		if c.Name == name {
			return []ops.Command{c}
		}
		if strings.HasPrefix(c.Name, name+" ") {
			family = append(family, c)
		}
	}
	return family
}

// takesValue reports whether a word is a shared flag whose value is the next word.
func takesValue(flag string) bool {
	if !strings.HasPrefix(flag, "-") {
		return false
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[ops.Flags]()) {
		long := strings.EqualFold(strings.ReplaceAll(flag, "-", ""), field.Name)
		if field.Tag.Get("placeholder") != "" && (long || flag == "-"+field.Tag.Get("short")) {
			return true
		}
	}
	return false
}

// namesElsewhere maps what other tools call a command to its name here.
var namesElsewhere = map[string]string{
	"ls": "surfaces", "list": "surfaces", "screenshot": "capture", "search": "find", "navigate": "browser goto", "send-keys": "press", "exec": "run",
}

func unknownCommand(word string, visible []ops.Command) error {
	failure := surface.Errorf(surface.InvalidArgs, "there is no command %.40q", word)
	var meant []string
	for _, c := range visible {
		if ours, known := namesElsewhere[word]; c.Name == ours || !known && strings.HasSuffix(c.Name, " "+word) {
			meant = append(meant, "`"+programName+" "+c.Name+"`")
		}
	}
	if len(meant) > 0 {
		return failure.Suggest("Did you mean %s?", strings.Join(meant, " or "))
	}
	for _, c := range visible {
		if first, _, _ := strings.Cut(c.Name, " "); len(word) > 2 && len(first) > 2 && strings.EqualFold(word[:3], first[:3]) {
			return failure.Suggest("Did you mean `%s %s`?", programName, first)
		}
	}
	return failure.Suggest("`%s --help` lists them.", programName)
}

func needsSubcommand(name string, family []ops.Command) error {
	var next []string
	for _, c := range family {
		if word, _, _ := strings.Cut(c.Name[len(name)+1:], " "); !slices.Contains(next, word) {
			next = append(next, word)
		}
	}
	return surface.Errorf(surface.InvalidArgs, "%s needs one of: %s", name, strings.Join(next, ", ")).
		Suggest("See `%s %s --help`.", programName, name)
}
