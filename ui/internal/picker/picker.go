// Package picker is a finder with the whole terminal to itself.
package picker

import (
	"context"
	"errors"
	"fmt"
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/clipboard"
	"github.com/action-tui/action/ui/internal/finder"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// The ways in which a picker ends without a choice.
var (
	ErrCancelled = errors.New("cancelled")
	ErrNoMatch   = errors.New("nothing matches")
)

// Options configure a picker.
type Options struct {
	Engine         *engine.Engine
	Session, Query string
	// Only, if set, is the one surface to pick from. Into, if set, is the terminal that the choice is typed into.
	Only, Into *engine.View
}

// Picker is a loop.Program.
type Picker struct {
	options Options
	ctx     context.Context
	finder  *finder.Finder
	// refusal is why the last choice was not typed.
	refusal string

	chosen engine.Match
	err    error
	// decided makes the first decision final, whatever is typed after it.
	decided bool
}

// New returns a picker that has not started.
func New(options Options) *Picker {
	ranking := finder.Ranking{PrefersVisible: true}
	if options.Into != nil {
		ranking.Nearest = options.Into.Surface.ID
		ranking.TextOnly = true
	}
	p := &Picker{options: options, err: ErrCancelled}
	p.finder = finder.New(finder.Options{
		Engine: options.Engine, Only: options.Only, Ranking: ranking, Query: options.Query, Placeholder: "type to filter", Choose: action.Do(p.choose),
	})
	return p
}

// Result is the choice, once the loop has ended.
func (p *Picker) Result() (engine.Match, error) { return p.chosen, p.err }

// Start implements loop.Program.
func (p *Picker) Start(ctx context.Context) action.Action {
	p.ctx = ctx
	return p.finder.Start(ctx)
}

// TakesAlt keeps an alt key from cancelling. No key has a use after Escape.
func (*Picker) TakesAlt(keys.Input, *widget.Field) bool { return true }

// Click implements loop.Program.
func (*Picker) Click(hit action.Action) action.Action { return hit }

// Wheel implements loop.Program.
func (p *Picker) Wheel(_ image.Point, by int) action.Action { return p.finder.Move(by) }

// Refresh implements loop.Program.
func (*Picker) Refresh() action.Action { return nil }

// Perform implements loop.Program. The picker has no actions of its own.
func (*Picker) Perform(a action.Action) action.Action {
	panic(fmt.Sprintf("the picker cannot perform %T", a))
}

// Key implements loop.Program.
func (p *Picker) Key(in keys.Input) action.Action {
	switch {
	case p.decided:
		return nil
	case in.Cancels(), in.Is("ctrl+g"):
		return p.end(engine.Match{}, ErrCancelled)
	case in.Is("ctrl+y"):
		return p.copy()
	default:
		p.refusal = ""
		return p.finder.Key(in)
	}
}

func textOf(match *engine.Match) string {
	return target.Target{View: match.View, Node: match.Node}.Pasteable()
}

func (p *Picker) choose() action.Action {
	switch match := p.finder.Selected(); {
	case p.decided:
		return nil
	case match == nil:
		return p.end(engine.Match{}, ErrNoMatch)
	case p.options.Into == nil:
		return p.end(*match, nil)
	default:
		text := textOf(match)
		return p.endAfter(*match, func(ctx context.Context) error {
			_, err := target.Paste(ctx, p.options.Engine, p.options.Session, text, p.options.Into.Surface)
			return err
		})
	}
}

func (p *Picker) copy() action.Action {
	if !p.finder.Settled() {
		return action.Hold{}
	}
	match := p.finder.Selected()
	if match == nil {
		return nil
	}
	text := textOf(match)
	return action.Batch{action.Terminal{Cmd: tea.SetClipboard(text)}, p.endAfter(*match, func(ctx context.Context) error {
		clipboard.Copy(ctx, text)
		return nil
	})}
}

// endAfter stays open when the work fails, as a tmux popup would take the error with it.
func (p *Picker) endAfter(match engine.Match, work func(context.Context) error) action.Action {
	p.decided = true
	return action.Within(p.ctx, scene.ActTimeout, func(ctx context.Context) action.Action {
		if err := work(ctx); err != nil {
			return action.Change(func() {
				p.decided = false
				p.refusal = phrase.Failure(err)
			})
		}
		return action.Do(func() action.Action { return p.end(match, nil) })
	})
}

func (p *Picker) end(chosen engine.Match, err error) action.Action {
	p.chosen = chosen
	p.err = err
	p.decided = true
	return action.Quit()
}

// Draw implements loop.Program.
func (p *Picker) Draw(screen widget.Area) action.Action {
	list := p.finder.DrawQuery(screen)
	if screen.H >= widget.BordersFrom {
		var divider, footer widget.Area
		divider, list = list.SplitTop(1)
		divider.Rule(p.finder.Progress(), nil)
		list, footer = list.SplitBottom(1)
		enter := widget.Tip{Key: "⏎", Does: "choose"}
		if p.options.Into != nil {
			enter.Does = "paste"
		}
		footer.Footer([]widget.Tip{enter, {Key: "ctrl+y", Does: "copy"}, {Key: "↑↓", Does: "move"}, {Key: "esc", Does: "cancel"}})
	}
	if match := p.finder.Selected(); match != nil && p.options.Into != nil {
		list = p.drawPaste(list, match)
	}
	p.finder.DrawList(list)
	return nil
}

// drawPaste shows what Enter will type, or why it did not, and returns the rest of the area.
func (p *Picker) drawPaste(area widget.Area, match *engine.Match) widget.Area {
	const rows = 2
	into := p.options.Into.Surface
	words := widget.Plain(target.PasteText(textOf(match), into))
	if p.refusal != "" {
		words = widget.Spaced(widget.Mark(theme.Failed), widget.Text(theme.Bad, p.refusal))
	}
	rest, strip := area.SplitBottom(min(rows+1, area.H/2))
	strip.Rule(widget.Text(theme.Faint, "types into "+phrase.Surface(into)), nil)
	strip.Sub(1, 1, strip.W-2, rows).PutLines(words.WrapWithin(strip.W-2, rows))
	return rest
}
