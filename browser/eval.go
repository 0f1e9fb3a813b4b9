package browser

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

const longestScript = 1 << 20

func checkScript(script string) error {
	if strings.TrimSpace(script) == "" || len(script) > longestScript {
		return surface.Errorf(surface.InvalidArgs, "the script must have between 1 byte and 1 MiB")
	}
	return nil
}

// evaluate runs the caller's script as a console would, and returns its last value.
func (v *view) evaluate(ctx context.Context, script string) (surface.Outcome, error) {
	text, err := v.driver.Evaluate(ctx, v.tab.ID, asConsoleInput(script), page.ValueAsJSON())
	if surface.CodeOf(err) == surface.AppUnresponsive && surface.AsError(err).Delivery != surface.NotDelivered {
		return surface.Outcome{}, surface.Errorf(surface.AppUnresponsive, "the script did not end in time").After(surface.Uncertain).
			Suggest("Allow more with --timeout. Chrome stops an endless loop; in Firefox, close the tab.")
	}
	if err != nil {
		return surface.Outcome{}, err
	}
	if reason, refused := strings.CutPrefix(text, "!"); refused {
		return surface.Outcome{}, surface.Errorf(surface.ActionFailed, "the script ran, but %s", reason).After(surface.Delivered).Suggest("Return a part of it.")
	}
	if !json.Valid([]byte(text)) {
		return surface.Outcome{}, surface.Errorf(surface.ActionFailed, "the script ran, but its value could not be read").After(surface.Delivered)
	}
	return surface.Outcome{Value: json.RawMessage(text), Unverifiable: true}, nil
}

// asConsoleInput makes {a: 1} an object, where JavaScript would see a block.
func asConsoleInput(script string) string {
	script = strings.TrimSpace(script)
	if strings.HasPrefix(script, "{") && strings.HasSuffix(script, "}") {
		return "(" + script + ")"
	}
	return script
}
