package tmux_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestCaptureNoticesAnotherTabOfKittyInFront(t *testing.T) {
	t.Parallel()
	s, other := newStudio(t, testrig.StartTmux(t)), testrig.StartTmux(t)
	other.Showing("a private letter, in another tab")
	session := fmt.Sprintf("launch tmux -2 -S %s attach\nnew_tab\nlaunch tmux -2 -S %s attach\n", s.Socket, other.Socket)
	s.desktop.Spawn(kitty[0], with(kitty[1:], "--session", testrig.Write(t, filepath.Join(s.Dir, "session"), session))...)
	s.isExact()
	s.Run("set", "-g", "status", "off")
	testrig.Until(t, "a capture with no status line", func() bool {
		_, failure := s.tryCapture()
		return failure == nil
	})
	s.desktop.Run("xdotool", "windowactivate", "--sync", s.desktop.Window("host"), "key", "ctrl+shift+Right")
	testrig.Until(t, "the other tab", func() bool { return s.onScreen().Empty() })
	for _, status := range []string{"off", "on"} {
		s.Run("set", "-g", "status", status)
		if _, failure := s.tryCapture(); failure == nil || !strings.Contains(failure.Message, "another tab") {
			t.Errorf("with the status line %s: %v", status, failure)
		}
	}
}
