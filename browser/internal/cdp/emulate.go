package cdp

import (
	"context"

	"github.com/action-tui/action/browser/internal/driver"
)

var _ driver.Controller = (*Driver)(nil)

// Emulate implements driver.Controller.
func (d *Driver) Emulate(ctx context.Context, id string, look driver.Look) error {
	t, session, err := d.ready(ctx, id)
	if err != nil {
		return err
	}
	d.keepDrawing(t, session)
	var sent []command
	if look.Reset {
		sent = append(sent, d.conn.send(session, "Emulation.clearDeviceMetricsOverride", nil))
	}
	if look.Width > 0 {
		size := params{"width": look.Width, "height": look.Height, "deviceScaleFactor": 0, "mobile": false}
		sent = append(sent, d.conn.send(session, "Emulation.setDeviceMetricsOverride", size))
	}
	if look.Reset || look.Scheme != "" {
		// An empty value is the system's.
		features := []params{{"name": "prefers-color-scheme", "value": look.Scheme}}
		sent = append(sent, d.conn.send(session, "Emulation.setEmulatedMedia", params{"features": features}))
	}
	for _, command := range sent {
		if err := d.await(ctx, t, command, nil); err != nil {
			return translateError(err)
		}
	}
	return nil
}
