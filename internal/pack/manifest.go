package pack

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

const (
	manifestFile = "pack.json"
	// version is the newest format of manifests and pins that this package reads.
	version = 1
)

// Manifest is all that a pack may do.
type Manifest struct {
	Version      int                 `json:"version"`
	Name         string              `json:"name" required:""`
	Description  string              `json:"description,omitempty"`
	Surfaces     []recipe.Where      `json:"surfaces" required:""`
	Capabilities []engine.Capability `json:"capabilities" required:""`
	// Adapter is the path of a TypeScript module, and Folders are where it may read, by name.
	Adapter string            `json:"adapter,omitempty"`
	Folders map[string]string `json:"folders,omitempty"`
	// Actions are keyed RECIPE/ACTION, or by the name of one of the adapter's.
	Actions map[string]Action `json:"actions,omitempty"`

	At *jsonc.Value `json:"-"`
}

// The ways in which an action is verified.
const (
	// ReadBack is what the engine does after every step.
	ReadBack = "read-back"
	// Postcondition adds the action's own check after its last step.
	Postcondition = "postcondition"
)

// Action is the declaration of one action.
type Action struct {
	Does           []surface.Verb `json:"does" required:""`
	BackgroundSafe bool           `json:"backgroundSafe" required:""`
	MayTakeFocus   bool           `json:"mayTakeFocus,omitempty"`
	MayTakePointer bool           `json:"mayTakePointer,omitempty"`
	Verification   string         `json:"verification" required:""`

	At *jsonc.Value `json:"-"`
}

func (a Action) risks() (risks []surface.Risk) {
	if a.MayTakeFocus {
		risks = append(risks, surface.RiskFocus)
	}
	if a.MayTakePointer {
		risks = append(risks, surface.RiskPointer)
	}
	return risks
}

// capabilityWords are the capabilities that a manifest can ask for, as the person is told of them.
var capabilityWords = []struct {
	capability engine.Capability
	words      string
}{
	{engine.UseDOM, "read its pages, and click and type in them"},
	{engine.ReadAX, "read its app windows"},
	{engine.ActAX, "read its app windows, and operate their controls"},
	{engine.ReadTerminal, "read its terminals"},
	{engine.TypeInTerminal, "type into its terminals, WHICH CAN RUN COMMANDS"},
	{engine.NativeInput, "send key and pointer events to its windows"},
	{engine.TakePictures, "take and frame pictures of its surfaces"},
}

func parseManifest(name string, data []byte) (m Manifest, err error) {
	document, err := jsonc.Parse(name, data)
	if err != nil {
		return m, err
	}
	if err := cmp.Or(document.CheckVersion(version), document.Decode(&m)); err != nil {
		return m, err
	}
	err = m.check()
	return m, err
}

func (m *Manifest) check() error {
	m.Version = version
	m.Name = strings.ToLower(strings.TrimSpace(m.Name))
	if !recipe.IsName(m.Name) {
		return m.At.Get("name").Errorf("%.60q cannot name a pack", m.Name).Suggest("Use letters, digits, dots, dashes and underscores.")
	}
	if len(m.Surfaces) == 0 {
		return m.At.Get("surfaces").Errorf("a pack must say which surfaces it is for").Suggest(`Add one, written as a recipe's "surface" is.`)
	}
	for i := range m.Surfaces {
		if err := m.Surfaces[i].Check(); err != nil {
			return err
		}
	}
	var known []engine.Capability
	for _, entry := range capabilityWords {
		known = append(known, entry.capability)
	}
	if err := normalize(m.Capabilities, m.At.Get("capabilities").Items, "capability", known); err != nil {
		return err
	}
	for _, name := range recipe.Names(m.Folders) {
		if path := m.Folders[name]; !filepath.IsAbs(path) && !strings.HasPrefix(path, "~/") || filepath.Clean(path) != strings.TrimSuffix(path, "/") {
			return m.At.Get("folders").Get(name).Errorf("%.80q is not the plain path of a folder", path).Suggest(`Start it with / or ~/, and leave out "..".`)
		}
	}
	for _, name := range recipe.Names(m.Actions) {
		action := m.Actions[name]
		if err := action.check(); err != nil {
			return err
		}
		m.Actions[name] = action
	}
	return nil
}

func (a *Action) check() error {
	var verbs []surface.Verb
	for _, info := range surface.Verbs() {
		// Only a recipe's step can choose.
		if info.Scripted || info.Verb == surface.Choose {
			verbs = append(verbs, info.Verb)
		}
	}
	if err := normalize(a.Does, a.At.Get("does").Items, "verb", verbs); err != nil {
		return err
	}
	if a.BackgroundSafe == (len(a.risks()) > 0) {
		return a.At.Get("backgroundSafe").Errorf("an action either is background-safe, or may take the focus or the pointer").
			Suggest("Set backgroundSafe alone, or else mayTakeFocus or mayTakePointer.")
	}
	way := []string{a.Verification}
	err := normalize(way, []*jsonc.Value{a.At.Get("verification")}, "verification", []string{ReadBack, Postcondition})
	a.Verification = way[0]
	return err
}

// normalize puts each word in lower case, and refuses one that is not known.
func normalize[T ~string](words []T, at []*jsonc.Value, what string, known []T) error {
	for i, word := range words {
		words[i] = T(strings.ToLower(strings.TrimSpace(string(word))))
		if !slices.Contains(known, words[i]) {
			return at[i].Unknown(what, texts(known))
		}
	}
	return nil
}

func texts[T ~string](words []T) []string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = string(word)
	}
	return all
}

// Covers reports one of the pack's surfaces.
func (m *Manifest) Covers(s surface.Surface) bool {
	return slices.ContainsFunc(m.Surfaces, func(where recipe.Where) bool { return where.Matches(s) })
}

func (m *Manifest) holds(capability engine.Capability) bool {
	wider := map[engine.Capability]engine.Capability{engine.ReadAX: engine.ActAX, engine.ReadTerminal: engine.TypeInTerminal}
	return slices.Contains(m.Capabilities, capability) || slices.Contains(m.Capabilities, wider[capability])
}

// action returns a declaration, whatever the letter case of its key.
func (m *Manifest) action(key string) (Action, bool) {
	for _, name := range append([]string{key}, recipe.Names(m.Actions)...) {
		if action, declared := m.Actions[name]; declared && strings.EqualFold(name, key) {
			return action, true
		}
	}
	return Action{}, false
}

// grant returns what the engine lets an action do. An empty key is for reading alone.
func (m *Manifest) grant(key string, verifies bool) (*engine.Grant, error) {
	grant := &engine.Grant{Holder: "the pack " + m.Name, Covers: m.Covers, Capabilities: m.Capabilities}
	action, declared := m.action(key)
	switch {
	case key == "":
		return grant, nil
	case !declared:
		return nil, surface.Errorf(surface.PolicyDenied, "the pack %s does not declare the action %.100q", m.Name, key).
			With("check", "grant").Suggest(`It belongs under "actions" in %s.`, manifestFile)
	case action.Verification == Postcondition && !verifies:
		return nil, surface.Errorf(surface.PolicyDenied, "the pack %s declares a postcondition for %s, which has none", m.Name, key).
			With("check", "grant").Suggest("Give it a verify, or declare %q.", ReadBack)
	}
	grant.Verbs = action.Does
	grant.Risks = action.risks()
	return grant, nil
}

func (m *Manifest) folderPaths() map[string]string {
	paths := map[string]string{}
	for name, path := range m.Folders {
		if rest, inHome := strings.CutPrefix(path, "~/"); !inHome {
			paths[name] = path
		} else if home, err := os.UserHomeDir(); err == nil {
			paths[name] = filepath.Join(home, rest)
		}
	}
	return paths
}
