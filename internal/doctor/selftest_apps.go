//go:build darwin || macstandin

package doctor

import (
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/action-tui/action/internal/sys/wait"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// typedSample is longer than one key event carries, and has a surrogate pair where the first would end.
const typedSample = "0123456789012345678🚀 é 0123456789"

const pollInterval = 100 * time.Millisecond

func failed(format string, args ...any) error {
	return surface.Errorf(surface.ActionFailed, format, args...)
}

func (t *selfTest) file() string { return filepath.Join(t.folder, filepath.Base(t.folder)+"-note.txt") }

func (t *selfTest) cleanUp() {
	for _, pid := range t.launched {
		_ = syscall.Kill(pid, syscall.SIGTERM)
	}
	_ = os.RemoveAll(t.folder)
}

// open starts an app in the background, and returns its new window. All but Finder get a process of their own.
func (t *selfTest) open(ctx context.Context, bundle string, paths ...string) (view *engine.View, err error) {
	before, err := t.mac.Desktop.List(ctx)
	if err != nil {
		return nil, err
	}
	args := append([]string{"-g", "-b", bundle}, paths...)
	ownProcess := bundle != "com.apple.finder"
	if ownProcess {
		// The person's saved windows are neither shown nor replaced. The flag -F would discard them.
		args = append(slices.Insert(args, 3, "-n"), "--args", "-ApplePersistenceIgnoreState", "YES")
	}
	if err := exec.CommandContext(ctx, t.mac.OpenProgram, args...).Run(); err != nil {
		return nil, failed("%s did not open: %v", bundle, err)
	}
	isOurs := func(s surface.Surface) bool {
		if slices.ContainsFunc(before, func(old surface.Surface) bool { return old.ID == s.ID || ownProcess && old.PID == s.PID }) ||
			len(paths) > 0 && !strings.Contains(s.Title, filepath.Base(t.folder)) {
			return false
		}
		view, err = t.Engine.Observe(ctx, s.ID, surface.ObserveOptions{})
		return err == nil && view.AX.Fields["bundle_id"] == bundle
	}
	appeared := wait.Until(ctx, pollInterval, func() bool {
		now, _ := t.mac.Desktop.List(ctx)
		return slices.ContainsFunc(now, isOurs)
	})
	if !appeared {
		return nil, failed("%s showed no new window that can be read", bundle)
	}
	if ownProcess && view.Surface.PID > 1 {
		t.launched = append(t.launched, view.Surface.PID)
	}
	return view, nil
}

// findNode reads a window again until one of its nodes fits. The node is nil if none does in time.
func (t *selfTest) findNode(ctx context.Context, view *engine.View, fits func(*surface.Node) bool) (_ *engine.View, found *surface.Node) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout/4)
	defer cancel()
	wait.Until(ctx, pollInterval, func() bool {
		if now, err := t.Engine.Observe(ctx, view.Surface.ID, surface.ObserveOptions{}); err == nil {
			view = now
		}
		for node := range view.Tree.All() {
			if fits(node) {
				found = node
			}
		}
		return found != nil
	})
	return view, found
}

// actInBackground acts, and fails if the focus has moved.
func (t *selfTest) actInBackground(ctx context.Context, view *engine.View, node *surface.Node, action surface.Action) error {
	before, err := t.mac.Desktop.FocusOwner(ctx)
	if err != nil {
		return err
	}
	if before == view.Surface.ID {
		return failed("%s took the focus as it opened", view.Surface.App)
	}
	if _, err := t.Engine.Act(ctx, engine.Request{Scope: engine.Scope{Surface: view.Surface.ID}, Pin: view.Pin(node), Action: action}); err != nil {
		return err
	}
	return t.stillFocused(ctx, before)
}

func (t *selfTest) stillFocused(ctx context.Context, before string) error {
	now, err := t.mac.Desktop.FocusOwner(ctx)
	if err == nil && now != before {
		return failed("the focus moved from %s to %s", before, now)
	}
	return err
}

func (t *selfTest) readFinder(ctx context.Context) (string, error) {
	view, err := t.open(ctx, "com.apple.finder", t.folder)
	if err != nil {
		return "", err
	}
	view, item := t.findNode(ctx, view, func(n *surface.Node) bool { return strings.Contains(n.Name+n.Value, filepath.Base(t.folder)+"-note") })
	// If the window cannot be closed, it does no harm.
	_, _ = t.Engine.Act(ctx, engine.Request{Scope: engine.Scope{Surface: view.Surface.ID}, Target: "button:Close window", Action: surface.Action{Verb: surface.Click}})
	if item == nil {
		return "", failed("Finder's %d elements lack the folder's one file", view.Len())
	}
	return fmt.Sprintf("Finder shows the folder's file as a %s, among %d elements", item.Role, view.Len()), nil
}

func (t *selfTest) pressCalculator(ctx context.Context) (string, error) {
	view, err := t.open(ctx, "com.apple.calculator")
	if err != nil {
		return "", err
	}
	t.calculator = view.Surface
	view, seven := t.findNode(ctx, view, func(n *surface.Node) bool { return n.Role == surface.RoleButton && n.Name == "7" })
	if seven == nil {
		return "", failed("Calculator's %d elements lack a button named 7", view.Len())
	}
	// Calculator may still show a 7 from an earlier sum, so only a new one counts.
	shown := map[string]bool{}
	for node := range view.Tree.All() {
		shown[string(node.Role)+node.Name+node.Value] = true
	}
	if err := t.actInBackground(ctx, view, seven, surface.Action{Verb: surface.Click}); err != nil {
		return "", err
	}
	_, result := t.findNode(ctx, view, func(n *surface.Node) bool {
		return strings.Contains(n.Name+n.Value, "7") && !shown[string(n.Role)+n.Name+n.Value]
	})
	if result == nil {
		return "", failed("Calculator accepted the click, and shows no new 7")
	}
	return "Calculator shows the 7 that was clicked, and the focus stayed", nil
}

func (t *selfTest) typeIntoTextEdit(ctx context.Context) (string, error) {
	view, err := t.open(ctx, "com.apple.TextEdit", t.file())
	if err != nil {
		return "", err
	}
	// Typing at the window tests key events. Typing at its field would use accessibility instead.
	if err := t.actInBackground(ctx, view, view.Tree, surface.Action{Verb: surface.Type, Text: typedSample}); err != nil {
		return "", err
	}
	var held string
	_, field := t.findNode(ctx, view, func(n *surface.Node) bool {
		if n.NativeRole == "AXTextArea" {
			held = n.Value
		}
		return strings.EqualFold(n.Value, typedSample)
	})
	if field == nil {
		return "", failed("TextEdit was sent %q, and holds %.60q", typedSample, held)
	}
	return fmt.Sprintf("TextEdit holds all %d characters, and the focus stayed", len([]rune(typedSample))), nil
}

func (t *selfTest) needCalculator() error {
	if t.calculator.ID == "" {
		return surface.Errorf(surface.SurfaceNotFound, "not tried, as Calculator did not open")
	}
	return nil
}

// filmCalculator takes two frames, which is all that a recording is made of.
func (t *selfTest) filmCalculator(ctx context.Context) (string, error) {
	if err := t.needCalculator(); err != nil {
		return "", err
	}
	first, next, err := t.Engine.Film(ctx, engine.CaptureRequest{Scope: engine.Scope{Surface: t.calculator.ID}})
	if err != nil {
		return "", err
	}
	if _, err := next(ctx); err != nil {
		return "", err
	}
	if isBlank(first.Image) {
		return "", failed("the picture of Calculator is of one colour")
	}
	windows, err := t.mac.Windows.OnScreen()
	state := "which nothing covered"
	for _, w := range windows {
		if w.PID == t.calculator.PID {
			break
		} else if w.Layer == 0 && w.Rect.Bounds().Overlaps(first.Rect.Bounds()) {
			state = "under another window"
		}
	}
	return fmt.Sprintf("two frames of Calculator, %s: %s", state, measurements(first)), err
}

func isBlank(picture image.Image) bool {
	r := picture.Bounds()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if picture.At(x, y) != picture.At(r.Min.X, r.Min.Y) {
				return false
			}
		}
	}
	return true
}

func (t *selfTest) outlineCalculator(ctx context.Context) (string, error) {
	const shownFor = 500 * time.Millisecond
	if err := t.needCalculator(); err != nil {
		return "", err
	}
	view, err := t.Engine.Observe(ctx, t.calculator.ID, surface.ObserveOptions{})
	if err != nil {
		return "", err
	}
	before, err := t.mac.Desktop.FocusOwner(ctx)
	if err != nil {
		return "", err
	}
	screen, err := t.Overlay.Test(ctx)
	if err != nil {
		return "", err
	}
	showing, hide := context.WithCancel(ctx)
	defer hide()
	go t.Overlay.Outline(showing, view, view.Tree)
	wait.Sleep(ctx, shownFor)
	return screen + "; the focus stayed", t.stillFocused(ctx, before)
}
