package browser

import (
	"context"
	"strings"
	"unicode"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// mostStrokes is the longest text that is typed key by key. Longer text goes in at once, as a paste does.
const mostStrokes = 64

func textArguments(action surface.Action) arguments {
	return arguments{"text": action.Text, "append": action.Verb == surface.Type}
}

// fieldKind says how a field takes text.
type fieldKind struct {
	// Kind is empty for an ordinary field.
	Kind string
	// Number is the text as a stepper takes it.
	Number float64
	// IsUserName is set for a password that another field shows as plain text.
	IsUserName bool
}

const (
	// kindStepper is a slider or a spin button that the page draws itself.
	kindStepper = "stepper"
	kindEditor  = "editor"
	// kindBoxes is a code with a box for each character.
	kindBoxes = "boxes"
)

// checkText refuses text that the field cannot hold, and learns what kind of field it is.
func (e *element) checkText(ctx context.Context, action surface.Action) error {
	e.field = &fieldKind{}
	return e.ask(ctx, "checkText", textArguments(action), e.field)
}

// enter fills or types, and reads the text back before any Enter can send it away.
func (e *element) enter(ctx context.Context, action surface.Action) (surface.Outcome, error) {
	if e.field == nil {
		if err := e.checkText(ctx, action); err != nil {
			return surface.Outcome{}, err
		}
	}
	if _, err := e.scrollIntoReach(ctx, spot{use: forSight}); err != nil {
		return surface.Outcome{}, err
	}
	if e.field.Kind == kindStepper {
		return e.stepTo(ctx, e.field.Number)
	}
	if err := e.keepSecret(ctx, action.Text); err != nil {
		return surface.Outcome{}, err
	}
	e.watchRequests(ctx)
	if err := e.put(ctx, action); err != nil {
		return surface.Outcome{}, err
	}
	outcome, err := e.readBack(ctx, action)
	if err != nil || !action.Enter {
		return outcome, err
	}
	if outcome.Dialog != nil {
		return outcome, driver.CutShort(driver.DialogError(outcome.Dialog))
	}
	err = e.frame.sendKeys(ctx, []surface.Key{{Name: "enter"}})
	if err != nil && surface.AsError(err).Delivery == surface.NotDelivered {
		return outcome, driver.CutShort(err)
	}
	return outcome, err
}

func (e *element) put(ctx context.Context, action surface.Action) error {
	// Key by key, a code editor would close brackets and complete words.
	byKey := action.Verb == surface.Type && e.field.Kind != kindEditor && len(action.Text) <= mostStrokes &&
		!strings.ContainsFunc(action.Text, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsControl(r) })
	if !byKey && e.field.Kind != kindBoxes {
		return e.doAndRead(ctx, "enterText", "readField", textArguments(action), nil)
	}
	if err := e.ask(ctx, "giveFocus", arguments{"toEnd": true, "replace": e.field.Kind == kindBoxes}, nil); err != nil {
		return err
	}
	var keys []surface.Key
	for _, character := range strings.Split(action.Text, "") {
		keys = append(keys, surface.Key{Name: strings.Replace(character, " ", "space", 1)})
	}
	return e.frame.sendKeys(ctx, keys)
}

// press sends keys to the element, or for the root to whatever has the page's focus.
func (e *element) press(ctx context.Context, keys []surface.Key) error {
	if e.frame != e.frame.top || e.number != e.frame.Root {
		if err := e.ask(ctx, "giveFocus", nil, nil); err != nil {
			return err
		}
	}
	return e.frame.sendKeys(ctx, keys)
}

func (f *frame) sendKeys(ctx context.Context, keys []surface.Key) error {
	strokes := make([]driver.Stroke, len(keys))
	for i, key := range keys {
		strokes[i] = driver.StrokeOf(key)
	}
	f.lastAnswer.Store(nil)
	err := f.driver.SendKeys(ctx, f.tab.ID, strokes)
	if surface.CodeOf(err) == surface.ActionNotSupported {
		_, err = f.call(ctx, "the field", "makeKeys", arguments{"strokes": strokes})
	}
	return err
}
