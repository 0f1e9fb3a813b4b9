package cockpit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
)

func startStudio(t *testing.T, replies ...tea.Msg) (*uitest.Rig, *studio) {
	apps := &studio{Adapter: fake.New()}
	id := apps.Window("Deploys", uitest.Button("Ship"), fake.With(fake.Node(surface.RoleTextbox, "Token"), surface.StateSecure))
	e := engine.New(engine.Options{Adapters: []surface.Adapter{apps}, Camera: apps, StateDir: t.TempDir()})
	t.Setenv("TERM", "xterm-256color")
	t.Setenv("NO_COLOR", "")
	r := startCockpit(t, apps, 60, Options{Engine: e, Surface: id})
	r.Replies = append(replies, uv.PrimaryDeviceAttributesEvent{62})
	r.Press("g")
	return r.Rig, apps
}

func TestAPictureIsDrawnAgainOnAResizeAndRemovedOnClosing(t *testing.T) {
	r, apps := startStudio(t, tea.TerminalVersionMsg{Name: "kitty(0.41.1)"}, uv.CellSizeEvent{Width: 10, Height: 20}, uv.KittyGraphicsEvent{Payload: []byte("OK")})
	sent := func(text string) {
		t.Helper()
		r.Until(text, func() bool { return strings.Contains(r.Raw, text) })
	}
	r.Press("I")
	sent("c=60,r=20")
	r.Lacks("▄")
	r.Resize(30, 24)
	sent("c=30,r=10")
	r.Press("escape")
	r.Until("the picture go", func() bool { return strings.LastIndex(r.Raw, "a=d") > strings.LastIndex(r.Raw, "a=T") })

	r.Press("G", "I")
	r.Until("a second picture", func() bool { return apps.pictures.Load() == 2 })
	if of := apps.pictured.Load(); of != "Deploys" {
		t.Errorf("on a password field, the picture is of %v", of)
	}
}

func TestATerminalWithoutPicturesGetsBlocksAndAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	r, _ := startStudio(t)
	r.Press("I")
	r.Shows("This terminal draws no pictures", "▄▄▄▄", "window")
	r.Press("tab")
	r.Shows("button Ship", "▄▄▄▄")
	r.Press("c")
	r.Shows("Saved")
	folder, _ := os.Getwd()
	if files, _ := filepath.Glob(folder + "/button-ship-*.png"); len(files) != 1 {
		t.Errorf("it saved %v", files)
	}
}
