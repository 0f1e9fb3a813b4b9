package ui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
	"github.com/action-tui/action/ui/internal/clipboard"
)

// picker is a finder with the whole terminal to itself.
type picker struct {
	loop
	finder  finder
	session string
	// into, if set, is the terminal that the choice is typed into. refusal is why the last one was not.
	into    *engine.View
	refusal string

	chosen  engine.Match
	outcome error
	// decided makes the first decision final, whatever is typed after it.
	decided bool
}

func newPicker(options PickOptions, only, into *engine.View) *picker {
	p := &picker{outcome: ErrCancelled, session: options.Session, into: into}
	p.app = p
	p.finder = finder{loop: &p.loop, engine: options.Engine, whole: map[string]bool{}, ranker: ranker{prefersVisible: true}}
	if into != nil {
		p.finder.nearest, p.finder.textOnly = into.Surface.ID, true
	}
	p.finder.query.set(options.Query)
	if only != nil {
		p.finder.views = []*engine.View{only}
	}
	return p
}

func (p *picker) begin() {
	if p.finder.ctx = p.ctx; p.finder.views == nil {
		p.finder.scan()
	} else {
		p.finder.rank()
	}
}

// wants keeps a stray alt key from cancelling. No key has a use after Escape.
func (*picker) wants(input) bool { return true }

func (p *picker) input(in input) bool {
	switch {
	case p.decided:
	case in.cancels(), in.name() == "ctrl+g":
		p.decide(ErrCancelled)
	case in.name() == "ctrl+y" && !p.finder.settled():
		return false
	case in.name() == "ctrl+y":
		p.copy()
	default:
		p.refusal = ""
		return p.finder.take(in, p.choose)
	}
	return true
}

func (p *picker) choose() {
	switch match := p.finder.selected(); {
	case p.decided:
	case match == nil:
		p.decide(ErrNoMatch)
	case p.into == nil:
		p.chosen = *match
		p.decide(nil)
	default:
		words := subject{match.View, match.Node}.pasteable()
		p.chooseAfter(*match, func(ctx context.Context) error {
			_, err := paste(ctx, p.finder.engine, p.session, words, p.into.Surface)
			return err
		})
	}
}

func (p *picker) copy() {
	if match := p.finder.selected(); match != nil {
		words := subject{match.View, match.Node}.pasteable()
		p.commands = append(p.commands, tea.SetClipboard(words))
		p.chooseAfter(*match, func(ctx context.Context) error {
			clipboard.Copy(ctx, words)
			return nil
		})
	}
}

// chooseAfter stays open when the work fails, as a popup would take the error with it.
func (p *picker) chooseAfter(match engine.Match, work func(context.Context) error) {
	p.decided = true
	p.background(p.ctx, func(post func(reply)) {
		ctx, cancel := context.WithTimeout(p.ctx, actPatience)
		defer cancel()
		err := work(ctx)
		post(func() {
			if err != nil {
				failure := surface.AsError(err)
				p.decided, p.refusal = false, sentence(failure.Message)+" "+advice(failure)
				return
			}
			p.chosen = match
			p.decide(nil)
		})
	})
}

func (p *picker) decide(outcome error) {
	p.outcome, p.decided = outcome, true
	p.quit()
}

func (p *picker) wheel(_, _, by int) { p.finder.move(by) }

func (p *picker) clickedAway() {}

func (p *picker) draw(f *frame) {
	const footerFrom = 8
	row, list := f.screen.SplitTop(1)
	p.finder.query.draw(f, row.Inset(1, 1), "›", "type to filter", true)
	if f.screen.H >= footerFrom {
		var divider, footer canvas.Canvas
		divider, list = list.SplitTop(1)
		rule(divider, p.finder.progress(), nil)
		list, footer = list.SplitBottom(1)
		enter := tip{key: "⏎", does: "choose"}
		if p.into != nil {
			enter.does = "paste"
		}
		f.footer(footer, []tip{enter, {key: "ctrl+y", does: "copy"}, {key: "↑↓", does: "move"}, {key: "esc", does: "cancel"}})
	}
	if match := p.finder.selected(); match != nil && p.into != nil {
		list = p.drawPaste(list, *match)
	}
	p.finder.drawList(f, list, p.choose)
}

// drawPaste shows what Enter will type, or why it did not, and returns the rest of the area.
func (p *picker) drawPaste(area canvas.Canvas, match engine.Match) canvas.Canvas {
	const rows = 2
	words := text(nil, pasteText(subject{match.View, match.Node}.pasteable(), p.into.Surface))
	if p.refusal != "" {
		words = text(bad, "✗ "+p.refusal)
	}
	rest, strip := area.SplitBottom(min(rows+1, area.H/2))
	rule(strip.Row(0), text(faint, "types into "+surfaceName(p.into.Surface)), nil)
	strip.Sub(1, 1, strip.W-2, rows).PutLines(wrapWithin(words, strip.W-2, rows))
	return rest
}
