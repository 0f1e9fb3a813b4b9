package browser

import (
	"slices"
	"testing"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/testrig"
)

func TestEffectsAreWithheldWhenNothingCanHideAPassword(t *testing.T) {
	// The page that held the password has been left, and the host has gone.
	r := sequelReader{seen: &secondLook{}, view: &view{
		driver: host.At(sockets.Folder(testrig.Dir(t)), "gone"),
		tab:    driver.Tab{HasSecrets: true},
		top:    &frame{Document: page.Document{Token: "left"}},
	}}
	texts := []string{"Got hunter two", "", "Welcome"}
	r.conceal(t.Context(), []*string{&texts[0], &texts[1], &texts[2]})
	if !slices.Equal(texts, []string{"…", "", "…"}) {
		t.Errorf("it told %q", texts)
	}
}
