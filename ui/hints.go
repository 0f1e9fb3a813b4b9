package ui

import (
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

const homeRow = "asdfjklgh"

// hints is the mode in which labels lie on the visible targets. The picture holds still meanwhile.
type hints struct {
	c       *cockpit
	labels  map[any]string
	choices map[string]func()
	typed   string
}

func (c *cockpit) startHints() {
	h := &hints{c: c, labels: map[any]string{}, choices: map[string]func(){}}
	var nodes, surfaces []*hint
	for _, s := range c.frame.spots {
		if s.hint == nil {
			continue
		}
		if _, seen := h.labels[s.hint.id]; seen {
			continue
		}
		h.labels[s.hint.id] = ""
		if _, isNode := s.hint.id.(*surface.Node); isNode {
			nodes = append(nodes, s.hint)
		} else {
			surfaces = append(surfaces, s.hint)
		}
	}
	all := append(nodes, surfaces...)
	if len(all) == 0 {
		c.inform("No target is in sight")
		return
	}
	for i, label := range hintLabels(len(all)) {
		h.labels[all[i].id], h.choices[label] = label, all[i].choose
	}
	c.mode = h
}

// hintLabels returns labels that are as short as they can be while none starts another.
func hintLabels(n int) []string {
	labels := strings.Split(homeRow, "")
	for len(labels) < n {
		last := 0
		for last+1 < len(labels) && len(labels[last+1]) == len(labels[0]) {
			last++
		}
		prefix := labels[last]
		labels = append(labels[:last], labels[last+1:]...)
		for _, letter := range homeRow {
			labels = append(labels, prefix+string(letter))
		}
	}
	return labels[:n]
}

func (h *hints) input(in input) bool {
	typed := h.typed + strings.ToLower(in.text)
	switch {
	case in.cancels():
		h.c.mode = nil
	case in.name() == "backspace":
		h.typed = ""
	case h.choices[typed] != nil:
		h.c.mode = nil
		h.choices[typed]()
	default:
		for label := range h.choices {
			if strings.HasPrefix(label, typed) {
				h.typed = typed
			}
		}
	}
	return true
}

func (h *hints) draw(f *frame, _ canvas.Canvas) {
	drawn := map[any]bool{}
	for _, s := range f.spots {
		if s.hint == nil || drawn[s.hint.id] {
			continue
		}
		drawn[s.hint.id] = true
		if rest, ok := strings.CutPrefix(h.labels[s.hint.id], h.typed); ok {
			x := clamp(s.area.X+s.area.W-len(rest), s.area.X, f.screen.W-len(rest))
			f.screen.Put(x, s.area.Y, text(badge, rest))
		}
	}
	f.spots = nil
}

func (h *hints) tips() []tip {
	return []tip{{key: "a s d…", does: "type a label"}, {key: "esc", does: "cancel"}}
}
