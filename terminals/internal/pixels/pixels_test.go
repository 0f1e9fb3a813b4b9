package pixels

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/host"
)

type windowList []surface.NativeWindow

func (w windowList) WindowsOf(context.Context, []int) ([]surface.NativeWindow, error) { return w, nil }

func rect(x, y, w, h int) surface.Rect { return surface.Rect{X: x, Y: y, W: w, H: h} }

func textArea(r surface.Rect, text string) *surface.Node {
	return &surface.Node{Role: surface.RoleTextbox, NativeRole: "AXTextArea", Rect: &r, Value: text}
}

// screenWith has one window, number 1 of process 7, with these nodes in its tree.
func screenWith(window surface.Rect, nodes ...*surface.Node) Screen {
	desktop := fake.NewDesktop()
	desktop.Window("1", nodes...)
	return Screen{Windows: windowList{{ID: 1, PID: 7, Rect: window}}, Desktop: desktop, DesktopTimeout: time.Minute}
}

func terminalOf(kind host.Kind, cell image.Point) Terminal {
	return Terminal{Host: host.Host{Kind: kind, Lineage: []int{7}}, Cols: 80, Rows: 24, Cell: cell}
}

// The windows are synthetic, built from each host's default padding and a title bar of 28 points.
func TestMacHosts(t *testing.T) {
	scrollback := &surface.Node{
		NativeRole: "AXScrollArea", Rect: &surface.Rect{X: 100, Y: 78, W: 585, H: 412},
		Children: []*surface.Node{textArea(rect(100, -5000, 570, 5490), "")},
	}
	for _, c := range []struct {
		name   string
		kind   host.Kind
		cell   image.Point
		window surface.Rect
		view   *surface.Node
		want   surface.Rect
	}{
		{"iTerm2 on Retina", host.ITerm, image.Pt(14, 34), rect(100, 50, 570, 440), textArea(rect(100, 78, 570, 412), ""), rect(385, 284, 280, 187)},
		{"iTerm2 at scale 1", host.ITerm, image.Pt(7, 17), rect(100, 50, 570, 440), textArea(rect(100, 78, 570, 412), ""), rect(385, 284, 280, 187)},
		{"iTerm2 with scrollback and a scrollbar", host.ITerm, image.Pt(14, 34), rect(100, 50, 585, 440), scrollback, rect(385, 284, 280, 187)},
		{"iTerm2 without accessibility", host.ITerm, image.Pt(14, 34), rect(100, 50, 570, 440), nil, rect(385, 284, 280, 187)},
		{"Terminal with no pixel size", host.Apple, image.Point{}, rect(100, 50, 570, 374), textArea(rect(100, 78, 570, 346), ""), rect(385, 251, 280, 154)},
		{"Terminal without accessibility", host.Apple, image.Pt(7, 14), rect(100, 50, 570, 374), nil, rect(385, 251, 280, 154)},
		{"Ghostty with cells of 7.5 points", host.Ghostty, image.Pt(15, 32), rect(100, 50, 607, 420), textArea(rect(100, 78, 607, 392), ""), rect(402, 272, 300, 176)},
		{"Ghostty left of the main display", host.Ghostty, image.Pt(8, 17), rect(-1900, -200, 644, 440), textArea(rect(-1900, -172, 644, 412), ""), rect(-1578, 34, 320, 187)},
		{"Warp, whose view is its whole window", host.Warp, image.Pt(16, 32), rect(100, 50, 672, 428), textArea(rect(100, 50, 672, 428), ""), rect(436, 278, 320, 176)},
	} {
		t.Run(c.name, func(t *testing.T) {
			screen := screenWith(c.window)
			if c.view != nil {
				screen = screenWith(c.window, c.view)
			}
			got, err := screen.Place(t.Context(), terminalOf(c.kind, c.cell), image.Rect(40, 12, 80, 23))
			if err != nil || got.Rect != c.want || got.Measured {
				t.Errorf("got %+v, measured %v, %v; want an estimate of %+v", got.Rect, got.Measured, err, c.want)
			}
		})
	}
}

func TestTextChoosesAmongViews(t *testing.T) {
	screen := screenWith(rect(0, 0, 1140, 440), textArea(rect(0, 28, 570, 412), "$ make"), textArea(rect(570, 28, 570, 412), "$ top"))
	terminal, corner := terminalOf(host.ITerm, image.Pt(14, 34)), image.Rect(0, 0, 1, 1)
	terminal.Lines = []string{"$ top"}
	if got, err := screen.Place(t.Context(), terminal, corner); err != nil || got.Rect != rect(575, 30, 7, 17) {
		t.Errorf("got %+v, %v", got.Rect, err)
	}
	terminal.Lines = []string{"$"}
	if _, err := screen.Place(t.Context(), terminal, corner); surface.CodeOf(err) != surface.AmbiguousTarget {
		t.Errorf("with the same text in both: %v", err)
	}
	terminal.Lines = []string{"$ vim"}
	if _, err := screen.Place(t.Context(), terminal, corner); surface.CodeOf(err) != surface.NotActionable {
		t.Errorf("with the text in neither: %v", err)
	}
}

func TestTheBarMeasuresAnyPadding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(low, high int, name string) int { return rapid.IntRange(low, high).Draw(t, name) }
		scale, cell := between(1, 2, "scale"), image.Pt(between(5, 9, "width"), between(10, 18, "height"))
		inset, beyond := image.Pt(between(0, 20, "left"), between(0, 40, "top")), image.Pt(between(0, 20, "right"), between(0, 20, "bottom"))
		window := rect(-300, 40, inset.X+80*cell.X+beyond.X, inset.Y+24*cell.Y+beyond.Y)
		terminal := terminalOf(rapid.SampledFrom([]host.Kind{host.ITerm, host.Apple, host.Ghostty, host.Warp, host.Kitty, ""}).Draw(t, "host"), cell.Mul(scale))
		row := 23 * between(0, 1, "at the bottom")
		terminal.Bar = image.Rect(0, row, 80, row+1)

		picture := image.NewRGBA(image.Rect(0, 0, window.W*scale, window.H*scale))
		draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
		bar := image.Rect(0, row*cell.Y, 80*cell.X, (row+1)*cell.Y).Add(inset)
		draw.Draw(picture, image.Rectangle{Min: bar.Min.Mul(scale), Max: bar.Max.Mul(scale)}, image.NewUniform(color.RGBA{G: 170, A: 255}), image.Point{}, draw.Src)

		got, err := screenWith(window).Place(context.Background(), terminal, image.Rect(3, 2, 10, 4))
		if err == nil {
			got, err = got.Refine(surface.Picture{Image: picture, Rect: window})
		}
		// A strip of padding with the bar's own shape cannot be told from it.
		if inset.X+beyond.X == 0 && (row == 0 && inset.Y == cell.Y || row > 0 && beyond.Y == cell.Y) {
			if err != nil || got.Measured {
				t.Fatalf("got %+v by %s, %v; want an estimate", got.Rect, got.Basis, err)
			}
			return
		}
		if want := rect(-300+inset.X+3*cell.X, 40+inset.Y+2*cell.Y, 7*cell.X, 2*cell.Y); err != nil || got.Rect != want || !got.Measured {
			t.Fatalf("got %+v by %s, %v; want %+v", got.Rect, got.Basis, err, want)
		}
	})
}
