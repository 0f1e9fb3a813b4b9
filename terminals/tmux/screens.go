package tmux

import (
	"sync"
	"time"

	"github.com/action-tui/action/terminals/internal/screen"
)

// screens remembers what each pane showed. A listing needs every screen for the
// statuses, and an idle cockpit should not capture them all every second.
type screens struct {
	mu   sync.Mutex
	last map[string]seen
}

type seen struct {
	stamp
	page *screen.Page
	// changed is zero until the screen has been seen to change.
	changed time.Time
	// settled is set once the screen was captured in a later second than its
	// window's last output, which tmux dates no more finely.
	settled bool
}

// stamp is what tmux says of a pane that differs after any output.
type stamp struct {
	instance             string
	activity, cols, rows int
	history              int
	dead                 bool
}

func (p *pane) stamp() stamp {
	return stamp{instance: p.instance(), activity: p.activity, cols: p.cols, rows: p.rows, history: p.history, dead: p.dead}
}

// reuse gives panes their remembered screens, and returns those that need a capture.
func (s *screens) reuse(panes []*pane) (outdated []*pane) {
	s.mu.Lock()
	defer s.mu.Unlock()
	kept := make(map[string]seen, len(panes))
	for _, p := range panes {
		last, known := s.last[p.id]
		if known {
			kept[p.id] = last
		}
		if known && last.settled && last.stamp == p.stamp() {
			p.page = last.page
		} else {
			outdated = append(outdated, p)
		}
	}
	s.last = kept
	return outdated
}

func (s *screens) remember(panes []*pane) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range panes {
		if p.page == nil {
			continue
		}
		last, known := s.last[p.id]
		if known && last.page.Screen.Text != p.page.Screen.Text || !known && p.printedLately() {
			last.changed = time.Now()
		}
		s.last[p.id] = seen{stamp: p.stamp(), page: p.page, changed: last.changed, settled: p.now > p.activity}
	}
}

func (s *screens) isActive(p *pane) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last, known := s.last[p.id]; known {
		return time.Since(last.changed) < activeFor
	}
	return p.printedLately()
}

// printedLately is all that one look can tell, and only of a pane that has its window to itself.
func (p *pane) printedLately() bool {
	return p.windowPanes == 1 && p.now-p.activity < int(activeFor.Seconds())
}
