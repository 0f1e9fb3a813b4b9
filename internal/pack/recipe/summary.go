package recipe

import _ "embed"

// Schema is the format as JSON Schema. It cannot say that a name must be defined, or how a target is spelled.
//
//go:embed recipe.schema.json
var Schema string

// Summary says what a recipe is for and what it can do.
type Summary struct {
	ID          string `json:"id"`
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
	Source      string `json:"source,omitempty"`
	File        string `json:"file"`
	Surface     Where  `json:"surface"`
	Needs
	Targets     []string        `json:"targets,omitempty"`
	Extractions []string        `json:"extractions,omitempty"`
	Actions     []ActionSummary `json:"actions,omitempty"`
}

// ActionSummary says the same of one action.
type ActionSummary struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Needs
	Steps []string `json:"steps"`
}

// Summary describes the recipe and each of its actions.
func (r *Recipe) Summary() Summary {
	s := Summary{
		ID: r.ID, Label: r.Label, Description: r.Description, File: r.File, Surface: r.Surface,
		Needs: r.Needs(), Targets: Names(r.Targets), Extractions: Names(r.Extractions),
	}
	if r.Source != nil {
		s.Source = r.Source.Name
	}
	for _, name := range Names(r.Actions) {
		action := ActionSummary{Name: name, Description: r.Actions[name].Description, Needs: r.Needs(name)}
		for _, step := range r.Actions[name].Steps {
			action.Steps = append(action.Steps, step.String())
		}
		s.Actions = append(s.Actions, action)
	}
	return s
}
