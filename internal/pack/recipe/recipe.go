// Package recipe reads, checks, finds and runs recipes: files that name the targets,
// extractions and actions of one kind of surface. docs/recipes.md gives the format.
package recipe

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

// Version is the newest format that this package reads.
const Version = 2

// Recipe is a file that has passed every check. Treat it as read-only.
type Recipe struct {
	Schema      string `json:"$schema"`
	Version     int    `json:"version"`
	ID          string `json:"id" required:""`
	Label       string `json:"label"`
	Description string `json:"description"`
	Surface     Where  `json:"surface" required:""`
	// Declared holds the one capability that a recipe must ask for itself. Needs lists them all.
	Declared    []engine.Capability   `json:"capabilities"`
	Targets     map[string]Target     `json:"targets"`
	Extractions map[string]Extraction `json:"extractions"`
	Actions     map[string]Action     `json:"actions"`

	At *jsonc.Value `json:"-"`
	// File is where it was read from, and Source whose it is. Source is nil for a file named outright.
	File   string  `json:"-"`
	Source *Source `json:"-"`
}

// Target is a named thing on the surface. Its selectors are tried in order, Selectors before DOM or AX.
type Target struct {
	Selectors Selectors `json:"selectors"`
	// DOM applies to a page read through its document, and AX to a surface read through accessibility.
	DOM     Selectors `json:"dom"`
	AX      Selectors `json:"ax"`
	Capture *Framing  `json:"capture"`
	// Dialog, if set, is a pattern for the title of the app's dialog that holds the target.
	Dialog string `json:"dialog"`

	At *jsonc.Value `json:"-"`
}

// DecodeValue also takes a selector's text, or a list, for the whole target.
func (t *Target) DecodeValue(v *jsonc.Value) error {
	type fields Target
	t.At = v
	if v.Kind == jsonc.Object {
		return v.Decode((*fields)(t))
	}
	return v.Decode(&t.Selectors)
}

func (t Target) all() Selectors { return slices.Concat(t.Selectors, t.DOM, t.AX) }

// Selectors are ways to find one thing, best first.
type Selectors []Selector

// DecodeValue takes one selector or a list.
func (s *Selectors) DecodeValue(v *jsonc.Value) error {
	if v.Kind == jsonc.List && len(v.Items) == 0 {
		return v.Errorf("this list has no selector").Suggest(`Give it one, as in "button:Save".`)
	} else if v.Kind == jsonc.List {
		return v.Decode((*[]Selector)(s))
	}
	*s = make(Selectors, 1)
	return v.Decode(&(*s)[0])
}

// Selector is one way to find a target.
type Selector struct {
	// Match is in the target language. The checks fill it in from Role, Text and Image.
	Match string `json:"match"`
	Role  string `json:"role"`
	Text  string `json:"text"`
	Image bool   `json:"image"`
	// NearTextTarget keeps the matches that lie closest to the text which that target was given.
	NearTextTarget string `json:"nearTextTarget"`

	At *jsonc.Value `json:"-"`
	// nativeRole is a Role that is not ARIA's, such as AXTextArea.
	nativeRole string
	// isRoot stands for the dialog itself, in a target that has no selector.
	isRoot bool
}

// DecodeValue takes text for Match.
func (s *Selector) DecodeValue(v *jsonc.Value) error {
	type fields Selector
	s.At = v
	if v.Kind == jsonc.Object {
		return v.Decode((*fields)(s))
	}
	return v.Decode(&s.Match)
}

// Framing is a target's capture hint.
type Framing struct {
	Padding           int    `json:"padding"`
	PreferAspectRatio string `json:"preferAspectRatio"`

	At     *jsonc.Value `json:"-"`
	aspect float64
}

// Extraction gives an item for each match of a target.
type Extraction struct {
	Each string `json:"each" required:""`
	// Fields are an item's. Without any, it has text, and url where there is one.
	Fields map[string]Field `json:"fields"`

	At *jsonc.Value `json:"-"`
}

// Field is one thing that an item says.
type Field struct {
	// Match is in the target language, and looks inside the item. Empty is the item itself.
	Match string `json:"match"`
	// Read is text, name, value, url or states. Default: text.
	Read string `json:"read"`

	At *jsonc.Value `json:"-"`
}

// DecodeValue takes text for Match.
func (f *Field) DecodeValue(v *jsonc.Value) error {
	type fields Field
	f.At = v
	if v.Kind == jsonc.Object {
		return v.Decode((*fields)(f))
	}
	return v.Decode(&f.Match)
}

// Action is a run of steps.
type Action struct {
	Description string `json:"description"`
	Steps       []Step `json:"steps" required:""`

	At *jsonc.Value `json:"-"`
}

// DecodeValue takes a list for Steps.
func (a *Action) DecodeValue(v *jsonc.Value) error {
	type fields Action
	a.At = v
	if v.Kind == jsonc.Object {
		return v.Decode((*fields)(a))
	}
	return v.Decode(&a.Steps)
}

// Load reads and checks a file.
func Load(path string) (*Recipe, error) {
	document, err := jsonc.Read(path)
	if err != nil {
		return nil, err
	}
	return fromDocument(path, document)
}

// Parse checks a file's bytes. An error is InvalidArgs, with the line and column and a suggestion.
func Parse(name string, data []byte) (*Recipe, error) {
	document, err := jsonc.Parse(name, data)
	if err != nil {
		return nil, err
	}
	return fromDocument(name, document)
}

func fromDocument(name string, document *jsonc.Value) (*Recipe, error) {
	if err := document.CheckVersion(Version); err != nil {
		return nil, err
	}
	r := &Recipe{File: name}
	if err := document.Decode(r); err != nil {
		return nil, err
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	return r, nil
}

// Names returns the keys of a recipe's targets, extractions or actions, sorted.
func Names[T any](named map[string]T) []string { return slices.Sorted(maps.Keys(named)) }

// spelling returns a name as the recipe has it, whatever its letter case, or "".
func spelling[T any](named map[string]T, name string) string {
	if _, ok := named[name]; ok {
		return name
	}
	for own := range named {
		if strings.EqualFold(own, name) {
			return own
		}
	}
	return ""
}

const maxWait = 30 * time.Minute

// Duration is written as "500ms" or "5s".
type Duration time.Duration

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(string(text))))
	if err != nil || parsed <= 0 || parsed > maxWait {
		return surface.Errorf(surface.InvalidArgs, "%.40q is not a time of up to 30m", text).Suggest(`Write it with its unit, as in "500ms", "5s" or "2m".`)
	}
	*d = Duration(parsed)
	return nil
}
