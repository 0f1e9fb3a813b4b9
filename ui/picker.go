package ui

import (
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/ui/internal/canvas"
)

// picker is a finder with the whole terminal to itself.
type picker struct {
	loop
	finder finder

	chosen  engine.Match
	outcome error
	// decided makes the first decision final, whatever is typed after it.
	decided bool
}

func newPicker(options PickOptions, only *engine.View) *picker {
	p := &picker{outcome: ErrCancelled}
	p.app = p
	p.finder = finder{loop: &p.loop, engine: options.Engine, whole: map[string]bool{}}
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

func (p *picker) input(in input) bool {
	switch {
	case p.decided:
	case in.cancels(), in.name() == "ctrl+g":
		p.decide(ErrCancelled)
	default:
		return p.finder.take(in, p.choose)
	}
	return true
}

func (p *picker) choose() {
	if match := p.finder.selected(); match == nil {
		p.decide(ErrNoMatch)
	} else if !p.decided {
		p.chosen = *match
		p.decide(nil)
	}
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
		f.footer(footer, []tip{{key: "⏎", does: "choose"}, {key: "↑↓", does: "move"}, {key: "esc", does: "cancel"}})
	}
	p.finder.drawList(f, list, p.choose)
}
