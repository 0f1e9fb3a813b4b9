package tmux_test

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

var (
	xterm = []string{"xterm", "-T", "host", "-geometry", "120x40+50+60", "-e"}
	xfce  = []string{"xfce4-terminal", "--disable-server", "-T", "host"}
	kitty = []string{"kitty", "-o", "update_check_interval=0", "-T", "host"}
)

func with(terminal []string, more ...string) []string {
	return append(terminal[:len(terminal):len(terminal)], more...)
}

func TestCaptureIsThePaneInEachTerminal(t *testing.T) {
	for _, c := range []struct {
		name, host string
		terminal   []string
		// exact is set where the rectangle is right before any picture is taken.
		exact bool
	}{
		{"xterm", "xterm", xterm, true},
		{"xterm with a scrollbar", "xterm", with(xterm[:5], "-sb", "-leftbar", "-e"), true},
		{"xterm with a border and a scrollbar on the right", "xterm", with(xterm[:5], "-sb", "-rightbar", "-b", "9", "-e"), true},
		{"xfce4-terminal", "xfce4-terminal", with(xfce, "-x"), true},
		{"xfce4-terminal without accessibility", "xfce4-terminal", with(append([]string{"env", "NO_AT_BRIDGE=1"}, xfce...), "-x"), true},
		{"xfce4-terminal at scale 2", "xfce4-terminal", with(append([]string{"env", "GDK_SCALE=2"}, xfce...), "--geometry=50x17", "-x"), false},
		{"kitty", "kitty", kitty, true},
		{"kitty with uneven padding", "kitty", with(kitty, "-o", "window_padding_width=3 5 20 14"), false},
		{"alacritty", "Alacritty", []string{"alacritty", "-t", "host", "-e"}, true},
		{"alacritty with padding", "Alacritty", []string{"alacritty", "-t", "host", "-o", "window.padding.x=13", "-o", "window.padding.y=4", "-e"}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := newStudio(t, testrig.StartTmux(t))
			s.attach(s.Tmux, c.terminal...)
			window := s.desktop.Window("host")
			typist := s.desktop.UserIsTyping()
			s.desktop.Run("xdotool", "windowmove", "--sync", window, "51", "60")
			s.isExact()

			s.Run("set", "-g", "status", "2", ";", "set", "-g", "status-position", "top")
			size := func() string { return s.Run("list-clients", "-F", "#{client_width}x#{client_height}") }
			before := size()
			s.desktop.Run("xdotool", "windowsize", "--sync", window, "903", "617")
			testrig.Until(t, "the new size in tmux", func() bool { return size() != before })
			open := s.isExact()
			if native := s.native(); !native.Available || (c.exact || native.Measured) && native.Rect != open.Rect {
				t.Errorf("the snapshot says %+v, and the screen %+v", native, open.Rect)
			}
			if got := hostOf(s.cli, s.pane); got != c.host {
				t.Errorf("the host is %q", got)
			}
			typist.Undisturbed()

			s.desktop.Run("xdotool", "windowmove", s.desktop.Window("elsewhere"), "0", "0", "windowsize", s.desktop.Window("elsewhere"), "1100", "800")
			testrig.Until(t, "the pane covered", func() bool { return s.onScreen().Empty() })
			covered, failure := s.tryCapture()
			if failure != nil || covered.Rect != open.Rect || !bytes.Equal(covered.image.Pix, open.image.Pix) {
				t.Errorf("covered, it is %+v by %s (%v), with other pixels than %+v", covered.Rect, covered.Basis, failure, open.Rect)
			}
			if !s.onScreen().Empty() {
				t.Error("the window was raised")
			}
			typist.Undisturbed()
		})
	}
}

func TestCaptureFollowsTheLayout(t *testing.T) {
	testrig.EachTmux(t, func(t *testing.T, server *testrig.Tmux) {
		s := newStudio(t, server)
		s.isNotShown("no terminal is attached")
		s.attach(server, xterm...)
		for _, layout := range []string{
			"set -g status off", "set -g status 3 ; set -g status-position top ; set -g pane-border-status top",
			"resize-window -x 90 -y 25", "resize-window -x 160 -y 60 ; select-pane -t %0",
			"resize-window -x 150 -y 50 ; select-pane -t PANE", "resize-window -x 120 -y 37 ; resize-pane -Z -t PANE",
		} {
			s.Run(strings.Fields(strings.ReplaceAll(layout, "PANE", s.pane))...)
			t.Log(layout)
			s.isExact()
		}
		s.Run("resize-pane", "-Z", "-t", s.pane, ";", "resize-pane", "-Z", "-t", "%0")
		s.isNotShown("zoomed")
		s.Run("resize-pane", "-Z", "-t", "%0", ";", "resize-window", "-x", "400", "-y", "30")
		s.isNotShown("outside the part of its window")
		s.Run("resize-window", "-x", "100", ";", "new-window", "cat")
		s.isNotShown("shows another window")
		s.Run("last-window")
		s.desktop.Run("xdotool", "windowminimize", "--sync", s.desktop.Window("host"))
		s.isNotShown("minimized")
	})
}

func TestCaptureOfATarget(t *testing.T) {
	t.Parallel()
	s := newStudio(t, testrig.StartTmux(t))
	s.Run("set", "-p", "-u", "-t", s.pane, "window-style")
	s.pane = s.Showing("日本語 \x1b[48;5;201mhttps://example.com/x\x1b[m and more", "split-window", "-t", s.pane)
	s.attach(s.Tmux, xterm...)
	exact := s.isExact("url:")
	padded, failure := s.tryCapture("url:", "--padding", "10", "--aspect", "2:1")
	if failure != nil {
		t.Fatal(failure)
	}
	size := padded.image.Rect.Size()
	if size != image.Pt(exact.Rect.W+20, (exact.Rect.W+20)/2) || magentaIn(padded.image).Add(padded.Rect.Bounds().Min) != exact.Rect.Bounds() {
		t.Errorf("%v framed is %v, holding it at %v", exact.Rect, padded.Rect, magentaIn(padded.image))
	}
	s.Run("copy-mode", "-t", s.pane)
	if _, failure := s.tryCapture("url:"); failure == nil || failure.Code != surface.NotActionable {
		t.Errorf("scrolled back: %v", failure)
	}
}

func TestCaptureThroughNestedTmux(t *testing.T) {
	for name, start := range map[string]string{"from a shell": "TMUX= %; read", "with no trace of $TMUX": "exec env -u TMUX %"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, outer := newStudio(t, testrig.StartTmux(t)), testrig.StartTmux(t)
			outer.Run("set", "-g", "status-position", "top")
			outer.Pane(strings.Replace(start, "%", "tmux -2 -S "+s.Socket+" attach", 1), "split-window", "-h")
			testrig.UntilEqual(t, "tmux", func() string { return hostOf(s.cli, s.pane) })
			s.attach(outer, xterm...)
			s.isExact()
			outer.Run("new-window", "cat")
			s.isNotShown("shows another window")
		})
	}
}

func TestCaptureTellsWindowsAndTabsApart(t *testing.T) {
	t.Parallel()
	s := newStudio(t, testrig.StartTmux(t))
	attach := "tmux -2 -S " + s.Socket + " attach"
	s.desktop.Spawn("xfce4-terminal", "--disable-server",
		"-T", "decoy", "--geometry=60x15+800+500", "-e", "cat", "--window", "--geometry=60x15+20+20", "-T", "other", "-e", "cat", "--tab", "-T", "host", "-e", attach)
	window := s.desktop.Window("host")
	s.desktop.Window("decoy")
	s.isExact()
	s.desktop.Run("xdotool", "windowactivate", "--sync", window, "key", "alt+1")
	s.isNotShown("shows another tab")
}

func TestCaptureInASplitOfKittysOwn(t *testing.T) {
	t.Parallel()
	s := newStudio(t, testrig.StartTmux(t))
	session := filepath.Join(s.Dir, "session")
	script := "layout horizontal\nlaunch sh -c 'ls -R /usr/share/X11 | tr -d \"[:space:]\"; cat'\nlaunch tmux -2 -S " + s.Socket + " attach\n"
	if err := os.WriteFile(session, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	s.desktop.Spawn(kitty[0], with(kitty[1:], "--session", session)...)
	s.isExact()
	s.Run("set", "-g", "status", "off")
	if _, failure := s.tryCapture(); failure == nil || failure.Code != surface.ActionNotSupported {
		t.Errorf("with nothing to measure by: %v", failure)
	}
}

func TestCapturePrefersTheClientThatShowsMost(t *testing.T) {
	t.Parallel()
	s := newStudio(t, testrig.StartTmux(t))
	s.Run("set", "-g", "window-size", "largest")
	s.attach(s.Tmux, xterm...)
	s.attach(s.Tmux, "xterm", "-geometry", "80x30+1000+500", "-e")
	testrig.UntilEqual(t, s.Format(s.pane, "#{pane_width} #{pane_height}"), func() string {
		got, _ := s.tryCapture()
		return strconv.Itoa(got.Rect.W/6) + " " + strconv.Itoa(got.Rect.H/13)
	})
}
