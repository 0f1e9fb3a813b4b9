package ops_test

import (
	"context"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// retina is an adapter and a camera for one window, 100 by 60 points at 10,20. A pixel's red and green are its own coordinates.
type retina struct {
	*fake.Adapter
	// since lists where the next pictures find the window.
	since []surface.Rect
}

var retinaWindow = surface.Rect{X: 10, Y: 20, W: 100, H: 60}

func (*retina) Place(_ context.Context, o *surface.Observation, node *surface.Node) (surface.Placement, error) {
	p := surface.Placement{Window: surface.NativeWindow{Rect: retinaWindow}, Rect: retinaWindow, Measured: true}
	if node != o.Tree {
		p.Rect, p.Hint = *node.Rect, surface.Framing{Padding: 5, Aspect: 2}
	}
	return p, nil
}

func (r *retina) Photograph(_ context.Context, window surface.NativeWindow) (surface.Picture, error) {
	if len(r.since) > 0 {
		window.Rect, r.since = r.since[0], r.since[1:]
	}
	pixels := image.NewRGBA(image.Rect(0, 0, 2*window.Rect.W, 2*window.Rect.H))
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			pixels.SetRGBA(x, y, color.RGBA{R: uint8(x), G: uint8(y), A: 255})
		}
	}
	return surface.Picture{Image: pixels, Rect: window.Rect}, nil
}

func runCapture(t *testing.T, arguments map[string]any, since ...surface.Rect) (rect surface.Rect, failure *surface.Error) {
	app := &retina{Adapter: fake.New(), since: since}
	button := func(name string, r surface.Rect) *surface.Node {
		return &surface.Node{Role: surface.RoleButton, Name: name, Rect: &r}
	}
	id := app.Window("App", button("Middle", surface.Rect{X: 50, Y: 45, W: 20, H: 10}), button("Corner", surface.Rect{X: 12, Y: 22, W: 10, H: 10}),
		button("Outside", surface.Rect{X: 500, W: 10, H: 10}))
	op := ops.Operations()[slices.IndexFunc(ops.Operations(), func(op ops.Op) bool { return op.Name == "capture" })]
	args, call := op.NewArgs(), ops.Call{Common: ops.Common{Surface: id, DryRun: arguments["dry_run"] == true}}
	wire(&call, engine.Options{Adapters: []surface.Adapter{app}, Camera: app, StateDir: t.TempDir()})
	convert := func(from, to any) {
		if data, _ := json.Marshal(from); json.Unmarshal(data, to) != nil {
			t.Fatalf("cannot read %s", data)
		}
	}
	convert(arguments, args)
	var data struct{ Rect surface.Rect }
	reply := op.Run(t.Context(), call, args)
	convert(reply.Data, &data)
	return data.Rect, reply.Error
}

func TestCaptureFraming(t *testing.T) {
	for _, c := range []struct {
		name      string
		arguments map[string]any
		since     []surface.Rect
		want      surface.Rect
		corner    color.RGBA
	}{
		{"exact", map[string]any{"target": "Middle"}, nil, surface.Rect{X: 50, Y: 45, W: 20, H: 10}, color.RGBA{80, 50, 0, 255}},
		{"padding stops at the window", map[string]any{"target": "Corner", "padding": 5}, nil, surface.Rect{X: 10, Y: 20, W: 17, H: 17}, color.RGBA{0, 0, 0, 255}},
		{"taller", map[string]any{"target": "Middle", "aspect": "1x1"}, nil, surface.Rect{X: 50, Y: 40, W: 20, H: 20}, color.RGBA{80, 40, 0, 255}},
		{"slid into the window", map[string]any{"target": "Corner", "aspect": "4"}, nil, surface.Rect{X: 10, Y: 22, W: 40, H: 10}, color.RGBA{0, 4, 0, 255}},
		{"past the window", map[string]any{"aspect": "2:1"}, nil, surface.Rect{X: 0, Y: 20, W: 120, H: 60}, color.RGBA{}},
		{"hinted", map[string]any{"target": "Middle", "framed": true}, nil, surface.Rect{X: 40, Y: 40, W: 40, H: 20}, color.RGBA{60, 40, 0, 255}},
		{
			"resized, then moved", map[string]any{"target": "Middle"}, []surface.Rect{{W: 50, H: 50}, {X: 15, Y: 20, W: 100, H: 60}},
			surface.Rect{X: 55, Y: 45, W: 20, H: 10}, color.RGBA{80, 50, 0, 255},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.png")
			c.arguments["output"] = path
			if got, failure := runCapture(t, c.arguments, c.since...); failure != nil || got != c.want {
				t.Fatalf("got %+v, %v", got, failure)
			}
			file, err := os.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			picture, err := png.Decode(file)
			if err != nil {
				t.Fatal(err)
			}
			if size, corner := picture.Bounds().Size(), color.RGBAModel.Convert(picture.At(0, 0)); size != image.Pt(2*c.want.W, 2*c.want.H) || corner != c.corner {
				t.Errorf("the picture is %v, and starts with %v", size, corner)
			}
		})
	}
}

func TestCaptureLeavesFilesAloneUnlessItSucceeds(t *testing.T) {
	dir := t.TempDir()
	kept, link, pipe := filepath.Join(dir, "kept.png"), filepath.Join(dir, "link.png"), filepath.Join(dir, "pipe")
	if ops.SavePNG(kept, image.NewGray(image.Rect(0, 0, 1, 1))) != nil || os.Symlink(kept, link) != nil || syscall.Mkfifo(pipe, 0o600) != nil {
		t.Fatal("cannot set the files up")
	}
	old := testrig.Contents(kept)
	for _, c := range []struct {
		key   string
		value any
		code  surface.Code
	}{
		{"padding", -1, surface.InvalidArgs}, {"padding", 1 << 40, surface.InvalidArgs}, {"aspect", "wide", surface.InvalidArgs},
		{"aspect", "16:0", surface.InvalidArgs}, {"aspect", "0", surface.InvalidArgs}, {"aspect", "NaN", surface.InvalidArgs},
		{"aspect", "-1:-1", surface.InvalidArgs}, {"aspect", "1:1e9", surface.InvalidArgs},
		{"output", "", surface.InvalidArgs}, {"output", dir, surface.InvalidArgs}, {"output", pipe, surface.InvalidArgs},
		{"output", dir + "/none/a.png", surface.InvalidArgs}, {"output", dir + "/none/", surface.InvalidArgs},
		{"target", "Absent", surface.ElementNotFound}, {"target", "Outside", surface.NotActionable}, {"dry_run", true, ""},
	} {
		arguments := map[string]any{"output": kept}
		arguments[c.key] = c.value
		if _, failure := runCapture(t, arguments); (failure == nil) != (c.code == "") || failure != nil && failure.Code != c.code {
			t.Errorf("%s %v: %v", c.key, c.value, failure)
		}
		if entries, _ := os.ReadDir(dir); len(entries) != 3 || testrig.Contents(kept) != old {
			t.Fatalf("%s %v left %v", c.key, c.value, entries)
		}
	}
	if _, failure := runCapture(t, map[string]any{"output": link}); failure != nil {
		t.Fatal(failure)
	}
	info, _ := os.Stat(kept)
	if to, _ := os.Readlink(link); to != kept || info.Mode().Perm() != 0o600 || testrig.Contents(kept) == old {
		t.Errorf("the link leads to %q, with mode %v", to, info.Mode())
	}
}

func TestCapturePutsNoPNGInAFileOfAnotherKind(t *testing.T) {
	t.Chdir(t.TempDir())
	if os.WriteFile("notes.txt", []byte("mine"), 0o600) != nil || os.WriteFile("tmp.x7Qa", nil, 0o600) != nil {
		t.Fatal("cannot set the files up")
	}
	for name, taken := range map[string]bool{"notes.txt": false, "a.JPG": false, "a.gif": false, "tmp.x7Qa": true, "shot": true, "a.PNG": true} {
		before := testrig.Contents(name)
		for range 2 {
			if _, failure := runCapture(t, map[string]any{"output": name}); (failure == nil) != taken || (testrig.Contents(name) != before) != taken {
				t.Errorf("%s: %v", name, failure)
			}
		}
	}
}
