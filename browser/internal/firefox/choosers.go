package firefox

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

//go:embed choosers.js
var choosersScript string

var _ driver.ChooserHolder = (*browser)(nil)

// HoldChoosers implements driver.ChooserHolder, for the one frame.
func (b *browser) HoldChoosers(ctx context.Context, at driver.Frame, haveFiles bool) error {
	t, err := b.known(at.Tab)
	if err != nil {
		return err
	}
	_, err = b.evaluate(ctx, t, cmp.Or(at.ID, t.context), invocation{
		function: page.Function(choosersScript), inPage: true,
		arguments: []any{map[bool]int{false: 1}[haveFiles], driver.LongestHold.Milliseconds()},
	})
	return err
}

// ReleaseChoosers implements driver.ChooserHolder.
func (b *browser) ReleaseChoosers(ctx context.Context, at driver.Frame, paths []string, wait time.Duration) (bool, error) {
	t, err := b.known(at.Tab)
	if err != nil {
		return false, err
	}
	frame := cmp.Or(at.ID, t.context)
	call := invocation{
		function: `(wait, linger) => window[Symbol.for("action.choosers")]?.release(wait, linger)`, inPage: true,
		arguments: []any{wait.Milliseconds(), driver.ChooserLinger.Milliseconds()},
	}
	if _, obstacle := b.obstacle(t); obstacle != nil {
		// The hold must still end. Firefox runs this call once the dialog has closed.
		id, _ := b.conn.send("script.callFunction", call.in(frame))
		b.conn.take(id)
		return false, obstacle.After(surface.Delivered)
	}
	result, err := b.evaluate(ctx, t, frame, call)
	var parts []value
	if err != nil || json.Unmarshal(result.Value, &parts) != nil || len(parts) != 2 {
		return false, err
	}
	input := parts[0]
	multiple := string(parts[1].Value) == "true"
	switch {
	case len(paths) == 0:
		return true, nil
	case len(paths) > 1 && !multiple:
		return true, driver.TakesOneFile()
	default:
		return true, b.setFiles(ctx, t, frame, input, paths)
	}
}
