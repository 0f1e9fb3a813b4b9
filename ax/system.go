package ax

import (
	"context"
	"slices"

	"github.com/action-tui/action/surface"
)

// takeover is an adapter that takes over some of the accessibility adapter's windows.
type takeover struct {
	*Adapter
	// These hide the methods of the same names: only the adapter beneath lists, diagnoses and closes.
	List, Diagnose, Close struct{}

	name       string
	conditions []surface.Condition
	refine     func(*surface.Observation)
}

func (t *takeover) Info() surface.AdapterInfo {
	// Above a terminal host or an editor, whose alerts and file dialogs these are too.
	const priority = 100
	return surface.AdapterInfo{Name: t.name, Scheme: scheme, Priority: priority}
}

func (t *takeover) Match(s surface.Surface) bool {
	return surface.Scheme(s.ID) == scheme && slices.ContainsFunc(t.conditions, s.Is)
}

func (t *takeover) Refine(observation *surface.Observation) { t.refine(observation) }

func (t *takeover) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	observation, err := t.Adapter.Observe(ctx, s, options)
	if err == nil {
		t.refine(observation)
	}
	return observation, err
}

// NewDialogs returns the adapter for alerts and for permission and credential prompts.
// It works beside the given adapter, which must be in the same engine.
func NewDialogs(base *Adapter) surface.Adapter {
	return &takeover{
		Adapter: base, name: "dialogs", refine: describeAlert,
		conditions: []surface.Condition{surface.Alert, surface.PermissionPrompt, surface.CredentialPrompt},
	}
}

func describeAlert(observation *surface.Observation) {
	if alert := readingOf(observation).alert; alert != nil {
		observation.Semantic = surface.Present(map[string]any{
			"kind": alert.Kind, "text": alert.Text, "buttons": append([]string{}, alert.Buttons...),
		})
	}
}
