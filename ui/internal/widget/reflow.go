package widget

import (
	"strings"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
)

// Wrap breaks the line into lines of at most width columns, after a space where it can.
func (l Line) Wrap(width int) []Line {
	var lines []Line
	for {
		end := max(l.fitting(width), 1)
		if end >= len(l) {
			return append(lines, l)
		}
		next := end
		if l[end].Text == " " {
			for next++; next < len(l)-1 && l[next].Text == " "; {
				next++
			}
		} else if start := l.wordStart(end); start > 0 && l[start:].firstWord().Width() <= width {
			end = start
			next = start
		}
		lines = append(lines, l[:end:end])
		l = l[next:]
		if len(l) == 0 {
			return lines
		}
	}
}

// WrapWithin wraps to at most the given number of rows, and cuts the last.
func (l Line) WrapWithin(width, rows int) []Line {
	lines := l.Wrap(width)
	if len(lines) > rows {
		lines = append(lines[:rows-1], Spaced(lines[rows-1:]...).Cut(width))
	}
	return lines
}

func (l Line) wordStart(at int) int {
	for at > 0 && l[at-1].Text != " " {
		at--
	}
	return at
}

func (l Line) firstWord() Line {
	for i, cell := range l {
		if cell.Text == " " {
			return l[:i]
		}
	}
	return l
}

// Columns returns what a window of the given width shows of the line.
func (l Line) Columns(first, width int) Line {
	for len(l) > 0 && l[0].At+l[0].Width <= first {
		l = l[1:]
	}
	if len(l) > 0 && l[0].At < first {
		// Half of a wide character still takes its column.
		l = append(Line{{Text: " ", Width: 1, At: first}}, l[1:]...)
	}
	return l[:l.fitting(width)]
}

// Paragraphs wraps untrusted text, and keeps its line breaks.
func Paragraphs(style lipgloss.Style, text string, width int) []Line {
	var lines []Line
	for paragraph := range strings.Lines(text) {
		lines = append(lines, Text(style, paragraph).Trim().Wrap(width)...)
	}
	return lines
}

// Squeeze shortens the padding and rules of a line that is too wide, as little
// as it must, so that a box drawn for a wide terminal is still a box in a narrow one.
func (l Line) Squeeze(width int) Line {
	const shortestRun = 2
	excess := l.Width() - width
	if excess <= 0 {
		return l
	}
	// run gives each cell its position in a run of filler, and beyond counts the cells at each position.
	run := make([]int, len(l))
	beyond := make([]int, len(l))
	for i := 1; i < len(l); i++ {
		if l[i].Text == l[i-1].Text && isFiller(l[i].Text) {
			run[i] = run[i-1] + 1
			beyond[run[i]]++
		}
	}
	limit := len(l)
	for limit > shortestRun && excess > 0 {
		limit--
		excess -= beyond[limit]
	}
	squeezed := make(Line, 0, len(l))
	for i, cell := range l {
		// Three dots or dashes are punctuation, not a rule.
		if run[i] < limit || run[i] < 2*shortestRun && cell.Text != " " && len(cell.Text) == 1 {
			squeezed = append(squeezed, cell)
		}
	}
	return squeezed
}

func isFiller(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune(" -=_.*#~·", r) || r >= '─' && r <= '▟'
}

// Find returns the cells that a query matched: each word where it stands whole,
// or else its letters in order.
func (l Line) Find(query string) []int {
	var found []int
	for word := range strings.FieldsSeq(query) {
		letters := Plain(word)
		if start := l.index(letters); start >= 0 {
			for i := range letters {
				found = append(found, start+i)
			}
			continue
		}
		var scattered []int
		for i := 0; i < len(l) && len(scattered) < len(letters); i++ {
			if strings.EqualFold(l[i].Text, letters[len(scattered)].Text) {
				scattered = append(scattered, i)
			}
		}
		if len(scattered) == len(letters) {
			found = append(found, scattered...)
		}
	}
	return found
}

func (l Line) index(word Line) int {
	for start := 0; start+len(word) <= len(l); start++ {
		same := 0
		for same < len(word) && strings.EqualFold(l[start+same].Text, word[same].Text) {
			same++
		}
		if same == len(word) {
			return start
		}
	}
	return -1
}
