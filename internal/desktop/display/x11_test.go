package display_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/internal/testrig"
)

func TestX11FollowsARestartedServer(t *testing.T) {
	// A display named by a path lets a second server take the first one's place.
	name := filepath.Join(testrig.Dir(t), "x:0")
	screen := display.NewX11(name)
	defer func() { _ = screen.Close() }()
	for _, title := range []string{"first", "second é"} {
		desktop := testrig.StartDesktop(t)
		number := strings.TrimPrefix(desktop.Run("printenv", "DISPLAY"), ":")
		_ = os.Remove(name)
		if err := os.Symlink("/tmp/.X11-unix/X"+number, name); err != nil {
			t.Fatal(err)
		}
		app := desktop.Spawn("zenity", "--info", "--title="+title)
		var windows []display.Window
		testrig.Until(t, "the window", func() bool { windows, _ = screen.Windows(t.Context()); return len(windows) == 1 })
		window := windows[0]
		if window.Title != title || window.PID != app.PID || window.App != "zenity" || window.Rect.W <= 0 {
			t.Fatalf("listed %+v", window)
		}

		desktop.UserIsTyping()
		if err := screen.Activate(t.Context(), window.ID); err != nil {
			t.Fatal(err)
		}
		testrig.UntilEqual(t, strconv.Itoa(int(window.ID)), func() string {
			// It fails while the focus is between two windows.
			active, _ := desktop.Command("xdotool", "getactivewindow").Output()
			return strings.TrimSpace(string(active))
		})
		if active, err := screen.Active(t.Context()); active != window.ID {
			t.Fatalf("active is %v, %v", active, err)
		}

		_ = os.Remove(name)
		desktop.Stop()
		testrig.Until(t, "the server gone", func() bool { _, err := screen.Windows(t.Context()); return err != nil })
	}
}
