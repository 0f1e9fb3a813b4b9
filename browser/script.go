package browser

import (
	"context"
	"encoding/json"
	"strings"
	"sync/atomic"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// arguments are those of a method of the page script.
type arguments = map[string]any

// view is one tab as it was observed. It is the observation's Private.
type view struct {
	driver host.Client
	tab    driver.Tab
	top    *frame
	screen mapping
	// css is the selector that it was read with.
	css string
	// opened are the tabs that Action has opened for its links.
	opened []string
	// focus is set while an action is delivered.
	focus      *focusState
	lastAnswer atomic.Pointer[lastAnswer]
}

// frame is one document of a view.
type frame struct {
	*view
	id string
	page.Document
	// holder is the element that shows it. The top frame has none.
	holder *element
	inTop  projection
	// size is the number of its nodes.
	size int
}

// element is a node's Private.
type element struct {
	frame  *frame
	number int
	node   *surface.Node
	// field is set once the script has said how it takes text.
	field *fieldKind
	// trustWasTested is set once the page has asked whether the script's click on it was real.
	trustWasTested bool
	// readAhead is the answer to the read that was sent along with the last input, until it is used.
	readAhead string
}

func viewOf(observation *surface.Observation) *view { return observation.Private.(*view) }

func elementOf(node *surface.Node) *element { return node.Private.(*element) }

func (f *frame) address() driver.Frame { return driver.Frame{Tab: f.tab.ID, ID: f.id} }

// call runs a method of the page script, and fails if the document is not the one that was observed. A refusal's
// message starts with the subject.
func (f *frame) call(ctx context.Context, subject, method string, given arguments) (string, error) {
	text, _, err := f.callBoth(ctx, subject, method, "", given)
	return text, err
}

// callBoth is call, with a second method sent along where the browser can do that. Its answer is otherwise "".
func (f *frame) callBoth(ctx context.Context, subject, method, then string, given arguments) (text, thenText string, err error) {
	f.lastAnswer.Store(nil)
	given["token"] = f.Token
	request, _ := json.Marshal(given)
	text, thenText, err = f.driver.CallBoth(ctx, f.address(), method, then, string(request))
	if rest, refused := strings.CutPrefix(text, "!"); refused {
		return "", "", f.refusal(subject, rest)
	}
	return text, thenText, err
}

// refusal turns the script's refusal into an error.
func (v *view) refusal(subject, text string) error {
	var why struct{ Check, Message string }
	_ = json.Unmarshal([]byte(text), &why)
	switch why.Check {
	case "gone":
		return surface.Errorf(surface.StaleRef, "%s %s", subject, why.Message).Suggest("Take a new snapshot and use its refs.")
	case "real":
		return v.needsRealInput(subject + " " + why.Message)
	case "taken":
		return surface.Refusef("covered", "%s %s", subject, why.Message).
			Suggest("Name the part that you mean, such as its text. `action-tui snapshot` shows its parts.")
	case "selector":
		return surface.Errorf(surface.InvalidArgs, "%s %s", subject, why.Message)
	case "length", "value", "point":
		// Waiting would not help.
		return surface.Errorf(surface.InvalidArgs, "%s %s", subject, why.Message).With("check", why.Check)
	default:
		return surface.Refusef(why.Check, "%s %s", subject, why.Message)
	}
}

// needsRealInput refuses what the script cannot do as a person would.
func (v *view) needsRealInput(message string) error {
	if v.tab.TakesFocus {
		return surface.Errorf(surface.ActionNotSupported, "%s, and its tab is selected", message)
	}
	return surface.Errorf(surface.ActionNotSupported, "%s, which %s cannot send", message, v.tab.App).
		Suggest("Use the window's own surface, which `action-tui surfaces` lists, or --engine chrome.")
}

func (e *element) String() string {
	if e.node.Name == "" {
		return "the " + string(e.node.Role)
	}
	return string(e.node.Role) + ` "` + plain.Cut(e.node.Name, 60) + `"`
}

// aim adds the element and the version at which it was observed, so that the script can tell if its row has changed since.
func (e *element) aim(more arguments) arguments {
	if more == nil {
		more = arguments{}
	}
	more["node"] = e.number
	more["version"] = e.frame.Version
	return more
}

// do runs a method on the element, and decodes its result into the pointer unless that is nil.
func (e *element) do(ctx context.Context, method string, more arguments, result any) error {
	return e.doAndRead(ctx, method, "", more, result)
}

// doAndRead is do for an input that is read back at once, by a method that takes the same arguments. That saves a round trip.
func (e *element) doAndRead(ctx context.Context, method, reader string, more arguments, result any) error {
	text, ahead, err := e.frame.callBoth(ctx, e.String(), method, reader, e.aim(more))
	e.readAhead = ahead
	if err == nil && result != nil && json.Unmarshal([]byte(text), result) != nil {
		return driver.ScriptFailed("an unreadable answer")
	}
	return err
}

// readEffect is do for the reader of doAndRead.
func (e *element) readEffect(ctx context.Context, reader string, more arguments, result any) error {
	ahead := e.readAhead
	e.readAhead = ""
	if json.Unmarshal([]byte(ahead), result) == nil {
		return nil
	}
	return e.do(ctx, reader, more, result)
}

// ask is do for a method that delivers nothing.
func (e *element) ask(ctx context.Context, method string, more arguments, result any) error {
	return driver.Undelivered(e.do(ctx, method, more, result))
}

func (e *element) handle() driver.Element {
	request, _ := json.Marshal(arguments{"node": e.number, "token": e.frame.Token})
	return driver.Element{Frame: e.frame.address(), JSON: string(request)}
}

// raisedDialog returns the dialog that a failed call opened. It is nil for one that was already in the way.
func raisedDialog(err error) *surface.Dialog {
	if err == nil || surface.AsError(err).Delivery != surface.Delivered {
		return nil
	}
	return surface.AsError(err).Dialog()
}
