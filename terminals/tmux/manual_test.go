package tmux_test

import (
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	_ "image/gif"

	"github.com/action-tui/action/internal/testrig"
)

func TestTheManualsPictures(t *testing.T) {
	t.Parallel()
	s := newStudio(t, testrig.StartTmux(t))
	s.attach(s.Tmux, "xterm", "-e")
	s.desktop.ShowDeploys()
	saved := func(name string) image.Image {
		picture, _, err := image.Decode(strings.NewReader(testrig.Contents(filepath.Join(s.Dir, name))))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return picture
	}

	testrig.Example(t, "docs/capture.md", "action-tui capture").With("%3", s.pane).Run(s.cli.Env, s.Dir)
	testrig.Example(t, "docs/capture.md", "action-tui record").With("%3", s.pane, "20s", "500ms").Run(s.cli.Env, s.Dir)
	for _, name := range []string{"pane.png", "tests.gif"} {
		picture := saved(name)
		if size := picture.Bounds().Size(); color.RGBAModel.Convert(picture.At(size.X/2, size.Y/2)) != magenta {
			t.Errorf("%s is not of the magenta pane", name)
		}
	}
	// The button is 240 wide.
	if size := saved("ship.png").Bounds().Size(); size != image.Pt(240+2*24, (240+2*24)*9/16) {
		t.Errorf("ship.png is %v", size)
	}
}
