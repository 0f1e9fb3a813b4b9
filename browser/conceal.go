package browser

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/surface"
)

// These are for calls that are made even when the command's time is up.
const (
	// hostConcealTimeout is for the host, which waits for no page.
	hostConcealTimeout = time.Second
	// lateConcealTimeout is for the page, which may be frozen.
	lateConcealTimeout = 250 * time.Millisecond
)

// keepSecret is called before text is entered.
func (e *element) keepSecret(ctx context.Context, text string) error {
	if !e.node.Is(surface.StateSecure) || e.field.IsUserName {
		return nil
	}
	return driver.Undelivered(e.frame.driver.KeepSecret(ctx, driver.Secret{Tab: e.frame.tab.ID, Document: e.frame.top.Token, Text: text}))
}

// conceal takes passwords out of what followed an action. The page goes first, since it may hold more of one than Action has entered.
func (r *sequelReader) conceal(ctx context.Context, texts []*string) {
	if !r.isReplaced() {
		for _, f := range framesWithPasswords(r.step.Observation.Tree) {
			if f != r.top || r.seen == nil || !r.seen.vouchesFor(texts) {
				f.concealHeld(ctx, driver.CapWait(ctx, lookAgainTimeout), texts)
			}
		}
	}
	// An answer to a dialog finishes an earlier action.
	r.concealEntered(ctx, host.Aftermath{Document: r.top.Token, IsNewAction: r.tab.Dialog == nil}, texts)
}

// concealerOf returns the Conceal of an observation of the view.
func (v *view) concealerOf(tree *surface.Node) func(context.Context, []*string) {
	return func(ctx context.Context, texts []*string) {
		held, cancel := context.WithTimeout(context.WithoutCancel(ctx), lateConcealTimeout)
		defer cancel()
		frames := framesWithPasswords(tree)
		// The page remembers a field that it has since removed.
		if v.top.Token != "" && !slices.Contains(frames, v.top) {
			frames = append(frames, v.top)
		}
		for _, f := range frames {
			f.concealHeld(held, lateConcealTimeout, texts)
		}
		v.concealEntered(ctx, host.Aftermath{}, texts)
	}
}

func framesWithPasswords(tree *surface.Node) (frames []*frame) {
	for node := range tree.All() {
		if node.Is(surface.StateSecure) && !slices.Contains(frames, elementOf(node).frame) {
			frames = append(frames, elementOf(node).frame)
		}
	}
	return frames
}

// concealHeld has the document hide what its password fields hold.
func (f *frame) concealHeld(ctx context.Context, timeout time.Duration, texts []*string) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	answer, _ := f.call(ctx, "the page", "concealSecrets", arguments{"texts": texts})
	var concealed []string
	if json.Unmarshal([]byte(answer), &concealed) == nil {
		replaceTexts(texts, concealed)
	}
}

// concealEntered has the host hide the passwords that Action has entered in the tab.
func (v *view) concealEntered(ctx context.Context, told host.Aftermath, texts []*string) {
	if !v.tab.HasSecrets {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), hostConcealTimeout)
	defer cancel()
	for _, text := range texts {
		told.Texts = append(told.Texts, *text)
	}
	concealed, err := v.driver.Conceal(ctx, v.tab.ID, told)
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
