package recipe

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/atomicfile"
	"github.com/action-tui/action/internal/text/sensitive"
	"github.com/action-tui/action/surface"
)

// Recorded is the name of a recording's one action.
const Recorded = "replay"

// encode writes a recipe as a person would, a target or a step to a line.
func (r *Recording) encode(id, label string) []byte {
	var out strings.Builder
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"id\": %s,\n  \"label\": %s,\n  \"surface\": %s,\n", r.version(), inJSON(id), inJSON(label), inJSON(r.where))
	if r.nearShell {
		out.WriteString("  // The window holds a terminal, which its keys could reach.\n")
	}
	if r.where.Kind == surface.KindTerminal || r.nearShell {
		fmt.Fprintf(&out, "  \"capabilities\": [%q],\n", engine.TypeInTerminal)
	}
	var targets, steps, gaps []string
	for _, t := range r.targets {
		selector := inJSON(t.match)
		if t.near != "" {
			selector = fmt.Sprintf(`[{ "match": %s, "nearTextTarget": %s }]`, selector, inJSON(t.near))
		}
		if t.dialog != "" && t.match == "" {
			selector = fmt.Sprintf(`{ "dialog": %s }`, inJSON(t.dialog))
		} else if t.dialog != "" {
			selector = fmt.Sprintf(`{ "dialog": %s, "selectors": %s }`, inJSON(t.dialog), selector)
		}
		targets = append(targets, "    "+inJSON(t.name)+": "+selector)
	}
	for _, s := range r.steps {
		if s.gap != "" {
			gaps = append(gaps, fmt.Sprintf("      // Something after step %d was left out: a recipe cannot %s.\n", len(steps), s.gap))
			continue
		}
		fields := inJSON(s.do) + ": " + inJSON(s.subject)
		if s.option != "" && (s.option != "value" || s.argument != s.subject) {
			fields += ", " + inJSON(s.option) + ": " + inJSON(s.argument)
		}
		if s.enter {
			fields += `, "enter": true`
		}
		steps = append(steps, "      { "+fields+" }")
	}
	fmt.Fprintf(&out, "  \"targets\": {\n%s\n  },\n  \"actions\": {\n    %q: [\n%s%s\n    ]\n  }\n}\n",
		strings.Join(targets, ",\n"), Recorded, strings.Join(gaps, ""), strings.Join(steps, ",\n"))
	return []byte(out.String())
}

// version is the oldest format that can hold the recording, so that it can be shared with an older Action.
func (r *Recording) version() int {
	if slices.ContainsFunc(r.targets, func(t recordedTarget) bool { return t.dialog != "" }) ||
		slices.ContainsFunc(r.steps, func(s recordedStep) bool { return s.do == "choose" }) {
		return 2
	}
	return 1
}

func inJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(out.String())
}

// Save adds a recording to the user's own recipes, under an id made from the label. It replaces nothing.
func (l *Library) Save(recording *Recording, label string) (*Recipe, error) {
	// The label is often the surface's title, which may be its address.
	label = sensitive.Masked(label)
	var taken []string
	for _, e := range l.entries() {
		taken = append(taken, e.id)
	}
	for {
		id := unused("user."+cmp.Or(strings.Join(wordsOf(label, 6), "-"), "recording"), taken)
		path := filepath.Join(l.Folder, id+".json")
		data := recording.encode(id, label)
		r, err := Parse(path, data)
		if err != nil {
			return nil, err
		}
		if err := os.MkdirAll(l.Folder, 0o700); err != nil {
			return nil, notSaved(err)
		}
		err = atomicfile.WriteNew(path, data, 0o600)
		if err == nil {
			return r, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, notSaved(err)
		}
		taken = append(taken, id)
	}
}

func notSaved(err error) error {
	return surface.Errorf(surface.ActionFailed, "the recipe was not saved: %v", err)
}
