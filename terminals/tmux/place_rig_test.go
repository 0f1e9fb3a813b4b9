package tmux_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

var magenta = color.RGBA{R: 0xff, B: 0xff, A: 0xff}

var quietXGB = sync.OnceFunc(func() { xgb.Logger.SetOutput(io.Discard) })

// studio is a desktop and a tmux server with three panes, of which the one at the bottom right is magenta.
type studio struct {
	*testrig.Tmux
	t       *testing.T
	desktop *testrig.Desktop
	cli     testrig.CLI
	x       *xgb.Conn
	pane    string
}

func newStudio(t *testing.T, server *testrig.Tmux) *studio {
	s := &studio{Tmux: server, t: t, desktop: testrig.StartDesktop(t, "LIBGL_ALWAYS_SOFTWARE=1")}
	s.cli = testrig.CLI{T: t, Env: slices.Concat(server.Env, s.desktop.Env, server.Env[:1], []string{"ACTION_TMUX_SOCKET=" + server.Socket})}
	quietXGB()
	var err error
	if s.x, err = xgb.NewConnDisplay(s.desktop.Run("printenv", "DISPLAY")); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.x.Close)
	s.pane = s.Showing("see https://example.com/x", "split-window", "-v", "-t", s.Pane("cat", "split-window", "-h"))
	s.Run("set", "-p", "-t", s.pane, "window-style", "bg=colour201")
	return s
}

// attach shows a server in a terminal. The words end with whatever comes before a command.
func (s *studio) attach(server *testrig.Tmux, terminal ...string) *testrig.Process {
	s.t.Helper()
	before := server.Run("list-clients", "-F", "#{client_pid}")
	process := s.desktop.Spawn(terminal[0], append(terminal[1:], server.Program, "-2", "-u", "-S", server.Socket, "attach")...)
	testrig.Until(s.t, "the client", func() bool { return len(server.Run("list-clients", "-F", "#{client_pid}")) > len(before) })
	return process
}

// onScreen returns the box around what is magenta on the screen, read from the X server alone.
func (s *studio) onScreen() image.Rectangle {
	root := xproto.Setup(s.x).DefaultScreen(s.x)
	reply, err := xproto.GetImage(s.x, xproto.ImageFormatZPixmap, xproto.Drawable(root.Root), 0, 0, root.WidthInPixels, root.HeightInPixels, ^uint32(0)).Reply()
	if err != nil {
		s.t.Fatal(err)
	}
	// Magenta is the same in BGR order.
	width := int(root.WidthInPixels)
	return magentaIn(&image.RGBA{Pix: reply.Data, Stride: 4 * width, Rect: image.Rect(0, 0, width, int(root.HeightInPixels))})
}

func magentaIn(picture *image.RGBA) (box image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if c := picture.RGBAAt(x, y); c.R == magenta.R && c.G == magenta.G && c.B == magenta.B {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

type shot struct {
	Path     string
	Rect     surface.Rect
	Measured bool
	Basis    string
	image    *image.RGBA
}

func (s *studio) tryCapture(args ...string) (got shot, failure *surface.Error) {
	s.t.Helper()
	file := filepath.Join(s.Dir, "shot.png")
	if failure = s.cli.JSON(&got, append([]string{"capture", "-s", "tmux:" + s.pane, "-o", file}, args...)...); failure != nil {
		return got, failure
	}
	data, _ := os.ReadFile(file)
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		s.t.Fatal(err)
	}
	got.image = decoded.(*image.RGBA)
	return got, nil
}

// isExact waits until a capture is measured, all magenta to its edges, and just what is magenta on the screen.
func (s *studio) isExact(args ...string) (got shot) {
	s.t.Helper()
	testrig.UntilEqual(s.t, "exact", func() string {
		var failure *surface.Error
		if got, failure = s.tryCapture(args...); failure != nil {
			return failure.Error()
		}
		if want := s.onScreen(); got.Rect.Bounds() != want || magentaIn(got.image) != want.Sub(want.Min) || got.image.Rect.Size() != want.Size() || !got.Measured {
			return fmt.Sprintf("%v holding %v, by %s; the screen has %v", got.Rect.Bounds(), magentaIn(got.image), got.Basis, want)
		}
		return "exact"
	})
	return got
}

type nativeSection struct {
	Available, Measured bool
	Reason              string
	Rect                surface.Rect
}

func (s *studio) native() nativeSection {
	s.t.Helper()
	var snapshot struct{ Native nativeSection }
	s.cli.OK(&snapshot, "snapshot", "-s", "tmux:"+s.pane)
	return snapshot.Native
}

// isNotShown waits until capture refuses for the reason, which a snapshot must then give too.
func (s *studio) isNotShown(reason string) {
	s.t.Helper()
	testrig.UntilEqual(s.t, reason, func() string {
		_, failure := s.tryCapture()
		if failure != nil && failure.Code == surface.NotActionable && failure.Details["check"] == "visible" && strings.Contains(failure.Message, reason) {
			if native := s.native(); !native.Available && native.Reason == failure.Message {
				return reason
			}
		}
		return fmt.Sprint(failure, s.native())
	})
}
