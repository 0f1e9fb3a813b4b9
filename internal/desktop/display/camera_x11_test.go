package display_test

import (
	"bytes"
	"image/color"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestX11Camera(t *testing.T) {
	desktop := testrig.StartDesktop(t)
	screen := display.NewX11(desktop.Run("printenv", "DISPLAY"))
	camera := display.NewX11Camera(screen)
	defer func() { _ = camera.Close() }()
	open := func(title, geometry, line string) (*testrig.Process, surface.NativeWindow) {
		app := desktop.Spawn("xterm", "-T", title, "-bg", title, "-geometry", geometry, "-e", "sh", "-c", line+`; printf '\033]2;`+title+` ready\a'; exec cat`)
		desktop.Window(title + " ready")
		windows, err := screen.WindowsOf(t.Context(), []int{app.PID})
		if len(windows) != 1 {
			t.Fatalf("%v, %v", windows, err)
		}
		return app, windows[0]
	}
	photograph := func(window surface.NativeWindow) surface.Picture {
		t.Helper()
		picture, err := camera.Photograph(t.Context(), window)
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}
	// With no cursor, nothing changes when the focus moves.
	_, written := open("#102030", "40x10+50+50", `printf '\033[?25l'; seq 300 | tr '\n' ' '`)
	_, blank := open("#405060", "40x10+400+50", `printf '\033[?25l'`)
	stopped, frozen := open("#708090", "40x10+50+300", "echo text")
	want := photograph(written)
	if got := want.Image.RGBAAt(0, 0); got != (color.RGBA{0x10, 0x20, 0x30, 0xff}) || want.Rect != written.Rect {
		t.Fatalf("%+v has the colour %v", want.Rect, got)
	}

	photograph(frozen)
	_ = camera.Close()
	open("red", "140x50+0+0", "true")
	for _, when := range []string{"covered", "still held from the last picture"} {
		if !bytes.Equal(photograph(written).Image.Pix, want.Image.Pix) {
			t.Errorf("%s, it has other pixels", when)
		}
	}
	if got := photograph(blank).Image.RGBAAt(50, 50); got != (color.RGBA{0x40, 0x50, 0x60, 0xff}) {
		t.Errorf("with nothing to paint, it has the colour %v", got)
	}
	desktop.Run("xdotool", "windowmove", "--sync", desktop.Window("#102030"), "1500", "950")
	if moved := photograph(written); !bytes.Equal(moved.Image.Pix, want.Image.Pix) || moved.Rect.X < 1500 {
		t.Errorf("half off the screen, at %+v, it has other pixels", moved.Rect)
	}

	stopped.Signal(syscall.SIGSTOP)
	if _, err := camera.Photograph(t.Context(), frozen); surface.CodeOf(err) != surface.AppUnresponsive {
		t.Errorf("frozen and covered: %v", err)
	}
	stopped.End()
	testrig.UntilEqual(t, surface.SurfaceNotFound, func() surface.Code {
		_, err := camera.Photograph(t.Context(), frozen)
		return surface.CodeOf(err)
	})
}
