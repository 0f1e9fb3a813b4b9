package macos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf16"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/surface"
)

// effectWait is how long an effect is looked for after a code that proves nothing.
const effectWait = 400 * time.Millisecond

func (b *backend) Perform(ctx context.Context, element *platform.Element, operation platform.Operation) error {
	n := nodeOf(element)
	if _, err := b.ready(); err != nil {
		return err
	}
	if err := n.window.app.checkRunning(); err != nil {
		return n.window.app.failure(err)
	}
	switch operation.Do {
	case platform.SetText:
		return n.set(ctx, "AXValue", operation.Text)
	case platform.SetNumber:
		return n.set(ctx, "AXValue", operation.Number)
	case platform.AppendText:
		return n.appendText(ctx, operation.Text)
	case platform.Scroll:
		return n.scroll(ctx, operation.Direction, operation.Pages)
	case platform.Reveal:
		return n.reveal(ctx)
	case platform.Choose:
		if n.item() != nil || len(operation.Also) > 0 {
			return choose(ctx, append([]*platform.Element{element}, operation.Also...))
		}
	case platform.Confirm:
		if confirmTarget, action := n.confirmTarget(); confirmTarget != nil {
			return b.act(ctx, confirmTarget, action)
		}
		return notOffered("confirm")
	case platform.Disclose:
		if !n.is("AXDisclosureTriangle") {
			return b.act(ctx, n.row.triangle(), "AXPress")
		}
	default:
	}
	return b.act(ctx, n, "AXPress")
}

// choose replaces the selection of the items' container in one write.
func choose(ctx context.Context, elements []*platform.Element) error {
	first := nodeOf(elements[0]).item()
	var items []*axapi.Element
	for _, element := range elements {
		item := nodeOf(element).item()
		if item == nil || !item.parent.element.Is(first.parent.element) {
			return notOffered("select others with")
		}
		items = append(items, item.element)
	}
	if first.is("AXRow") {
		return first.parent.set(ctx, "AXSelectedRows", items)
	}
	return first.parent.set(ctx, "AXSelectedChildren", items)
}

func notOffered(what string) error {
	return surface.Errorf(surface.ActionNotSupported, "the app does not offer to %s this element", what).With("check", "supported")
}

// act sends only an action that is listed right now, as apps report success for those that they never had.
func (b *backend) act(ctx context.Context, n *node, action string) error {
	a := n.window.app
	listed, err := n.element.Actions(ctx)
	if err != nil {
		return a.failure(err)
	}
	if !slices.Contains(listed, action) {
		return notOffered(action)
	}
	if err := n.checkMenuTarget(ctx); err != nil {
		return err
	}
	drawnBefore := b.windowsFingerprint(a)
	stateBefore := n.fingerprint(ctx)
	return a.resultOf(ctx, n.element.Perform(ctx, action), func(ctx context.Context) bool {
		// The window server comes first, as an app with a menu open may not answer.
		if b.windowsFingerprint(a) != drawnBefore {
			return true
		}
		state := n.fingerprint(ctx)
		return state != "" && stateBefore != "" && state != stateBefore
	})
}

// checkMenuTarget refuses an item of the menu bar once it would act on another window.
func (n *node) checkMenuTarget(ctx context.Context) error {
	for n != nil && !n.is("AXMenuBar") {
		n = n.parent
	}
	if n == nil || n.page != nil {
		return nil
	}
	root, err := n.window.app.root.Read(ctx, "AXMainWindow")
	if main := root.Element("AXMainWindow"); main != nil && !main.Is(n.window.element) {
		return surface.Errorf(surface.StaleRef, "%s's menus now act on another window", n.window.App).Suggest("Take a new snapshot.")
	}
	return n.window.app.failure(err)
}

// windowsFingerprint fingerprints the windows that an app has on screen.
func (b *backend) windowsFingerprint(a *app) string {
	windows, _ := b.screen.OnScreen()
	var ids []uint32
	for _, w := range windows {
		if w.PID == a.pid {
			ids = append(ids, w.ID)
		}
	}
	slices.Sort(ids)
	return fmt.Sprint(ids)
}

// fingerprint fingerprints the element and its window's title, to detect an action's effect. It is empty when unknown.
func (n *node) fingerprint(ctx context.Context) string {
	names := []string{"AXTitle", "AXEnabled", "AXSelected", "AXExpanded"}
	if n.is("AXCheckBox", "AXRadioButton", "AXDisclosureTriangle") {
		names = append(names, "AXValue")
	}
	own, err := n.element.Read(ctx, names...)
	if errors.Is(err, axapi.InvalidElement) {
		return "gone"
	}
	window, windowErr := n.window.element.Read(ctx, "AXTitle")
	if err != nil || windowErr != nil {
		return ""
	}
	return fmt.Sprint(own, window)
}

// resultOf turns the error code of a sent message into a result. Most codes do not prove that nothing happened,
// so it first looks for an effect. It never sends the message again.
func (a *app) resultOf(ctx context.Context, err error, tookEffect func(context.Context) bool) error {
	code, sent := errors.AsType[axapi.Code](err)
	switch {
	case !sent, code == axapi.APIDisabled:
		return a.failure(err)
	case waitFor(ctx, effectWait, tookEffect):
		return nil
	case code == axapi.ActionUnsupported, code == axapi.NotImplemented, code == axapi.IllegalArgument:
		return surface.Errorf(surface.ActionNotSupported, "%s turned the request down (%v)", a.name, code).With("check", "supported")
	}
	failure := surface.Errorf(surface.ActionFailed, "%s answered with %v, which it may do after acting", a.name, code)
	if code == axapi.CannotComplete {
		failure = surface.Errorf(surface.AppUnresponsive, "%s did not answer, and may still act", a.name)
	}
	return failure.After(surface.Uncertain).Suggest("Look at it before you try again.")
}

// set writes only what the app says is writable.
func (n *node) set(ctx context.Context, attribute string, value any) error {
	a := n.window.app
	if settable, err := n.element.Settable(ctx, attribute); err != nil {
		return a.failure(err)
	} else if !settable {
		return notOffered("set " + attribute + " of")
	}
	return a.resultOf(ctx, n.element.Set(ctx, attribute, value), func(ctx context.Context) bool {
		if n.isSecure() {
			return false
		}
		now, _ := n.element.Read(ctx, attribute)
		if items, ok := value.([]*axapi.Element); ok {
			return slices.ContainsFunc(now.Elements(attribute), items[0].Is)
		}
		return now[attribute] == value
	})
}

// appendText inserts at the end, which spares the styles and the undo history that
// a new value would lose. A field that will not move its caret gets a new value.
func (n *node) appendText(ctx context.Context, text string) error {
	a := n.window.app
	values, err := n.element.Read(ctx, "AXValue")
	if err != nil {
		return a.failure(err)
	}
	old := values.Text("AXValue")
	end := mac.Range{Location: int64(len(utf16.Encode([]rune(old))))}
	if inserts, _ := n.element.Settable(ctx, "AXSelectedText"); !inserts || n.page != nil {
		return n.set(ctx, "AXValue", old+text)
	}
	// The error code proves nothing, so the caret is read back.
	_ = n.element.Set(ctx, "AXSelectedTextRange", end)
	if caret, err := n.element.Read(ctx, "AXSelectedTextRange"); err != nil {
		return a.failure(err)
	} else if caret["AXSelectedTextRange"] != end {
		return n.set(ctx, "AXValue", old+text)
	}
	return a.resultOf(ctx, n.element.Set(ctx, "AXSelectedText", text), func(ctx context.Context) bool {
		now, _ := n.element.Read(ctx, "AXValue")
		return now.Text("AXValue") == old+text
	})
}
