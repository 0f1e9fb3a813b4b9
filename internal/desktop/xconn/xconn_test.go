package xconn_test

import (
	"strings"
	"testing"

	"github.com/action-tui/action/internal/desktop/xconn"
	"github.com/action-tui/action/internal/testrig"
)

func TestDialSaysWhatIsWrongWithADisplay(t *testing.T) {
	display := testrig.StartDesktop(t).Run("printenv", "DISPLAY")
	// An empty name must not lead to this one.
	t.Setenv("DISPLAY", display)
	for name, want := range map[string]string{
		"":                         "DISPLAY is not set",
		display + ".7":             "no such screen",
		testrig.Dir(t) + "/none:0": "does not accept connections",
	} {
		if _, err := xconn.Dial(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", name, err, want)
		}
	}
}
