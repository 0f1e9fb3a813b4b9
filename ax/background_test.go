package ax_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// isOverOnReturn wants the lines in the log at the moment when the action returns.
func (h *inputTestRig) isOverOnReturn(request engine.Request, lines ...string) {
	h.t.Helper()
	if _, err := h.try(h.t.Context(), request); err != nil {
		h.t.Fatal(err)
	}
	atReturn := testrig.Contents(h.log)
	h.logged(lines...)
	if atReturn != h.expected {
		h.t.Fatalf("%s %s returned when the log held only %q", request.Action.Verb, request.Target, atReturn)
	}
}

func TestAButtonHasClickedWhenTheActionReturns(t *testing.T) {
	t.Parallel()
	for _, fixture := range []string{"gtk4_late", "qt_popups"} {
		t.Run(fixture, func(t *testing.T) {
			h := newInputTestRig(t)
			h.fixture(fixture)
			h.watch()
			h.verifies(do(surface.Fill, "textbox:Message", "first"))
			h.isOverOnReturn(do(surface.Click, "button:Send"), "sent first")
			h.isOverOnReturn(do(surface.Click, "button:Send"), "sent first")
			if fixture == "gtk4_late" {
				h.isOverOnReturn(withFocus(submit("textbox:Message", "!")), "sent first!")
			}
			h.leftNoTrace()
		})
	}
}

func TestSimultaneousCommandsEachClickOnce(t *testing.T) {
	const callers = 4
	h := newInputTestRig(t)
	h.fixture("gtk4_late")
	var running sync.WaitGroup
	for range callers {
		click := h.Command(testrig.Binary(t), "click", "button:Send", "-s", h.scope.Surface, "--timeout", "20s")
		running.Go(func() {
			if output, err := click.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	running.Wait()
	h.logged(slices.Repeat([]string{"sent "}, callers)...)
}

func TestEachBackendSimultaneousChecksToggleOnce(t *testing.T) {
	onEachBackend(t, 3, func(t *testing.T, r *rig) {
		var running sync.WaitGroup
		for range 4 {
			running.Go(func() {
				if _, err := r.try(t.Context(), do(surface.Check, "Notify")); err != nil {
					t.Error(err)
				}
			})
		}
		running.Wait()
		r.delivers(do(surface.Click, "Delete"), "Notify=True", "click Delete")
	})
}

func TestADialogDoesNotKeepTheFocus(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("qt_popups")
	h.watch()
	main := h.scope.Surface
	for _, opens := range []engine.Request{
		do(surface.Click, "button:Rename"), do(surface.Click, "menuitem:Rename"), keys("", "ctrl+r"), clickAt("button:Rename", 8, 8),
	} {
		h.scope.Surface = main
		h.delivers(opens)
		h.aim(titled("New name"))
		h.leftNoTrace()
		h.delivers(do(surface.Click, "Cancel"), "renamed=False")
		h.leftNoTrace()
	}
}

// keysReachThePerson types as the person would.
func (h *inputTestRig) keysReachThePerson() {
	h.t.Helper()
	const l, s, enter = 46, 39, 36
	before := strings.Count(h.user.Typed(), "ls")
	h.tap(l, s, enter)
	testrig.Until(h.t, "the person's keys", func() bool { return strings.Count(h.user.Typed(), "ls") > before })
	h.logged()
}

func TestAnOpenGTK4MenuLeavesThePersonTheirKeys(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("gtk4_late")
	h.watch()
	for _, opens := range []engine.Request{withFocus(do(surface.Click, "button:More")), clickAt("button:More", 8, 8)} {
		h.verifies(opens)
		h.keysReachThePerson()
		h.by(hid, withFocus(keys("", "Enter")), "archive")
	}
}

func (h *inputTestRig) closesItsMenu(request engine.Request, lines ...string) {
	h.t.Helper()
	_, err := h.try(h.t.Context(), request)
	if surface.CodeOf(err) != surface.PolicyDenied || surface.AsError(err).Delivery != surface.Delivered {
		h.t.Fatalf("got %#v", err)
	}
	h.logged(lines...)
	h.keysReachThePerson()
}

func TestAMenuThatOpensInTheBackgroundIsClosed(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("qt_popups")
	h.watch()
	h.closesItsMenu(do(surface.Click, "button:More"), "menu closed")

	// The field offers completions in a list that grabs the keyboard too.
	h.by(hid, withFocus(keys("textbox:Message", "a")))
	h.keysReachThePerson()
	h.by(native, keys("textbox:Message", "p"))
	h.keysReachThePerson()

	h.verifies(clickAt("button:More", 8, 8))
	h.delivers(withFocus(keys("", "Down", "Enter")), "archive", "menu closed")
}

func TestAMenuThatHoldsTheKeyboardHasTheFocusToo(t *testing.T) {
	h := newInputTestRig(t)
	h.fixture("gtk3_lists")
	h.watch()
	h.closesItsMenu(do(surface.Click, "button:Extras"))
	h.needs(surface.RiskFocus, do(surface.Click, "button:More"))
	h.verifies(withFocus(do(surface.Click, "button:More")))
	if active := h.Run("xdotool", "getactivewindow"); active != h.Window("Fixture") {
		t.Fatalf("the menu is open while %s has the focus", active)
	}
}
