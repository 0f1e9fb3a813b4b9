package cli

import (
	"reflect"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// joinCommand finds the words that name the command, such as "browser open",
// and returns the arguments with those words made into one.
func joinCommand(args []string, entries []entry) (name string, joined []string) {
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
		case len(entriesNamed(longer, entries)) == 0:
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

// entriesNamed returns the command of that name, or else its subcommands.
func entriesNamed(name string, entries []entry) []entry {
	var family []entry
	for _, e := range entries {
		if e.name == name {
			return []entry{e}
		}
		if strings.HasPrefix(e.name, name+" ") {
			family = append(family, e)
		}
	}
	return family
}

func takesValue(flag string) bool {
	if !strings.HasPrefix(flag, "-") {
		return false
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Flags]()) {
		long := strings.EqualFold(strings.ReplaceAll(flag, "-", ""), field.Name)
		if field.Tag.Get("placeholder") != "" && (long || flag == "-"+field.Tag.Get("short")) {
			return true
		}
	}
	return false
}

// namesElsewhere are what other tools call a command.
var namesElsewhere = map[string]string{
	"ls": "surfaces", "list": "surfaces", "screenshot": "capture", "search": "find", "navigate": "browser goto", "send-keys": "press", "exec": "run",
}

func unknownCommand(word string, entries []entry) error {
	failure := surface.Errorf(surface.InvalidArgs, "there is no command %.40q", word)
	visible := slices.DeleteFunc(slices.Clone(entries), entry.hidden)
	var meant []string
	for _, e := range visible {
		if ours, known := namesElsewhere[word]; e.name == ours || !known && strings.HasSuffix(e.name, " "+word) {
			meant = append(meant, "`"+programName+" "+e.name+"`")
		}
	}
	if len(meant) > 0 {
		return failure.Suggest("Did you mean %s?", strings.Join(meant, " or "))
	}
	for _, e := range visible {
		if first, _, _ := strings.Cut(e.name, " "); len(word) > 2 && len(first) > 2 && strings.EqualFold(word[:3], first[:3]) {
			return failure.Suggest("Did you mean `%s %s`?", programName, first)
		}
	}
	return failure.Suggest("`%s --help` lists them.", programName)
}

func needsSubcommand(name string, family []entry) error {
	var next []string
	for _, e := range family {
		if word, _, _ := strings.Cut(e.name[len(name)+1:], " "); !slices.Contains(next, word) {
			next = append(next, word)
		}
	}
	return surface.Errorf(surface.InvalidArgs, "%s needs one of: %s", name, strings.Join(next, ", ")).
		Suggest("See `%s %s --help`.", programName, name)
}
