package browser_test

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// TestWindowsOfTheBrowsersOwn has pages ask for what a browser shows outside them.
func TestWindowsOfTheBrowsersOwn(t *testing.T) {
	for _, way := range []struct {
		name            string
		firefox, headed bool
	}{{"Chrome", false, true}, {"headless Chrome", false, false}, {"Firefox", true, true}, {"headless Firefox", true, false}} {
		t.Run(way.name, func(t *testing.T) {
			var desktop *testrig.Desktop
			var env []string
			profile := "headless"
			if way.headed {
				desktop = testrig.StartDesktop(t)
				env, profile = desktop.Env, "default"
			}
			var r *rig
			if way.firefox {
				r = newFirefoxRig(t, profile, env...)
			} else {
				r = newRig(t, env...)
			}
			if way.headed {
				r.typist = desktop.UserIsTyping()
			}
			r.tab = r.open("print.html").Surface.ID
			t.Run("print", func(t *testing.T) { printsNothing(r.in(t)) })
			r.do("browser", "close")
			if pages := r.pages(); len(pages) > 0 {
				t.Errorf("%v is still open", pages)
			}
		})
	}
}

func (r *rig) undisturbed() {
	if r.typist != nil {
		r.typist.Undisturbed()
	}
}

func printsNothing(r *rig) {
	r.visit("print.html")
	r.do("click", "Print")
	r.do("click", "Receipt")
	r.do("click", "Pay")
	r.heard("after print", "after the frame", "paid")
	r.undisturbed()
	if pages := r.pages(); len(pages) != 1 {
		r.T.Errorf("the pages are %v", pages)
	}
}

func TestCloseCarriesOnPastAFrozenBrowser(t *testing.T) {
	r := newFirefoxRig(t, "headless")
	frozen := r.open("print.html").Surface
	r.flags = []string{"--headless"}
	other := r.open("print.html").Surface
	testrig.Signal(t, frozen.PID, syscall.SIGSTOP)
	defer testrig.Signal(t, frozen.PID, syscall.SIGCONT)
	failure := r.JSON(nil, "browser", "close", "--timeout=6s")
	if failure == nil || !strings.Contains(failure.Message, frozen.ID) || !strings.Contains(failure.Message, other.ID+" was closed") {
		t.Errorf("it gave %v", failure)
	}
	if slices.ContainsFunc(r.pages(), func(page surface.Surface) bool { return page.ID == other.ID }) {
		t.Error("the other browser's tab is still open")
	}
}
