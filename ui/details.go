package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// details is panel 3: the candidates during a search, and otherwise the selection.
type details struct {
	c     *cockpit
	query field
	top   int
	// facts are kept for one node, as its selector costs a pass over the tree.
	node  *surface.Node
	facts []fact
}

// fact is a labelled value. Text with no label takes the whole width.
type fact struct{ label, value string }

func nodeFacts(match engine.Match) []fact {
	view, node, candidate := match.View, match.Node, match.Candidate()
	facts := []fact{{"in", candidate.Within}, {"states", joinWords(node.States)}, {"value", plain.Cut(node.Value, 200)}}
	if r := node.Range; r != nil {
		facts = append(facts, fact{"range", rangeWords(r)})
	}
	facts = append(facts, fact{"target", plain.Cut(candidate.Selector, 200)}, evidence(match), fact{"takes", joinWords(node.Actions)})
	if len(node.Actions) > 0 {
		var ways []string
		for _, route := range view.Routes(node, node.Actions[0]) {
			ways = append(ways, routeWords(route))
		}
		facts = append(facts, fact{"via", strings.Join(ways, ", then ")})
	}
	return append(facts, position(node), fact{"native", node.NativeRole})
}

func rangeWords(r *surface.Range) string { return fmt.Sprintf("%g to %g", r.Min, r.Max) }

func evidence(match engine.Match) fact {
	return fact{"why", match.Why + " (" + string(match.View.Source) + ")"}
}

func position(node *surface.Node) fact {
	r := node.Rect
	if r == nil {
		return fact{}
	}
	at := fmt.Sprintf("%d,%d %d×%d", r.X, r.Y, r.W, r.H)
	if r.Unit != "" {
		at += " " + cmp.Or(map[string]string{surface.UnitCell: "cells", "css": "CSS px"}[r.Unit], r.Unit)
	}
	return fact{"at", at}
}

func surfaceFacts(s surface.Surface) []fact {
	facts := []fact{
		{"id", s.ID}, {"app", s.App}, {"title", s.Title}, {"folder", s.Cwd}, {"url", s.URL}, {"host", s.Host},
		{"status", string(s.Status)}, {"asks", s.Question}, {"states", strings.Join(s.ConditionTexts(), ", ")}, {"problem", s.Problem},
	}
	if s.PID > 0 {
		facts = append(facts, fact{"pid", strconv.Itoa(s.PID)})
	}
	return facts
}

func routeWords(route surface.Route) string {
	return string(route.Channel) + " · " + string(route.Risk)
}

func joinWords[T ~string](words []T) string {
	var joined []string
	for _, word := range words {
		joined = append(joined, string(word))
	}
	return strings.Join(joined, ", ")
}

// factLines aligns the facts that have a value.
func factLines(facts []fact, width int) []line {
	const labelWidth = 8
	var lines []line
	for _, f := range facts {
		if f.label == "" && f.value != "" {
			lines = append(append(lines, nil), canvas.Paragraphs(nil, f.value, width)...)
			continue
		}
		for _, value := range canvas.Paragraphs(nil, f.value, width-labelWidth) {
			lines, f.label = append(lines, canvas.Join(text(faint, f.label).Pad(labelWidth), value)), ""
		}
	}
	return lines
}

func (d *details) heading() (string, line) {
	if s, ok := d.c.mode.(*search); ok {
		return "Candidates", s.progress()
	}
	return "Details", nil
}

func (d *details) filter() *field { return &d.query }

func (d *details) refilter() { d.top = 0 }

func (d *details) move(by int) { d.top += by }

func (d *details) tips() []tip {
	c := d.c
	return []tip{c.tip("open", "actions"), c.tip("copy", "copy"), c.tip("back", "back"), c.tip("copy-command", "copy command")}
}

// about returns the title and the facts of the selection, or of its surface.
func (d *details) about() (line, []fact) {
	const longestPreview = 2000
	v := d.c.viewer
	if v.selected == nil || d.c.active == surfacesPanel {
		facts := surfaceFacts(v.current())
		if v.isScreen() {
			facts = append(facts, fact{"size", fmt.Sprintf("%d×%d cells", v.view.Screen.Cols, v.view.Screen.Rows)})
		} else if v.document != nil {
			facts = append(facts, fact{"size", plain.Count(v.view.Len(), "node")})
		}
		return canvas.Spaced(text(faint, string(v.surface.Kind)), text(strong, surfaceName(v.current()))), facts
	}
	node := v.selected
	if node != d.node {
		d.node, d.facts = node, nodeFacts(v.view.Pick(node))
		if preview := v.view.Text(node); preview != node.Name && (preview != node.Value || len(preview) > 200) {
			d.facts = append(d.facts, fact{value: plain.Cut(preview, longestPreview)})
		}
	}
	return canvas.Spaced(text(faint, string(node.Role)), text(strong, node.Name)), d.facts
}

func (d *details) draw(f *frame, area canvas.Canvas, focused bool) {
	if s, ok := d.c.mode.(*search); ok {
		s.drawCandidates(f, area)
		return
	}
	if !d.c.viewer.real() {
		explain(area, "Nothing is selected", "")
		return
	}
	title, facts := d.about()
	match := fuzzy.Filter(d.query.String())
	facts = slices.DeleteFunc(slices.Clone(facts), func(f fact) bool { return match(surface.FoldText(f.label+" "+f.value)) == 0 })
	inner := area.Inset(1, 1)
	lines := slices.Concat(title.Wrap(inner.W), []line{nil}, factLines(facts, inner.W))
	if d.top = clamp(d.top, 0, len(lines)-area.H); !focused && d.c.active == surfacesPanel {
		d.top = 0
	}
	inner.PutLines(lines[d.top:])
	scrollbar(area, d.top, len(lines))
	_, below := inner.SplitTop(len(lines) + 1)
	d.c.drawThumbnail(below)
}
