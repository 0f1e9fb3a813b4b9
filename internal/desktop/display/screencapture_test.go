package display_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func encoded(t *testing.T, width, height int) []byte {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestScreencaptureAgainstAStandIn(t *testing.T) {
	program, _ := filepath.Abs("testdata/screencapture")
	window := surface.NativeWindow{ID: 4711, Rect: surface.Rect{X: -50, Y: 20, W: 200, H: 100}}
	for _, c := range []struct {
		name  string
		file  []byte
		scale float64
		code  surface.Code
	}{
		{"Retina", encoded(t, 400, 200), 2, ""},
		{"a plain display", encoded(t, 200, 100), 1, ""},
		{"resized meanwhile", encoded(t, 400, 300), 0, surface.NotActionable},
		{"cut short", encoded(t, 400, 200)[:60], 0, surface.ActionFailed},
		{"no permission", nil, 0, surface.PermDenied},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir, scratch := t.TempDir(), t.TempDir()
			t.Setenv("STAND_IN", dir)
			t.Setenv("TMPDIR", scratch)
			if err := os.WriteFile(filepath.Join(dir, "window.png"), c.file, 0o600); err != nil {
				t.Fatal(err)
			}
			picture, err := display.Screencapture{Program: program}.Photograph(t.Context(), window)
			if surface.CodeOf(err) != c.code || err == nil && (picture.Scale() != c.scale || picture.Rect != window.Rect) {
				t.Errorf("got %+v, %v", picture.Rect, err)
			}
			if args := testrig.Contents(filepath.Join(dir, "args")); !strings.HasPrefix(args, "-x -o -a -t png -l 4711 "+scratch) {
				t.Errorf("it was run with %s", args)
			}
			if left, _ := os.ReadDir(scratch); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
		})
	}
}
