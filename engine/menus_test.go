package engine_test

import (
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestADisabledMenuItemOffersItsShortcut(t *testing.T) {
	for shortcut, isOffered := range map[string]bool{"ctrl+a": true, "delete": false, "": false} {
		item := fake.With(n("menuitem", "Select All"), surface.StateDisabled)
		item.Shortcut = shortcut
		r := newRig(t, item)
		_, err := r.do(r.request(surface.Click, "Select All", ""))
		advice := refused(t, err, surface.NotActionable).Suggestion
		if strings.Contains(advice, "`action-tui press "+shortcut+" -s "+r.on.Surface+"`") != isOffered {
			t.Errorf("%q gave %q", shortcut, advice)
		}
	}
}

func TestItemsOfOneNameInTwoMenusStayAmbiguous(t *testing.T) {
	r := newRig(t, n("menubar", "", n("menu", "File", n("menuitem", "Open...")), n("menu", "Project", n("menuitem", "Open..."))))
	if got := r.click("menuitem:Open"); got != string(surface.AmbiguousTarget) {
		t.Errorf("got %q", got)
	}
}
