package atspi

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/godbus/dbus/v5"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// delivery is an operation in progress. It records whether anything has been sent.
type delivery struct {
	*batch
	app  *app
	sent bool
}

func (b *backend) Perform(ctx context.Context, element *platform.Element, operation platform.Operation) error {
	o := objectOf(element)
	d, err := o.tree.app.newDelivery(ctx)
	if err != nil {
		return err
	}
	defer d.direct.close()
	// This also shows that the app answers, at a point where nothing has been sent yet.
	if err := d.checkUnchanged(ctx, o, operation.Do); err != nil {
		return err
	}
	switch operation.Do {
	case platform.SetText:
		err = d.send(ctx, o.ref, "EditableText.SetTextContents", operation.Text)
	case platform.AppendText:
		err = d.appendText(ctx, o, operation.Text)
	case platform.SetNumber:
		err = d.setNumber(ctx, o.ref, operation.Number)
	case platform.Choose:
		items := []*object{o}
		for _, also := range operation.Also {
			items = append(items, objectOf(also))
		}
		err = d.choose(ctx, items)
	case platform.Scroll:
		err = d.scroll(ctx, o, operation)
	case platform.Reveal:
		err = d.reveal(ctx, o)
	default:
		err = d.doAction(ctx, o.pressTarget(), operation.Do)
	}
	return d.outcome(err)
}

// newDelivery opens a connection for this operation alone. GTK 3 stops reading
// the connection whose action has opened a modal dialog, until that is closed.
func (a *app) newDelivery(ctx context.Context) (*delivery, error) {
	d := &delivery{batch: a.batch(readTimeout), app: a}
	if processInfo(a.pid).Stopped {
		return nil, frozen(a.pid)
	}
	a.mu.Lock()
	address := a.directAddress
	a.mu.Unlock()
	var err error
	d.direct, err = dial(ctx, address, toApp)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, frozen(a.pid)
	}
	return d, nil
}

// outcome says how far the operation got.
func (d *delivery) outcome(err error) error {
	known, explained := errors.AsType[*surface.Error](err)
	switch {
	case err == nil, d.sent && errors.Is(err, errGone):
		// An app that quits in response has taken the action.
		return nil
	case explained:
		return known
	case !d.sent:
		return d.app.failure(err)
	}
	return surface.Errorf(surface.AppUnresponsive, "the action was sent, but the app has not answered; it may still happen").
		After(surface.Uncertain).Suggest("Look at the app before you try again.")
}

// checkUnchanged reads the target just before sending, because toolkits let these calls change a disabled widget.
func (d *delivery) checkUnchanged(ctx context.Context, o *object, ability platform.Ability) error {
	now := *o
	d.call(o.ref, "Accessible.GetState", func(r reply) { now.states = statesAt(r, 0) })
	d.get(o.ref, "Accessible.Name", into(&now.name))
	switch err := d.run(ctx); {
	case err != nil:
		return d.app.failure(err)
	case ability.Has(platform.Scroll | platform.Reveal):
		return nil
	case now.states.has(stateDefunct), now.name != o.name && o.role != roleComboBox:
		return gone()
	case now.isDisabled():
		return surface.Refusef("enabled", "the target has just been disabled")
	}
	return nil
}

// send makes a call that changes something.
func (d *delivery) send(ctx context.Context, to ref, method string, args ...any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	d.sent = true
	d.refusal = nil
	r, err := d.askUnlessNested(ctx, to, method, args...)
	if err == nil && (d.refusal != nil || len(r) == 1 && r[0] == false) {
		// The app's own words are left out, as they could quote the text.
		return surface.Errorf(surface.ActionFailed, "the app refused %s", method).
			After(surface.Delivered).Suggest("Look at the app before you try again.")
	}
	return err
}

// askUnlessNested is ask for a call whose reply may be long in coming. A handler that opens a dialog or a menu runs a nested
// main loop, and Qt replies only when that ends. If the app answers later calls first, this one counts as done.
func (d *delivery) askUnlessNested(ctx context.Context, to ref, method string, args ...any) (reply, error) {
	const promptly = 50 * time.Millisecond
	sending, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	done := make(chan *dbus.Call, 1)
	d.call(to, method, nil, args...)
	d.batch.send(sending, done, map[*dbus.Call]func(reply){}, time.Now().Add(d.silenceAllowed(ctx)))
	var call *dbus.Call
	select {
	case call = <-done:
	case <-time.After(promptly):
		err := d.app.waitUntilCurrent(ctx)
		select {
		case call = <-done:
		case <-time.After(promptly):
			return nil, err
		}
	}
	err := d.check(call)
	return call.Body, err
}

func (d *delivery) doAction(ctx context.Context, o *object, ability platform.Ability) error {
	// GetActions would be one call, but it crashes older apps and its names are translated.
	var listed []string
	d.get(o.ref, "Action.NActions", func(r reply) {
		const maxActions = 64
		listed = make([]string, max(0, min(at[int32](r, 0), maxActions)))
		for i := range listed {
			d.call(o.ref, "Action.GetName", func(r reply) { listed[i] = strings.ToLower(at[string](r, 0)) }, int32(i))
		}
	})
	if err := d.run(ctx); err != nil {
		return err
	}
	for _, name := range actionNames(ability) {
		if i := slices.Index(listed, name); i >= 0 {
			err := d.send(ctx, o.ref, "Action.DoAction", int32(i))
			if err == nil {
				d.app.waitOutLag(ctx, o.lagOf(ability))
			}
			return err
		}
	}
	if len(o.children) > 0 && o.role == roleTableCell {
		return d.doAction(ctx, o.children[len(o.children)-1], ability)
	}
	return surface.Errorf(surface.ActionNotSupported, "the app lists no such action for this %s", o.role.native()).With("check", "supported")
}

func (d *delivery) appendText(ctx context.Context, o *object, text string) error {
	var end int32
	d.get(o.ref, "Text.CharacterCount", into(&end))
	if err := d.run(ctx); err != nil {
		return err
	}
	return d.insertText(ctx, o, end, text)
}

func (d *delivery) insertText(ctx context.Context, o *object, offset int32, text string) error {
	length := len(text)
	if o.tree.toolkit == qt {
		length = len(utf16.Encode([]rune(text)))
	}
	return d.send(ctx, o.ref, "EditableText.InsertText", offset, text, int32(length))
}

func (d *delivery) setNumber(ctx context.Context, target ref, number float64) error {
	return d.send(ctx, target, "org.freedesktop.DBus.Properties.Set", "org.a11y.atspi.Value", "CurrentValue", dbus.MakeVariant(number))
}
