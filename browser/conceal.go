package browser

import (
	"context"
	"encoding/json"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/surface"
)

// hostConcealTimeout is for a call that waits for no page, and is made even when the action's time is up.
const hostConcealTimeout = time.Second

// keepSecret is called before text is entered.
func (e *element) keepSecret(ctx context.Context, text string) error {
	if !e.node.Is(surface.StateSecure) {
		return nil
	}
	return driver.Undelivered(e.frame.driver.KeepSecret(ctx, driver.Secret{Tab: e.frame.tab.ID, Document: e.frame.top.Token, Text: text}))
}

// conceal takes passwords out of the texts. The page goes first, since it may hold more of one than Action has entered.
func (r *sequelReader) conceal(ctx context.Context, texts []*string) {
	if !r.isReplaced() {
		r.concealHeld(ctx, texts)
	}
	if r.tab.HasSecrets {
		r.concealEntered(ctx, texts)
	}
}

// concealHeld asks each document that has a password field.
func (r *sequelReader) concealHeld(ctx context.Context, texts []*string) {
	asked := map[*frame]bool{}
	for node := range r.step.Observation.Tree.All() {
		if !node.Is(surface.StateSecure) || asked[elementOf(node).frame] {
			continue
		}
		f := elementOf(node).frame
		asked[f] = true
		if f == r.top && r.seen != nil && r.seen.vouchesFor(texts) {
			continue
		}
		limited, cancel := context.WithTimeout(ctx, driver.CapWait(ctx, lookAgainTimeout))
		answer, _ := f.call(limited, "the page", "concealSecrets", arguments{"texts": texts})
		cancel()
		var concealed []string
		if json.Unmarshal([]byte(answer), &concealed) == nil {
			replaceTexts(texts, concealed)
		}
	}
}

func (r *sequelReader) concealEntered(ctx context.Context, texts []*string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), hostConcealTimeout)
	defer cancel()
	told := host.Aftermath{Document: r.top.Token, IsAnswer: r.tab.Dialog != nil}
	for _, text := range texts {
		told.Texts = append(told.Texts, *text)
	}
	concealed, err := r.driver.Conceal(ctx, r.tab.ID, told)
	if err != nil {
		// Any of them may hold a password.
		for _, text := range texts {
			if *text != "" {
				*text = "…"
			}
		}
		return
	}
	replaceTexts(texts, concealed)
}

func replaceTexts(texts []*string, with []string) {
	if len(with) != len(texts) {
		return
	}
	for i, text := range with {
		*texts[i] = text
	}
}
