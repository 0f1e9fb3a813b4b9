package recipe

import (
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

// The steps that deliver nothing.
const (
	waitFor = "waitFor"
	verify  = "verify"
	extract = "extract"
	capture = "capture"
)

// The states that waitFor and verify take.
const (
	visible   = "visible"
	gone      = "gone"
	fresh     = "new"
	enabled   = "enabled"
	checked   = "checked"
	unchecked = "unchecked"
)

// stepKind is a word that starts a step, with the verb that it delivers and the fields that may stand beside it.
type stepKind struct {
	name    string
	verb    surface.Verb
	options []string
}

var stepKinds = []stepKind{
	{"click", surface.Click, nil},
	{"setValue", surface.Fill, []string{"value", "text"}},
	{"type", surface.Type, []string{"value", "text", "enter"}},
	{"key", surface.Press, []string{"into"}},
	{"select", surface.Select, []string{"value", "text"}},
	{"choose", surface.Choose, []string{"value", "text", "overwrite"}},
	{"check", surface.Check, nil},
	{"uncheck", surface.Uncheck, nil},
	{"hover", surface.Hover, nil},
	{"scroll", surface.Scroll, []string{"direction"}},
	{waitFor, "", []string{"state", "value", "text"}},
	{verify, "", []string{"state", "value", "text"}},
	{extract, "", nil},
	{capture, "", nil},
}

// Step is one thing that an action does.
type Step struct {
	// Do is the word that starts it, and Subject what follows: a target's name, an extraction's, or a key.
	Do, Subject string
	// Verb is empty for a step that only looks.
	Verb surface.Verb

	// Value names the text that the caller supplies. Text is the recipe's own.
	Value     string   `json:"value"`
	Text      *string  `json:"text"`
	Enter     bool     `json:"enter"`
	Overwrite bool     `json:"overwrite"`
	Into      string   `json:"into"`
	Direction string   `json:"direction"`
	State     string   `json:"state"`
	Timeout   Duration `json:"timeout"`

	At *jsonc.Value `json:"-"`
}

// DecodeValue finds the word that says what kind of step it is, and takes only the fields that suit it.
func (s *Step) DecodeValue(v *jsonc.Value) error {
	if err := v.Expect(jsonc.Object); err != nil {
		return err
	}
	kind, err := kindOf(v)
	if err != nil {
		return err
	}
	word := v.Get(kind.name)
	options := append(slices.Clip(kind.options), "timeout")
	rest := *v
	rest.Items = slices.DeleteFunc(slices.Clone(v.Items), func(item *jsonc.Value) bool { return item == word })
	for _, item := range rest.Items {
		if !slices.ContainsFunc(options, func(option string) bool { return strings.EqualFold(option, item.Key.Text) }) {
			return item.Key.Unknown(kind.name+" field", options)
		}
	}
	type fields Step
	if err := rest.Decode((*fields)(s)); err != nil {
		return err
	}
	s.Do = kind.name
	s.Verb = kind.verb
	s.At = v
	return word.Decode(&s.Subject)
}

func kindOf(step *jsonc.Value) (stepKind, error) {
	var found stepKind
	var names []string
	for _, kind := range stepKinds {
		names = append(names, kind.name)
		if word := step.Get(kind.name); word != nil && found.name != "" {
			return found, word.Key.Errorf("this step has both %q and %q", found.name, kind.name).Suggest("Make it two steps.")
		} else if word != nil {
			found = kind
		}
	}
	switch {
	case found.name != "":
		return found, nil
	case len(step.Items) == 0:
		return found, step.Errorf("this step is empty").Suggest("Start it with one of: %s.", strings.Join(names, ", "))
	}
	failure := step.Items[0].Key.Unknown("step", names)
	if slices.Contains([]string{"shell", "run", "exec", "command", "script", "eval", "sh"}, strings.ToLower(step.Items[0].Key.Text)) {
		failure.Suggestion = "No recipe can run a command or a script. " + failure.Suggestion
	}
	return found, failure
}

// Target returns the name of the target that the step goes to, or "" for the surface itself.
func (s Step) Target() string {
	switch {
	case s.Verb == surface.Press:
		return s.Into
	case s.Do == extract:
		return ""
	}
	return s.Subject
}

func (s Step) entersText() bool {
	return s.Verb != "" && s.Verb.Info().Text != surface.NoText
}

// String says what the step does, as in "setValue prompt".
func (s Step) String() string {
	if s.State != "" && s.State != visible {
		return s.Do + " " + s.Subject + " " + s.State
	}
	return s.Do + " " + s.Subject
}
