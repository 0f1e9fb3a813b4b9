package ax_test

import (
	"strconv"
	"syscall"
	"testing"
)

// subject is the fixture app, and what can happen to it from outside.
type subject interface {
	userIsTyping() typist
	// deploy changes the status label from Idle to Deployed.
	deploy()
	// freeze stops the process, or else hangs its main loop. Only a stopped one can resume.
	freeze(stopped bool)
	resume()
	minimize()
	quit()
	hasFocus() bool
	// startOther opens a window titled Other, and tells whether its OK was clicked.
	startOther() (answered func() bool)
	// reconnect replaces the engine, as a new command would.
	reconnect()
}

type typist interface{ Undisturbed() }

// onEachBackend runs one test on a real GTK app, and on its twin on the stand-in for macOS.
func onEachBackend(t *testing.T, rows int, test func(*testing.T, *rig)) {
	t.Parallel()
	t.Run("atspi", func(t *testing.T) {
		r := newRig(t).fixture("gtk3", strconv.Itoa(rows))
		r.subject = gtkApp{r}
		test(t, r)
	})
	t.Run("macos", func(t *testing.T) {
		t.Parallel()
		test(t, newStandIn(t).fixture(rows).rig)
	})
}

type gtkApp struct{ *rig }

func (g gtkApp) userIsTyping() typist { return g.UserIsTyping() }
func (g gtkApp) deploy()              { g.app.Signal(syscall.SIGUSR1) }
func (g gtkApp) resume()              { g.app.Signal(syscall.SIGCONT) }
func (g gtkApp) minimize()            { g.Run("xdotool", "windowminimize", "--sync", g.Window("Fixture")) }
func (g gtkApp) quit()                { g.app.End() }
func (g gtkApp) hasFocus() bool       { return g.Run("xdotool", "getactivewindow") == g.Window("Fixture") }
func (g gtkApp) reconnect()           { g.connect(g.Env) }

func (g gtkApp) startOther() func() bool { return g.Spawn("zenity", "--entry", "--title=Other").Exited }

func (g gtkApp) freeze(stopped bool) {
	if stopped {
		g.app.Signal(syscall.SIGSTOP)
		return
	}
	g.app.Signal(syscall.SIGUSR2)
	g.logged("hanging")
}
