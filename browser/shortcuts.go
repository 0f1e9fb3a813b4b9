package browser

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// shortcutOf reports a key that is the browser's own unless the page takes it. No browser acts on such a key when it
// comes from a driver. The verb does its job, and is empty where there is none.
func shortcutOf(key surface.Key) (verb surface.Verb, isShortcut bool) {
	name := strings.ToLower(key.Name)
	command := (key.Ctrl || key.Cmd) && !key.Alt
	leavesPage := !key.Shift && !key.Ctrl && key.Alt != key.Cmd
	switch {
	case name == "f5" && !key.Alt, name == "r" && command:
		return surface.Reload, true
	case leavesPage && (name == "left" || name == "[" && key.Cmd):
		return surface.Back, true
	case leavesPage && (name == "right" || name == "]" && key.Cmd):
		return surface.Forward, true
	}
	// These are for tabs and windows, the address bar, finding, printing and zooming.
	others := []string{"t", "w", "n", "q", "tab", "l", "f", "p", "+", "=", "-", "0"}
	return "", name == "f11" || name == "f12" || command && slices.Contains(others, name)
}

// isForCaret reports a key with which a Mac edits a field.
func isForCaret(key surface.Key) bool {
	isArrow := key.Name == "left" || key.Name == "right"
	return isArrow && key.Cmd || runtime.GOOS == "darwin" && (isArrow || key.Ctrl)
}

// pressKeys is press, which also does what the browser would with a shortcut that the page leaves to it.
func (e *element) pressKeys(ctx context.Context, keys []surface.Key) (surface.Outcome, error) {
	at := slices.IndexFunc(keys, func(key surface.Key) bool {
		_, isShortcut := shortcutOf(key)
		return isShortcut
	})
	if at < 0 {
		return surface.Outcome{}, e.press(ctx, keys)
	}
	if err := e.press(ctx, keys[:at]); err != nil {
		return surface.Outcome{}, err
	}
	rest := keys[at+1:]
	isLeft, err := e.offerKey(ctx, keys[at])
	switch {
	case err != nil && at > 0 && surface.AsError(err).Delivery == surface.NotDelivered:
		return surface.Outcome{}, driver.CutShort(err)
	case err != nil, !isLeft && len(rest) == 0:
		return surface.Outcome{}, err
	case !isLeft:
		// The focus stays where the keys so far have put it.
		root := &element{frame: e.frame.top, number: e.frame.top.Root, node: e.node}
		outcome, err := root.pressKeys(ctx, rest)
		return outcome, driver.Delivered(err)
	}
	outcome, err := e.frame.doShortcut(ctx, keys[at])
	if err == nil && len(rest) > 0 {
		err = driver.CutShort(errors.New(keys[at].String() + " has loaded a page"))
	}
	return outcome, driver.Delivered(err)
}

// offerKey presses a key, and reports whether the page has left it to the browser.
func (e *element) offerKey(ctx context.Context, key surface.Key) (isLeft bool, err error) {
	var focus struct{ Edits bool }
	if err := e.ask(ctx, "watchKey", nil, &focus); err != nil {
		return false, err
	}
	if err := e.frame.sendKeys(ctx, []surface.Key{key}); err != nil {
		return false, err
	}
	var page struct{ Taken bool }
	if err := e.do(ctx, "readKey", nil, &page); err != nil {
		return false, driver.Delivered(err)
	}
	return !page.Taken && (!focus.Edits || !isForCaret(key)), nil
}

func (v *view) doShortcut(ctx context.Context, key surface.Key) (surface.Outcome, error) {
	verb, _ := shortcutOf(key)
	if verb != "" {
		return v.traverse(ctx, verb)
	}
	return surface.Outcome{}, surface.Errorf(surface.ActionNotSupported, "the page left %s to the browser, whose own keys Action cannot press", key).
		Suggest("`action-tui browser --help` lists the commands for tabs, addresses and sizes.")
}
