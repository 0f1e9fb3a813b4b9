package app_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/internal/testrig"
)

// Every window has one size, so that one picture serves for all.
const windowWidth, windowHeight = 810, 504

// standInMac is the whole binary, built with the wiring for macOS, on stand-ins for the frameworks and programs.
type standInMac struct {
	*mactest.Desktop
	t   *testing.T
	cli testrig.CLI
	dir string
	// scripted holds the fake behind osascript for each bundle id.
	scripted map[string]*osatest.Fake
}

func fromRoot(path string) string { return filepath.Join(testrig.Root(), path) }

func startMac(t *testing.T) *standInMac {
	m := &standInMac{Desktop: mactest.StartDesktop(t, fromRoot("internal/desktop/input/quartz/testdata/events.c")), t: t, dir: testrig.Dir(t), scripted: map[string]*osatest.Fake{}}
	t.Setenv("ACTION_TEST_BINARY", testrig.StandInBinary(t))

	var dispatch string
	for name, bundle := range map[string]string{"iterm": "com.googlecode.iterm2", "apple": "com.apple.Terminal", "ghostty": "com.mitchellh.ghostty"} {
		fakes := fromRoot("terminals/internal/apps/testdata")
		m.scripted[bundle] = osatest.Start(t, testrig.Contents(fakes+"/panes.cjs")+testrig.Contents(fakes+"/"+name+".cjs"))
		dispatch += fmt.Sprintf("*%s*) printf %%s \"$input\" | %s \"$@\";;\n", bundle, m.scripted[bundle].Program)
	}
	m.paintWindow()
	m.cli = testrig.CLI{T: t, Env: []string{
		"PATH=" + os.Getenv("PATH"), "TMPDIR=" + m.dir, "ACTION_HOME=" + m.dir + "/home", "ACTION_TMUX_SOCKET=" + m.dir + "/no-tmux",
		"ACTION_TEST_MAC_LIBRARY=" + m.Path, "STAND_IN=" + m.dir, "ACTION_TEST_SCREENCAPTURE=" + fromRoot("internal/desktop/display/testdata/screencapture"),
		"ACTION_TEST_OSASCRIPT=" + m.script("osascript", "input=$(cat)\ncase \"$input$*\" in\n"+dispatch+"esac"),
		"ACTION_TEST_OPEN=" + m.script("open", `echo "$@" >>"$STAND_IN/opened"`),
	}}
	return m
}

func (m *standInMac) script(name, body string) string {
	path := filepath.Join(m.dir, name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		m.t.Fatal(err)
	}
	return path
}

// colourAt tells from a pixel where in its window it was.
func colourAt(x, y int) color.RGBA { return color.RGBA{uint8(x), uint8(y), uint8(x>>8<<4 | y>>8), 255} }

// paintWindow paints at two pixels to a point.
func (m *standInMac) paintWindow() {
	picture := image.NewRGBA(image.Rect(0, 0, 2*windowWidth, 2*windowHeight))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			picture.SetRGBA(x, y, colourAt(x/2, y/2))
		}
	}
	var encoded strings.Builder
	if err := png.Encode(&encoded, picture); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(m.dir, "window.png"), []byte(encoded.String()), 0o600); err != nil {
		m.t.Fatal(err)
	}
}

func window(title string, children ...*mactest.Node) *mactest.Node {
	return mactest.Window(title, mac.Rect{X: 100, Y: 50, W: windowWidth, H: windowHeight}, children...)
}
