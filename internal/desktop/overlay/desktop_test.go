package overlay_test

import (
	"errors"
	"fmt"
	"image"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestAnOutlineTakesNoClickNoFocusAndNoPlaceInCaptures(t *testing.T) {
	r := newRig(t)
	capture := func(name string) string {
		r.cli.OK(nil, "capture", "-s", "Deploys", "-o", filepath.Join(r.Dir, name))
		return testrig.Contents(filepath.Join(r.Dir, name))
	}
	// The window is still fading from when it had the focus.
	var picture string
	testrig.Until(t, "a still window", func() bool { last := picture; picture = capture("before.png"); return picture == last })
	listed, target := r.cli.Run("surfaces").Stdout, r.frame.Inset(80)

	_, remove := r.outline(target)
	r.typist.Undisturbed()
	if now := r.cli.Run("surfaces").Stdout; now != listed {
		t.Errorf("the list became:\n%s", now)
	}
	testrig.Until(t, "the same capture as with no outline", func() bool { return capture("during.png") == picture })
	r.outlines(target.Inset(-4))

	onRing := image.Pt(target.Min.X-3, target.Min.Y+20)
	r.shows(violet, image.Rectangle{Min: onRing, Max: onRing.Add(image.Pt(1, 1))})
	r.Run("xdotool", "mousemove", strconv.Itoa(onRing.X), strconv.Itoa(onRing.Y), "click", "1")
	r.clicks(1)
	remove()
	r.outlines(image.Rectangle{})
}

func TestAnOutlineShowsOnlyWhereItsWindowDoes(t *testing.T) {
	r := newRig(t)
	target := r.frame.Inset(80)
	child, _ := r.outline(target)
	r.Run("xdotool", "windowmove", "--relative", r.window, "200", "0")
	var ring image.Rectangle
	testrig.Until(t, "the outline moving with the window", func() bool {
		ring = r.extent(violet, everywhere)
		return ring.Min.X > target.Min.X+100 && ring.Size() == target.Inset(-4).Size()
	})

	cover := r.Window("elsewhere")
	r.Run("xdotool", "windowsize", cover, "600", "600", "windowmove", cover, strconv.Itoa(ring.Min.X+100), "100", "windowraise", cover)
	r.outlines(image.Rect(ring.Min.X, ring.Min.Y, ring.Min.X+100, ring.Max.Y))
	// A sliver of the ring would still fit, but none of the target shows.
	r.Run("xdotool", "windowmove", cover, strconv.Itoa(ring.Min.X+3), "100")
	r.outlines(image.Rectangle{})
	r.Run("xdotool", "windowminimize", cover)
	r.outlines(ring)
	r.Run("xdotool", "windowminimize", r.window)
	r.outlines(image.Rectangle{})
	r.Run("xdotool", "windowactivate", r.window)
	r.outlines(ring)
	_ = child.Process.Kill()
	r.outlines(image.Rectangle{})
}

func TestAWarningCanBeCancelledAndOtherwiseRunsOut(t *testing.T) {
	r := newRig(t)
	r.configure(`countdown = "30s"`)
	focus := []string{"focus", "-s", "Deploys", "--allow", "focus"}
	warned := func() *testrig.Process {
		command := r.start(focus...)
		r.shows(amber, topMiddle)
		r.shows(amber, r.frame)
		return command
	}

	command := warned()
	r.typist.Undisturbed()
	command.Signal(syscall.SIGINT)
	r.ends(command, "POLICY_DENIED", "not_delivered")
	r.isClear()

	warned().Signal(syscall.SIGKILL)
	r.isClear()
	r.typist.Undisturbed()

	command, attention := warned(), r.Attention()
	r.Run("xdotool", "keydown", "Escape")
	r.ends(command, "POLICY_DENIED", "not_delivered")
	r.Run("xdotool", "keyup", "Escape")
	if r.isClear(); r.Attention() != attention {
		t.Fatal("a cancelled action moved the focus")
	}

	// The timeout cuts the countdown short, and leaves time to deliver.
	exit := r.cli.Run(append(focus, "--timeout", "3s")...)
	if exit.Code != 0 || !strings.HasPrefix(exit.Stderr, "warning: taking the focus") || r.Run("xdotool", "getactivewindow") != r.window {
		t.Errorf("%+v", exit)
	}
}

func TestThePreviewShowsACoveredTargetButNoPassword(t *testing.T) {
	r := newRig(t)
	cover := r.Window("elsewhere")
	r.Run("xdotool", "windowsize", cover, "700", "700", "windowmove", cover, "0", "100")
	testrig.Until(t, "the app covered", func() bool { return r.extent(button, everywhere).Empty() })
	attention := r.Attention()

	command := r.start("click", "Ship", "-s", "Deploys", "--preview", "--timeout", "20s")
	r.shows(button, topRight)
	r.shows(verified, topRight)
	r.ends(command, `"ok":true`)
	r.clicks(1)
	r.isClear()

	r.configure("preview = true")
	command = r.start("fill", "textbox:", "secret", "-s", "Deploys", "--timeout", "20s")
	r.shows(verified, topRight)
	if card := r.extent(slate, topRight); card.Dy() > 60 {
		t.Errorf("the card of a password field has a picture: %v", card)
	}
	if r.ends(command, `"ok":true`); r.Attention() != attention {
		t.Error("the preview moved the focus")
	}
}

func TestTheCockpitOutlinesAndPicturesItsSelection(t *testing.T) {
	r := newRig(t)
	terminal := r.Spawn("xterm", "-T", "cockpit", "-geometry", "130x40+700+320", "-e",
		"env", "TERM=xterm-256color", "COLORTERM=truecolor", testrig.Binary(t), "-s", "Deploys")
	// It opens on the field at the bottom, and g goes to the button.
	r.shows(violet, r.frame)
	r.Run("xdotool", "windowactivate", "--sync", r.Window("cockpit"), "key", "g")
	r.shows(violet, image.Rect(r.frame.Min.X, r.frame.Min.Y, r.frame.Max.X, r.frame.Min.Y+10))
	r.shows(button, image.Rect(700, 320, 1600, 900))
	terminal.End()
	r.outlines(image.Rectangle{})

	var report struct{ Findings []surface.Finding }
	r.cli.OK(&report, "doctor")
	if !slices.ContainsFunc(report.Findings, func(f surface.Finding) bool { return f.Name == "overlay" && f.Health == surface.Healthy }) {
		t.Errorf("%+v", report)
	}
}

func TestWithNoDisplayTheWarningGoesToStderr(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	pane, _ := server.Sink("true")
	for _, display := range []string{"", filepath.Join(testrig.Dir(t), "none") + ":0"} {
		cli := testrig.CLI{T: t, Env: append(slices.Clone(server.Env), "DISPLAY="+display)}
		exit := cli.Run("focus", "-s", "tmux:"+pane, "--allow", "focus", "--timeout", "20s", "--preview")
		if want := fmt.Sprintf("warning: taking the focus, for focus on tmux:%s\n", pane); exit.Stderr != want || exit.Code != 0 {
			t.Errorf("DISPLAY=%s: %+v", display, exit)
		}
	}
}

func TestAFaultyChildIsAnErrorAndNoHang(t *testing.T) {
	t.Parallel()
	for script, seen := range map[string]bool{"exit 2": false, "exec sleep 60": false, "echo nonsense": false, "echo {}; read -r line": true} {
		client := overlay.NewClient(func() (*exec.Cmd, error) { return exec.Command("sh", "-c", script), nil })
		limit := time.Now().Add(map[bool]time.Duration{false: 200 * time.Millisecond, true: testrig.Timeout}[seen])
		if err := client.Warn(t.Context(), overlay.Warning{Countdown: time.Minute}, limit); err == nil || errors.Is(err, overlay.ErrCutShort) != seen {
			t.Errorf("%s: %v", script, err)
		}
		client.Close()
	}
}
