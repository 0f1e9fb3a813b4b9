package command

import (
	"image"
	"os"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestAPictureNeverReplacesAFile(t *testing.T) {
	stem := t.TempDir() + "/pane"
	if err := os.WriteFile(stem+".png", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	path, err := saveNew(stem, image.NewRGBA(image.Rect(0, 0, 1, 1)))
	if err != nil || path != stem+"-2.png" || testrig.Contents(stem+".png") != "mine" || !strings.HasPrefix(testrig.Contents(path), "\x89PNG") {
		t.Fatalf("it wrote %s: %v", path, err)
	}
}
