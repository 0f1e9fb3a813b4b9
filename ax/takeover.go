package ax

import (
	"context"
	"slices"

	"github.com/action-tui/action/internal/desktop/forward"
	"github.com/action-tui/action/surface"
)

// takeover is an adapter that takes over some of the accessibility adapter's windows.
// Only that adapter lists, diagnoses and closes.
type takeover struct {
	forward.Forwarder
	surface.Sensor
	base *Adapter

	name       string
	conditions []surface.Condition
	refine     func(*surface.Observation)
}

func newTakeover(base *Adapter, name string, refine func(*surface.Observation), conditions ...surface.Condition) *takeover {
	return &takeover{Forwarder: forward.All(base), Sensor: base, base: base, name: name, conditions: conditions, refine: refine}
}

func (t *takeover) Info() surface.AdapterInfo {
	// Above terminal apps and editors, which would otherwise claim their own alerts and file dialogs.
	const priority = 100
	return surface.AdapterInfo{Name: t.name, Scheme: scheme, Priority: priority}
}

func (t *takeover) Match(s surface.Surface) bool {
	return surface.Scheme(s.ID) == scheme && slices.ContainsFunc(t.conditions, s.Is)
}

func (t *takeover) Refine(observation *surface.Observation) { t.refine(observation) }

func (t *takeover) Observe(ctx context.Context, s surface.Surface, options surface.ObserveOptions) (*surface.Observation, error) {
	observation, err := t.base.Observe(ctx, s, options)
	if err == nil {
		t.refine(observation)
	}
	return observation, err
}

// NewDialogs returns the adapter for alerts and for permission and credential prompts.
// It works beside the given adapter, which must be in the same engine.
func NewDialogs(base *Adapter) surface.Adapter {
	return newTakeover(base, "dialogs", describeAlert, surface.Alert, surface.PermissionPrompt, surface.CredentialPrompt)
}

func describeAlert(observation *surface.Observation) {
	if alert := infoOf(observation).alert; alert != nil {
		observation.Semantic = surface.Present(map[string]any{
			"kind": alert.Kind, "text": alert.Text, "buttons": append([]string{}, alert.Buttons...),
		})
	}
}
