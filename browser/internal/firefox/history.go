package firefox

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
)

// arrivalWait is how long Firefox may take to report a step that it has taken through the history.
const arrivalWait = time.Second

// Traverse implements driver.Controller.
func (b *browser) Traverse(ctx context.Context, id string, steps int) error {
	t, err := b.known(id)
	if err != nil {
		return err
	}
	before, posted := t.journal.Shown()
	if steps == 0 && posted {
		return driver.WouldSendAgain()
	}
	b.mu.Lock()
	t.loadError = ""
	t.navigated = time.Now()
	url := t.url
	b.mu.Unlock()
	if steps == 0 {
		return b.ask(ctx, t, "browsingContext.reload", params{"context": t.context, "wait": "none"}, nil)
	}
	m, err := b.exchange(ctx, t, "browsingContext.traverseHistory", params{"context": t.context, "delta": steps})
	switch {
	case err != nil:
		return err
	case m.Error == "no such history entry":
		return driver.EndOfHistory(steps)
	case m.Error != "":
		return translateError(m)
	}
	wait.Within(ctx, driver.CapWait(ctx, arrivalWait), driver.LoadPoll, func() bool {
		b.readTitle(ctx, t)
		load, _ := t.journal.Shown()
		tab, _ := b.describe(t)
		return load != before || tab.URL != url || tab.Loading || tab.Dialog != nil
	})
	return nil
}
