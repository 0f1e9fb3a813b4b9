package engine

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/surface"
)

func TestAnEntryKeepsAllOfAnIdentityOrIsRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pin := Pin{
			place:    session.Place{ID: "fake:" + rapid.String().Draw(t, "id"), Instance: rapid.String().Draw(t, "instance")},
			identity: rapid.Make[session.Identity]().Draw(t, "identity"),
		}
		text := pin.entry()
		if parsed, err := parseTarget(text + " > button:Save"); err != nil || *parsed.ref.entry != pin || len(parsed.steps) != 1 {
			t.Fatalf("read back %+v, %v", parsed, err)
		}
		at := rapid.IntRange(len(entryPrefix), len(text)-1).Draw(t, "at")
		for _, damaged := range []string{text[:at], text[:at] + string(text[at]^1) + text[at+1:]} {
			if _, err := parseTarget(damaged); surface.CodeOf(err) != surface.InvalidArgs {
				t.Fatalf("%q gave %v", damaged, err)
			}
		}
	})
}

func TestANewerEntryIsRefusedByName(t *testing.T) {
	if _, err := parseTarget("@entry:3:anything"); err == nil || !strings.Contains(err.Error(), "format version 3") {
		t.Fatal(err)
	}
}
