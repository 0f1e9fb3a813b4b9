package ax_test

import (
	"context"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// holdsBack waits for an action to give up on a check, having sent nothing.
func (h *inputTestRig) holdsBack(check string, request engine.Request) {
	h.t.Helper()
	testrig.Until(h.t, "a refusal for "+check, func() bool {
		ctx, cancel := context.WithTimeout(h.t.Context(), 5*briefly)
		defer cancel()
		_, err := h.try(ctx, request)
		if err == nil || surface.AsError(err).Delivery != surface.NotDelivered {
			h.t.Fatalf("got %#v", err)
		}
		return surface.AsError(err).Details["check"] == check
	})
	h.logged()
}

func TestRealInputHoldsBack(t *testing.T) {
	h := newInputTestRig(t).pad()
	click := clickAt("Pad", 10, 20)

	other := must(h.driver.Open(t.Context(), input.Window{}))
	if !must(other.TryLock()) {
		t.Fatal("the lock was taken")
	}
	h.holdsBack("lock", click)
	other.Close()

	const shift = 50
	h.fake(xproto.KeyPress, shift)
	h.holdsBack("held", click)
	h.holdsBack("held", withFocus(keys("", "alt+f")))
	h.fake(xproto.KeyRelease, shift)
	h.leftNoTrace()

	// An ordinary window in the way is passed by raising the target.
	cover := h.cover(h.node("Pad").Rect)
	h.Run("xdotool", "windowactivate", "--sync", h.Window("elsewhere"))
	h.by(hid, click, "down 10,20", "up 10,20")

	// The window manager does not stack this kind.
	h.Run("xdotool", "windowunmap", "--sync", cover)
	testrig.Until(t, "the cover's release", func() bool {
		return strings.Contains(h.Run("xprop", "-id", cover, "WM_STATE"), "not found") || strings.Contains(h.Run("xprop", "-id", cover, "WM_STATE"), "Withdrawn")
	})
	h.Run("xdotool", "set_window", "--overrideredirect", "1", cover, "windowmap", "--sync", cover, "windowraise", cover)
	h.holdsBack("covered", clickAt("Pad", 40, 60))
	h.leftNoTrace()
}

func TestTypingStopsWhenThePersonGoesElsewhere(t *testing.T) {
	h := newInputTestRig(t).xterm()
	failed := make(chan error)
	go func() {
		_, err := h.try(t.Context(), withFocus(do(surface.Type, "", strings.Repeat("x", 1<<20))))
		failed <- err
	}()
	testrig.Until(t, "the first keys", func() bool { return testrig.Contents(h.log) != "" })
	h.Run("xdotool", "windowactivate", h.Window("elsewhere"))
	failure := surface.AsError(<-failed)
	if failure == nil || failure.Details["check"] != "focus" || failure.Delivery != surface.Delivered {
		t.Fatalf("got %#v", failure)
	}
	h.expected = strings.Repeat("x", failure.Details["sent"].(int))
	h.logged()
	h.leftNoTrace()
	if typed := h.user.Typed(); strings.Contains(typed, "x") {
		t.Fatalf("the person's window got %.40q", typed)
	}
}

// interruptDrag ends a drag with the signal, and wants the button released where it was pressed.
func (h *inputTestRig) interruptDrag(signal syscall.Signal, timeout string) {
	h.t.Helper()
	command := h.Start(h.Command(testrig.Binary(h.t), "drag", "Pad", "--at", "7,7", "--to", "200,80", "-s", h.scope.Surface, "--allow", "pointer", "--timeout", timeout))
	h.logged("down 7,7")
	// The app stops itself after a press at this point, so the drag cannot end by itself.
	command.Signal(signal)
	testrig.Until(h.t, "the command to end", command.Exited)
	h.app.Signal(syscall.SIGCONT)
	h.logged("up 7,7")
}

func TestTheCommandLetsGoWhenItIsInterrupted(t *testing.T) {
	h := newInputTestRig(t).pad()
	// Signal 0 is none, which leaves it to the timeout.
	for signal, timeout := range map[syscall.Signal]string{syscall.SIGINT: "20s", syscall.SIGHUP: "20s", 0: "4s"} {
		h.interruptDrag(signal, timeout)
		h.leftNoTrace()
	}
}

func TestAKilledDragLetsGoWhereItBegan(t *testing.T) {
	h := newInputTestRig(t).pad()
	h.interruptDrag(syscall.SIGKILL, "20s")
	h.leftNothingDown()
}

func TestKilledTypingLeavesTheKeyboardAsItWas(t *testing.T) {
	h := newInputTestRig(t).xterm()
	const capsLock = 66
	h.tap(capsLock)
	command := h.Start(h.Command(testrig.Binary(t), "type", strings.Repeat("A日", 20_000), "-s", h.scope.Surface, "--allow", "focus", "--timeout", "60s"))
	testrig.Until(t, "a borrowed key", func() bool { return strings.Contains(testrig.Contents(h.log), "日") })
	command.Signal(syscall.SIGKILL)
	next := must(h.driver.Open(t.Context(), input.Window{}))
	defer next.Close()
	testrig.Until(t, "the lock", func() bool { return must(next.TryLock()) })
	h.tap(capsLock)
	h.leftNothingDown()
}

func TestUnderWaylandOnlyPostedKeysWork(t *testing.T) {
	h := newInputTestRig(t).pad()
	cli := testrig.CLI{T: t, Env: append([]string{"WAYLAND_DISPLAY=wayland-0"}, h.Env...)}
	scope := []string{"-s", h.scope.Surface, "--allow", "focus,pointer", "--timeout", "20s"}
	for _, command := range [][]string{{"click", "Pad", "--double"}, {"press", "alt+f"}, {"press", "y", "--into", "Second"}} {
		if failure := cli.Refused(surface.PlatformNotSupported, append(command, scope...)...); !strings.Contains(failure.Message, "Wayland") {
			t.Fatalf("%s gave %v", command, failure)
		}
	}
	cli.OK(nil, append([]string{"press", "ctrl+s"}, scope...)...)
	h.logged("key <Primary>s")
	h.leftNoTrace()
}
