package widget

import (
	"image/color"
	"testing"

	"github.com/charmbracelet/colorprofile"
)

func TestAPictureIn256ColoursGivesGreysNoTint(t *testing.T) {
	for _, grey := range []color.RGBA{{0, 0, 0, 255}, {178, 172, 170, 255}, {60, 84, 96, 255}, {255, 255, 255, 255}} {
		r, g, b, _ := colorprofile.ANSI256.Convert(untinted(grey)).RGBA()
		if off := int(g>>8) - int(grey.G); r != g || g != b || off*off > 20*20 {
			t.Errorf("%v is drawn as %d,%d,%d", grey, r>>8, g>>8, b>>8)
		}
	}
}
