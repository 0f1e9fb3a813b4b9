package ops

import (
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// Equivalent is an action as the command line would ask for it.
type Equivalent struct {
	Surface string
	// Selector is empty for the surface itself.
	Selector string
	// Destination is the selector on which a drag ends.
	Destination string
	Action      surface.Action
	Allow       []surface.Risk
	// Secret leaves the text out, and has it read from standard input.
	Secret bool
}

// CommandLine returns the shell line that does the same.
func CommandLine(e Equivalent) string {
	var arguments, flags []string
	action := e.Action
	verb := action.Verb.Info()
	switch {
	case e.Selector == "" || action.Verb.IsForRoot():
	case verb.Aim == surface.AtFocus:
		flags = append(flags, "--into", e.Selector)
	default:
		arguments = append(arguments, e.Selector)
	}
	switch {
	case e.Secret && verb.Edits && verb.Text == surface.TypedText:
		flags = append(flags, "--stdin")
	case verb.Text != surface.NoText && (verb.Asks != "" || action.Text != "" || action.EmptyAnswer):
		arguments = append(arguments, action.Text)
	case action.Verb == surface.Open:
		arguments = append(arguments, action.Location.String())
	case e.Destination != "":
		arguments = append(arguments, e.Destination)
	case action.Direction != surface.IntoView:
		arguments = append(arguments, string(action.Direction))
	}
	for _, key := range action.Keys {
		arguments = append(arguments, key.String())
	}
	arguments = slices.Concat(arguments, action.MoreOptions, action.Files)
	if action.Append {
		flags = append(flags, "--append")
	}
	if action.Scheme != "" {
		flags = append(flags, "--"+string(action.Scheme))
	}
	if action.Overwrite {
		flags = append(flags, "--overwrite")
	}
	if action.Enter {
		flags = append(flags, "--enter")
	}
	flags = append(flags, gestureFlags(action)...)
	if action.Pages != 0 {
		flags = append(flags, "--pages", strconv.FormatFloat(action.Pages, 'g', -1, 64))
	}
	if strings.HasPrefix(e.Surface, "-") {
		flags = append(flags, "--surface="+e.Surface)
	} else if e.Surface != "" {
		flags = append(flags, "-s", e.Surface)
	}
	for _, risk := range e.Allow {
		flags = append(flags, "--allow", string(risk))
	}
	words := slices.Concat(arguments, flags)
	if slices.ContainsFunc(arguments, func(word string) bool { return strings.HasPrefix(word, "-") }) {
		words = slices.Concat(flags, []string{"--"}, arguments)
	}
	line := "action-tui " + action.Verb.CommandName()
	for _, word := range words {
		line += " " + plain.ShellWord(word)
	}
	return line
}
