package graphics

import (
	"context"
	"image"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
)

const (
	// sendTime is how long a picture may take to reach the terminal.
	sendTime = 20 * time.Second
	// lookEvery is how often tmux is asked whether the pane has moved, of which it tells a program nothing.
	lookEvery = 400 * time.Millisecond
)

// Screen is a link to a terminal on which a program draws text.
type Screen interface {
	Link
	// Repaint clears the screen, and draws the text again.
	Repaint()
}

// Slide is a view, and the blank cells that it gets. A row of the screen must lie below them.
type Slide struct {
	View  View
	Cells image.Rectangle
}

// Show draws each slide in place of the last, until ctx ends, and then removes it.
// After each, it tells how the terminal drew it, or why it did not.
func Show(ctx context.Context, screen Screen, slides <-chan Slide, tell func(Terminal)) {
	p := projector{screen: screen, finder: finder{link: screen}, id: newImageID()}
	defer p.finder.pane.close()
	defer p.remove(ctx)
	looks := time.NewTicker(lookEvery)
	defer looks.Stop()
	var slide Slide
	for {
		select {
		case <-ctx.Done():
			return
		case slide = <-slides:
		case <-looks.C:
			if !p.finder.hasMoved(ctx) {
				continue
			}
		}
		tell(p.show(ctx, slide))
	}
}

type projector struct {
	screen Screen
	finder finder
	id     imageID
	// drawn has no protocol while nothing is on the screen. cells are those that it was drawn in.
	drawn Terminal
	cells image.Rectangle
}

func (p *projector) show(ctx context.Context, slide Slide) Terminal {
	// Its first question is also answered only after the text has been drawn, which would otherwise erase the picture.
	t := p.finder.find(ctx)
	if p.finder.isOutOfSight() && p.drawn.Protocol != "" {
		return p.drawn
	}
	if t.passes && !p.finder.pane.letThrough(ctx) {
		t = t.lacking("gets no pictures through tmux", "Add this line to ~/.tmux.conf: set -g allow-passthrough on")
	}
	if p.drawn.Protocol != "" && (t != p.drawn || slide.Cells != p.cells) {
		p.remove(ctx)
		p.send(ctx, "", answerTime)
	}
	if !t.passes {
		p.finder.pane.close()
	}
	if t.Protocol == "" {
		return t
	}
	d := t.draw(slide.View, slide.Cells, p.id)
	if ctx.Err() != nil {
		return t
	}
	p.drawn = t
	p.cells = slide.Cells
	if t.passes {
		p.passThrough(ctx, d.picture)
	} else {
		p.send(ctx, d.picture, sendTime)
	}
	if d.text != "" && ctx.Err() == nil {
		p.send(ctx, d.text, sendTime)
	}
	return t
}

// passThrough sends a picture until tmux has passed it on. tmux drops it without a word while a redraw is due.
func (p *projector) passThrough(ctx context.Context, picture string) {
	const tries = 5
	for try := range tries {
		if !wait.Sleep(ctx, time.Duration(try)*2*redrawTime) {
			return
		}
		before := bytesWritten(ctx)
		if p.finder.hasMoved(ctx) {
			// It would land where the pane was. The next look draws it.
			return
		}
		p.send(ctx, picture, sendTime)
		if p.drawn.Protocol != Placeholders && p.finder.hasMoved(context.WithoutCancel(ctx)) {
			// The pane moved while the picture was on its way, so it may lie over another.
			p.finder.redraw(context.WithoutCancel(ctx))
			return
		}
		if bytesWritten(ctx)-before >= unwrappedLength(picture) {
			return
		}
	}
}

// send waits until the terminal has taken the text, even once ctx has ended, so that what follows comes after it.
func (p *projector) send(ctx context.Context, text string, limit time.Duration) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
	defer cancel()
	p.screen.Exchange(ctx, text+askLast)
}

func (p *projector) remove(ctx context.Context) {
	if p.drawn.Protocol == "" {
		return
	}
	if forget := p.drawn.forget(p.id); forget != "" {
		p.send(ctx, forget, answerTime)
	}
	p.screen.Repaint()
	p.drawn = Terminal{}
}
