package browser_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/desktop/osascript/osatest"
	"github.com/action-tui/action/surface"
)

func TestSafariIsOnlyOnAMac(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "darwin" {
		t.Skip("this is a Mac")
	}
	r := newRig(t)
	r.Refused(surface.PlatformNotSupported, "browser", "open", r.URL, "--engine=safari")
	r.Refused(surface.InvalidArgs, "browser", "profile", "create", "work", "--engine=safari")
}

func TestSafari(t *testing.T) {
	t.Parallel()
	s := startSafari(t)
	for key, code := range map[string]surface.Code{"quit": surface.SurfaceNotFound, "denied": surface.PermDenied, "frontmost": surface.NotActionable} {
		s.Set(osatest.State{key: true})
		if _, err := s.open("form.html"); surface.CodeOf(err) != code || len(s.Received()) > 0 {
			t.Fatalf("when %s it gave %v, and Safari received %v", key, err, s.Received())
		}
		s.Set(osatest.State{key: false})
	}

	s.Set(osatest.State{"switchedOff": true})
	opened, err := s.open("form.html")
	const setting = `tick "Allow JavaScript from Apple Events"`
	if err != nil || len(opened.Warnings) != 1 || !strings.Contains(opened.Warnings[0], setting) {
		t.Fatalf("without JavaScript it gave %+v, %v", opened, err)
	}
	s.tab = opened.Surface.ID
	if failure := s.Refused(surface.PermDenied, "click", "Book", "-s", s.tab, longTimeout); !strings.Contains(failure.Suggestion, setting) {
		t.Errorf("it advised %q", failure.Suggestion)
	}
	s.Set(osatest.State{"switchedOff": false})

	// Every step starts Node, so these few stand for the rest.
	for _, test := range pageTests {
		if test.name == "form" || test.name == "reused rows" || test.name == "navigation" {
			t.Run(test.name, func(t *testing.T) {
				r := s.in(t)
				r.visit(test.page)
				test.run(r)
			})
		}
	}
	t.Run("what needs real input is refused", func(t *testing.T) {
		r := s.in(t)
		r.visit("clicks.html")
		for _, args := range [][]string{{"hover", "Van"}, {"drag", "Parcel", "Van"}, {"click", "Volume"}, {"press", "Left", "--into", "Subject"}} {
			r.Refused(surface.ActionNotSupported, append(args, longTimeout)...)
		}
		r.heard()
	})
	t.Run("only its own tab is closed", func(t *testing.T) {
		r := s.in(t)
		s.hasTheirs.Store(true)
		r.Refused(surface.AmbiguousTarget, "browser", "close", longTimeout)
		s.hasTheirs.Store(false)
		r.do("browser", "close")
		if s.hasOurs.Load() {
			t.Error("the window is still open")
		}
		opened, err := s.open("form.html")
		if err != nil {
			t.Fatal(err)
		}
		s.hasTheirs.Store(true)
		r.Refused(surface.AmbiguousTarget, "click", "Book", "-s", opened.Surface.ID, longTimeout)
		s.hasOurs.Store(false)
		r.Refused(surface.SurfaceNotFound, "browser", "close", "-s", opened.Surface.ID, longTimeout)
	})
	closed := 0
	for _, message := range s.Received() {
		if message.Name == "close" {
			closed++
		}
		if closed > 1 || message.Target == "1" || message.Name == "activate" || message.Name == "launch" {
			t.Errorf("Safari received %+v", message)
		}
	}
}
