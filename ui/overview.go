package ui

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// overview is the mode in which labels stand before the targets of every pane in sight.
type overview struct {
	hints
	// excerpts is nil until the panes have been read.
	excerpts []*excerpt
	// page counts back from the newest lines.
	page, pages int
}

// excerpt is the part of one pane that has targets, or why it could not be read.
type excerpt struct {
	surface surface.Surface
	screen  *screen
	problem string
}

func (c *cockpit) startOverview() {
	visible := slices.DeleteFunc(c.surfaces.all(), func(s surface.Surface) bool { return !s.Visible || s.Kind != surface.KindTerminal || runsAction(s) })
	if len(visible) == 0 {
		c.inform("No other pane is in sight")
		return
	}
	o := &overview{hints: hints{c: c, labels: map[any]string{}, choices: map[string]func(){}}}
	c.mode = o
	c.background(c.ctx, func(post func(reply)) {
		ctx, cancel := context.WithTimeout(c.ctx, actPatience)
		defer cancel()
		excerpts := make([]*excerpt, len(visible))
		var group sync.WaitGroup
		for i, s := range visible {
			excerpts[i] = &excerpt{surface: s, problem: "No targets."}
			group.Go(func() {
				if view, err := c.engine.Observe(ctx, s.ID, surface.ObserveOptions{Colour: true}); err != nil {
					excerpts[i].problem = sentence(surface.AsError(err).Message)
				} else if view.Screen != nil {
					excerpts[i].screen = newScreen(view)
				}
			})
		}
		group.Wait()
		post(func() { o.label(excerpts) })
	})
}

// label gives the shortest labels to the newest targets of each pane. What a pane repeats is labelled once.
func (o *overview) label(excerpts []*excerpt) {
	type target struct {
		subject
		age int
	}
	var targets []target
	for _, e := range excerpts {
		if e.screen == nil {
			continue
		}
		seen := map[string]bool{}
		for _, row := range slices.Backward(e.screen.rows) {
			for _, p := range row.targets {
				key := string(p.node.Role) + ":" + p.node.Name
				if p.node.Role == surface.RoleOption {
					// Two choices of one name are still two answers.
					key += strconv.Itoa(p.Row) + ":" + strconv.Itoa(p.Col)
				}
				if !seen[key] && p.Span == p.node.Spans[0] {
					targets = append(targets, target{subject{e.screen.view, p.node}, len(seen)})
					seen[key] = true
				}
			}
		}
	}
	slices.SortStableFunc(targets, func(a, b target) int { return a.age - b.age })
	for i, label := range hintLabels(len(targets)) {
		t := targets[i]
		o.labels[t.node] = label
		o.choices[label] = func() {
			o.c.enter(t.view.Surface)
			o.c.viewer.seek(t.view.Pin(t.node))
			o.c.showMenu(t.subject)
		}
	}
	o.excerpts = excerpts
}

func (o *overview) input(in input) bool {
	switch {
	case o.excerpts == nil && !in.cancels():
		return false
	case in.name() == "space":
		o.page = (o.page + 1) % max(o.pages, 1)
	case in.step() != 0:
		o.move(in.step())
	default:
		o.hints.input(in)
	}
	return true
}

func (o *overview) move(by int) { o.page = clamp(o.page-clamp(by, -1, 1), 0, o.pages-1) }

func (o *overview) draw(f *frame, _ canvas.Canvas) {
	area, _ := f.screen.SplitBottom(1)
	area.Clear()
	if f.spots, f.cursor = nil, nil; o.excerpts == nil {
		explain(area, "Reading…", "")
		return
	}
	blocks, needs := make([][]line, len(o.excerpts)), make([]int, len(o.excerpts))
	for i, e := range o.excerpts {
		if blocks[i] = o.lines(e, area.W-2); len(blocks[i]) == 0 {
			blocks[i] = []line{text(faint, e.problem)}
		}
		needs[i] = len(blocks[i])
	}
	o.pages = 1
	shares, spare := shareRows(needs, area.H-len(blocks))
	for i, e := range o.excerpts {
		var title, rows canvas.Canvas
		title, area = area.SplitTop(1)
		rows, area = area.SplitTop(shares[i] + lastIf(spare >= len(blocks)-1))
		o.pages = max(o.pages, (needs[i]+shares[i]-1)/shares[i])
		first := max(needs[i]-(o.page+1)*shares[i], 0)
		var more line
		if hidden := needs[i] - shares[i]; hidden > 0 {
			more = text(faint, "+"+plain.Count(hidden, "line"))
		}
		rule(title, text(heading, surfaceName(e.surface)), more)
		rows.Inset(1, 1).PutLines(blocks[i][first : first+shares[i]])
	}
}

// shareRows deals rows out in turn to those that need more. Each gets at least one.
func shareRows(needs []int, rows int) (shares []int, spare int) {
	shares = make([]int, len(needs))
	for round := range slices.Max(needs) {
		for i, need := range needs {
			if round == 0 || round < need && rows > 0 {
				shares[i]++
				rows--
			}
		}
	}
	return shares, rows
}

// lines returns the pane's rows that have targets. The text between them gives way before a row wraps.
func (o *overview) lines(e *excerpt, width int) []line {
	// Less says nothing, and the targets then stand alone.
	const leastContext = 6
	if e.screen == nil {
		return nil
	}
	var lines []line
	for _, row := range e.screen.rows {
		row.targets = slices.DeleteFunc(slices.Clone(row.targets), func(p placed) bool { return o.labels[p.node] == "" })
		if len(row.targets) == 0 {
			continue
		}
		between, targets := o.split(row)
		joined := weave(between, targets, farthest)
		for context := width; joined.Width() > width && context >= leastContext; context = context * 3 / 4 {
			joined = weave(between, targets, context)
		}
		if joined.Width() > width {
			joined = canvas.Spaced(targets...)
		}
		lines = append(lines, joined.Wrap(width)...)
	}
	return lines
}

// split cuts a row into its labelled targets, and the text before, between and after them.
func (o *overview) split(row screenRow) (between, targets []line) {
	rest := slices.Clone(row.cells)
	for _, p := range slices.SortedStableFunc(slices.Values(row.targets), func(a, b placed) int { return a.Col - b.Col }) {
		start, end := p.within(rest)
		words := rest[start:end].Restyle(underline)
		var label line
		if left, ok := strings.CutPrefix(o.labels[p.node], o.typed); !ok {
			words.Restyle(fade)
			label = text(nil, "").Pad(len(o.labels[p.node]))
		} else {
			label = canvas.Join(text(faint, o.typed), text(badge, left))
		}
		// A wrapped target is labelled on its first row. One inside another has only its label.
		if p.Span != p.node.Spans[0] {
			label = nil
		}
		between, targets, rest = append(between, rest[:start]), append(targets, canvas.Join(label, words)), rest[end:]
	}
	return append(between, rest), targets
}

// weave joins a row again, with at most context cells of each text, and those that are nearest to a target.
func weave(between, targets []line, context int) line {
	var joined line
	for i, words := range between {
		switch {
		case len(words) <= context:
		case i == 0:
			words = words.From(len(words) - context)
		case i == len(targets):
			words = words.Cut(context)
		default:
			words = canvas.Join(words[:context/2], words.From(len(words)-context/2))
		}
		if joined = canvas.Join(joined, words); i < len(targets) {
			joined = canvas.Join(joined, targets[i])
		}
	}
	return joined
}

func (o *overview) tips() []tip {
	tips := o.hints.tips()
	if o.pages > 1 {
		tips = slices.Insert(tips, 0, tip{key: "space", does: "page " + strconv.Itoa(o.page+1) + "/" + strconv.Itoa(o.pages)})
	}
	return tips
}
