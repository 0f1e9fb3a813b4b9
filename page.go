//go:build linux || darwin

package action

import (
	"context"
	"encoding/json"
	"time"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/surface"
)

// Page asks for a tab in a browser of Action's own.
type Page struct {
	// URL may leave out its scheme, or be the path of a file.
	URL string `json:"url"`
	// Browser is "chrome" unless it is set. It takes what `browser open --engine` does.
	Browser string `json:"engine,omitempty"`
	// Profile is one of Action's profiles. Empty is the default one.
	Profile string `json:"profile,omitempty"`
	// Headless shows no window. Without a display there is none either way.
	Headless bool `json:"headless,omitempty"`
	// Session owns the tab, which becomes its default surface. Empty is the current session.
	Session string `json:"session,omitempty"`
}

// OpenPage opens a tab, and starts the browser if need be. It takes no focus, and waits
// until the context's deadline, or for 30 seconds without one. The tab outlives the program.
func (e *Engine) OpenPage(ctx context.Context, page Page) (surface.Surface, error) {
	var opened struct{ Surface surface.Surface }
	err := e.invoke(ctx, "browser open", page, &opened)
	return opened.Surface, err
}

// ClosePage closes the tab with this id. A browser that Action started exits with its last tab.
func (e *Engine) ClosePage(ctx context.Context, id string) error {
	return e.invoke(ctx, "browser close", map[string]string{"surface": id}, &struct{}{})
}

// invoke takes the operation's route, so that a page is checked and traced as on the command line.
func (e *Engine) invoke(ctx context.Context, name string, arguments, result any) error {
	call := e.call()
	if deadline, limited := ctx.Deadline(); limited {
		call.Timeout = ops.Duration(time.Until(deadline))
	}
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return surface.AsError(err)
	}
	envelope := ops.Invoke(ctx, e.table, call, name, encoded)
	if !envelope.OK {
		return envelope.Error
	}
	if encoded, err = json.Marshal(envelope.Data); err == nil {
		err = json.Unmarshal(encoded, result)
	}
	if err != nil {
		return surface.AsError(err).After(surface.Delivered)
	}
	return nil
}
