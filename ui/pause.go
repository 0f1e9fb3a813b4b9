package ui

import (
	"time"

	"github.com/action-tui/action/internal/state/supervise"
)

// pauseCheck is how soon a cockpit shows what another has done to the pause.
const pauseCheck = 500 * time.Millisecond

// pauseSwitch shows and changes the pause of outside actions, which all cockpits share.
type pauseSwitch struct {
	// file is empty in a cockpit that supervises nothing.
	file supervise.Pause
	// paused is how things are, and wanted how the person has asked for them to be.
	paused, wanted bool
	// switching is set from a wish until its outcome, so there is never more than one in wishes.
	switching bool
	wishes    chan bool
}

func readPause(file supervise.Pause) pauseSwitch {
	holds := file.Holds()
	return pauseSwitch{file: file, paused: holds, wanted: holds, wishes: make(chan bool, 1)}
}

// flush is for a key that came just before the cockpit ended.
func (p *pauseSwitch) flush() {
	if p.switching {
		_ = p.file.Set(p.wanted)
	}
}

// followPause reads and writes in one goroutine, so that an old reading cannot overtake a change.
func (o *outside) followPause() {
	ctx := o.c.ctx
	known := o.paused
	o.c.background(ctx, func(post func(reply)) {
		ticker := time.NewTicker(pauseCheck)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case wish := <-o.wishes:
				err := o.file.Set(wish)
				if err == nil {
					known = wish
				}
				post(func() { o.switched(wish, err) })
			case <-ticker.C:
				if holds := o.file.Holds(); holds != known {
					known = holds
					post(func() { o.switchedElsewhere(holds) })
				}
			}
		}
	})
}

func (o *outside) togglePause() {
	if o.file == "" {
		o.c.complain("This cockpit does not watch outside actions.")
		return
	}
	o.wanted = !o.wanted
	for o.wanted && len(o.waiting) > 0 {
		o.answer(o.waiting[0], supervise.Declined)
	}
	o.settle()
}

// settle makes one change at a time, so that the indicator never runs ahead of the truth.
func (p *pauseSwitch) settle() {
	if !p.switching && p.paused != p.wanted {
		p.switching = true
		p.wishes <- p.wanted
	}
}

func (o *outside) switched(paused bool, err error) {
	o.switching = false
	if err != nil {
		o.wanted = o.paused
		o.c.complain("The pause is as it was: " + sentence(err.Error()))
		return
	}
	o.paused = paused
	if !paused {
		o.c.inform("Outside actions go ahead again")
	}
	o.settle()
}

func (p *pauseSwitch) switchedElsewhere(paused bool) {
	p.paused = paused
	if !p.switching {
		p.wanted = paused
	}
}
