package cockpit

import (
	"time"

	"github.com/action-tui/action/ui/internal/keys"
)

// typingPause is longer than a typist leaves between two keys, and shorter than it takes to read a refusal.
const typingPause = 700 * time.Millisecond

// textGuard drops the text that follows a key which was to open a field, and did not. Its letters would run as
// commands, and after an "i" among them the rest would go to a shell.
type textGuard struct{ until time.Time }

func (g *textGuard) arm() { g.until = time.Now().Add(typingPause) }

// drops reports whether the input is part of that text. A pause or any other key ends it, and Enter is its last.
func (g *textGuard) drops(in keys.Input) bool {
	if time.Now().After(g.until) {
		return false
	}
	if in.Text != "" || in.Is("backspace") {
		g.arm()
		return true
	}
	g.until = time.Time{}
	return in.Is("enter")
}
