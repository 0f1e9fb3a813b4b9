package reader

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/text/document"
	"github.com/action-tui/action/surface"
)

// fieldWidth is the least room that a text field gets.
const fieldWidth = 18

var blanks = strings.Repeat(" ", 256)

func padding(width int) span {
	width = max(width, 0)
	if width > len(blanks) {
		return added(strings.Repeat(" ", width), 0)
	}
	return span{text: blanks[:width], width: width, at: -1}
}

// firstCluster returns the length and the width of the character with which text starts, as widget.Line has it.
func firstCluster(text string) (size, width int) {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) || text[0] < ' ' {
		return 1, 1
	}
	cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	return max(len(cluster), 1), width
}

func widthOf(text string) int {
	total := 0
	for text != "" {
		size, width := firstCluster(text)
		text = text[size:]
		total += width
	}
	return total
}

// stretch is a range of a leaf's text in one look.
type stretch struct {
	start, end int
	look       look
	target     *surface.Node
	// isControl keeps it on one row, if it fits on one.
	isControl bool
}

// shownText is a run as the reader shows it in a given room.
func shownText(run surface.Inline, room int) (text string, isHint bool) {
	face := document.FaceOf(run)
	if run.Kind == surface.InlineFilledSecret || run.Kind == surface.InlineField && run.Target.Takes(surface.Type) {
		face.Words += padding(min(fieldWidth, room-4) - widthOf(face.Words)).text
	}
	return face.String(), face.IsHint
}

// addLeaf puts a leaf's text into the page's.
func (l *layout) addLeaf(block *surface.TextBlock, width int, given look) (start int, stretches []stretch) {
	start = l.text.Len()
	stretches = make([]stretch, len(block.Runs))
	for i, run := range block.Runs {
		text, isHint := shownText(run, width)
		if strings.Contains(text, "\t") {
			text = expandTabs(l.text.String(), text)
		}
		stretches[i] = stretch{
			start: l.text.Len(), end: l.text.Len() + len(text), look: given | lookOf(run, isHint), target: run.Target,
			isControl: run.Kind >= surface.InlineButton,
		}
		l.text.WriteString(text)
	}
	l.leaves = append(l.leaves, leaf{TextBlock: block, start: start, end: l.text.Len()})
	l.text.WriteByte('\n')
	return start, stretches
}

// expandTabs replaces the tabs of text that goes on from another's last line.
func expandTabs(before, text string) string {
	const tabWidth = 4
	column := widthOf(before[strings.LastIndexByte(before, '\n')+1:])
	var expanded strings.Builder
	for text != "" {
		size, width := firstCluster(text)
		shown := text[:size]
		switch shown {
		case "\t":
			width = tabWidth - column%tabWidth
			shown = blanks[:width]
		case "\n":
			width = -column
		}
		expanded.WriteString(shown)
		column += width
		text = text[size:]
	}
	return expanded.String()
}

// addTextRow adds the row that shows a range of the last leaf.
func (l *layout) addTextRow(lead []span, stretches []stretch, from, to int) {
	text := l.text.String()
	spans := lead
	first, _ := slices.BinarySearchFunc(stretches, from+1, func(s stretch, offset int) int { return s.end - offset })
	for _, s := range stretches[first:] {
		if s.start >= to {
			break
		}
		start := max(s.start, from)
		part := text[start:min(s.end, to)]
		spans = append(spans, span{text: part, width: widthOf(part), look: s.look, target: s.target, at: start})
	}
	l.rows = append(l.rows, row{spans: spans, leaf: len(l.leaves) - 1})
}

// flow wraps a leaf's words.
func (l *layout) flow(block *surface.TextBlock, width int, given look) {
	from, stretches := l.addLeaf(block, width, given)
	text := l.text.String()[:l.text.Len()-1]
	for from < len(text) {
		end, next := rowEnd(text, from, width)
		// A control that would be cut starts the next row.
		at, _ := slices.BinarySearchFunc(stretches, end+1, func(s stretch, offset int) int { return s.end - offset })
		if at < len(stretches) && stretches[at].isControl && from < stretches[at].start && stretches[at].start < end {
			end = stretches[at].start
			next = end
		}
		l.addTextRow(nil, stretches, from, end)
		from = next
	}
}

// rowEnd returns where a row that starts at an offset ends, and where the next one starts.
func rowEnd(text string, from, width int) (end, next int) {
	used := 0
	// soft is the last place between words, and hard the last inside a word, such as after a slash.
	soft := from
	hard := from
	wasWide := false
	for at := from; at < len(text); {
		if text[at] == '\n' {
			return at, at + 1
		}
		size, columns := firstCluster(text[at:])
		if at > from && (text[at] == ' ' || (columns > 1 || wasWide) && !clings(text[at:at+size])) {
			soft = at
		}
		used += columns
		if used > width && at > from {
			end = breakPoint(from, soft, hard, at)
			return end, len(text) - len(strings.TrimLeft(text[end:], " "))
		}
		if strings.IndexByte("/-_.,&?=(", text[at]) >= 0 {
			hard = at + 1
		}
		wasWide = columns > 1
		at += size
	}
	return len(text), len(text)
}

func breakPoint(from, soft, hard, full int) int {
	switch {
	case soft > from:
		return soft
	case hard > (from+full)/2:
		return hard
	default:
		return full
	}
}

// clings reports punctuation that must not start a row.
func clings(cluster string) bool {
	return strings.Contains("、。，．！？：；）」』】》〉,.!?:;)", cluster)
}

// code keeps a leaf's lines. What does not fit goes on below, after a sign.
func (l *layout) code(block *surface.TextBlock, width int) {
	from, stretches := l.addLeaf(block, width, 0)
	text := l.text.String()[:l.text.Len()-1]
	indent := 2
	if width < 2*narrowestText {
		indent = 0
	}
	lead := padding(indent)
	for from < len(text) {
		end, next := rowEnd(text, from, max(width-lead.width, 1))
		if strings.TrimSpace(text[from:end]) == "" && next > end && text[end] != '\n' {
			// It is only the indent of a long word.
			from = next
			continue
		}
		l.addTextRow([]span{lead}, stretches, from, end)
		switch {
		case end == len(text) || text[end] == '\n':
			lead = padding(indent)
		case lead.look != faint:
			own := end - from - len(strings.TrimLeft(text[from:end], " "))
			lead = added(padding(min(indent+own, width/3)).text+"↪ ", faint)
		}
		from = next
	}
}
