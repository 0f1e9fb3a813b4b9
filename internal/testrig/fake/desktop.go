package fake

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/action-tui/action/surface"
)

// Desktop is an Adapter that also serves as a surface.Desktop or as surface.Panes.
type Desktop struct {
	*Adapter
	// ForbidErr and CheckErr are what Forbid and Check return. Act ignores them.
	ForbidErr, CheckErr error
}

// NewDesktop returns a desktop that refuses nothing.
func NewDesktop() *Desktop { return &Desktop{Adapter: New()} }

// Forbid implements surface.Guard.
func (d *Desktop) Forbid(surface.Step) error { return d.ForbidErr }

// Check implements surface.Checker.
func (d *Desktop) Check(context.Context, surface.Step) error { return d.CheckErr }

// Refresh implements surface.Refresher.
func (d *Desktop) Refresh(_ context.Context, _ *surface.Observation, node *surface.Node) (*surface.Node, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return clone(node.Private.(*surface.Node)), nil
}

// Place implements surface.Placer.
func (d *Desktop) Place(_ context.Context, _ *surface.Observation, node *surface.Node) (surface.Placement, error) {
	if node.Rect == nil {
		return surface.Placement{}, surface.Refusef("visible", "%s %q has no rectangle", node.Role, node.Name)
	}
	return surface.Placement{Rect: *node.Rect, Measured: true}, nil
}

// Watch implements surface.Watcher. It never signals.
func (d *Desktop) Watch(context.Context, surface.Surface) (<-chan struct{}, error) {
	return make(chan struct{}), nil
}

// FocusOwner implements surface.FocusSensor. Nothing has the focus.
func (d *Desktop) FocusOwner(context.Context) (string, error) { return "", nil }

// RequireRefusals tests an action that a wrapping adapter delivers through the desktop.
// A refusal by Forbid or by Check must come back with nothing delivered. Without one, the action must arrive.
func (d *Desktop) RequireRefusals(t *testing.T, act func() error) {
	t.Helper()
	before := len(d.Received())
	for method, result := range map[string]*error{"Forbid": &d.ForbidErr, "Check": &d.CheckErr} {
		message := method + " says no"
		*result = surface.Errorf(surface.PolicyDenied, "%s", message)
		err := act()
		*result = nil
		if got, ok := errors.AsType[*surface.Error](err); !ok || !strings.HasPrefix(got.Message, message) || got.Delivery != surface.NotDelivered {
			t.Errorf("a refusal by %s came back as %v", method, err)
		}
		if delivered := d.Received()[before:]; len(delivered) > 0 {
			t.Fatalf("%s refused, and yet the desktop received %+v", method, delivered)
		}
	}
	if err := act(); err != nil || len(d.Received()) != before+1 {
		t.Errorf("without a refusal, %d steps were delivered, and the error is %v", len(d.Received())-before, err)
	}
}
