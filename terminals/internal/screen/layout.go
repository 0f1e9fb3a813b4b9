package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// layout carries colours and links from one line to the next, as a terminal does.
type layout struct {
	cols, spareRows int
	colour          bool
	rows, styled    []string

	pen      pen
	style    Style
	url      string
	graphics bool

	current      line
	text, colors strings.Builder
	col          int
}

func (l *layout) add(raw string) line {
	l.current = line{row: len(l.rows)}
	if !l.colour && l.style == (Style{}) && !l.graphics && l.url == "" && len(raw) <= l.cols && isPrintableASCII(raw) {
		l.current.text = raw
		l.rows = append(l.rows, strings.TrimRight(raw, " "))
		return l.current
	}
	l.text.Reset()
	l.startRow()
	for raw != "" {
		raw = raw[l.consume(raw):]
	}
	l.endRow()
	l.current.text = l.text.String()
	return l.current
}

// consume takes one character or control sequence, and returns its length.
func (l *layout) consume(raw string) int {
	r, size := utf8.DecodeRuneInString(raw)
	switch {
	case r == ansi.ESC:
		return l.escape(raw)
	case r == '\t':
		for range min(8-l.col%8, max(l.cols-l.col, 1)) {
			l.put(" ", 1)
		}
	case r == ansi.SO, r == ansi.SI:
		l.graphics = r == ansi.SO
	case unicode.IsControl(r):
	case r == utf8.RuneError && size == 1:
		l.put("\uFFFD", 1)
	case r < utf8.RuneSelf && (len(raw) == 1 || raw[1] < utf8.RuneSelf):
		l.put(raw[:1], 1)
	default:
		cluster, cells := ansi.FirstGraphemeCluster(raw, ansi.GraphemeWidth)
		if !utf8.ValidString(cluster) || strings.ContainsFunc(cluster, unicode.IsControl) {
			cluster = raw[:size]
		}
		l.put(cluster, cells)
		return len(cluster)
	}
	return size
}

func (l *layout) put(cluster string, cells int) {
	cluster = l.drawn(cluster)
	if l.col+cells > l.cols && l.col > 0 && l.spareRows > 0 {
		l.endRow()
		l.spareRows--
		l.current.breaks = append(l.current.breaks, l.text.Len())
		l.startRow()
	}
	if l.url != "" {
		links := l.current.links
		if n := len(links); n == 0 || links[n-1].end != l.text.Len() || links[n-1].url != l.url {
			links = append(links, link{start: l.text.Len(), url: l.url})
		}
		links[len(links)-1].end = l.text.Len() + len(cluster)
		l.current.links = links
	}
	if l.style.Faint {
		l.markFaint(len(cluster))
	}
	l.markStyle()
	l.text.WriteString(cluster)
	l.col += cells
	if l.colour {
		l.colors.WriteString(cluster)
	}
}

func (l *layout) markFaint(size int) {
	at := l.text.Len()
	if runs := l.current.faint; len(runs) > 0 && runs[len(runs)-1].end == at {
		runs[len(runs)-1].end += size
		return
	}
	l.current.faint = append(l.current.faint, run{at, at + size})
}

func (l *layout) markStyle() {
	var last Style
	if changes := l.current.styles; len(changes) > 0 {
		last = changes[len(changes)-1].style
	}
	if l.style != last {
		l.current.styles = append(l.current.styles, styleChange{at: l.text.Len(), style: l.style})
	}
}

// drawn shows the letters of the line-drawing character set as the lines they stand for.
func (l *layout) drawn(cluster string) string {
	if !l.graphics {
		return cluster
	}
	if at := strings.Index("jklmnqtuvwx", cluster); at >= 0 {
		return string([]rune("┘┐┌└┼─├┤┴┬│")[at])
	}
	return cluster
}

func (l *layout) startRow() {
	l.col = 0
	l.colors.Reset()
	if l.colour {
		l.colors.WriteString(l.pen.sequence())
	}
}

func (l *layout) endRow() {
	start := 0
	if n := len(l.current.breaks); n > 0 {
		start = l.current.breaks[n-1]
	}
	l.rows = append(l.rows, strings.TrimRight(l.text.String()[start:], " "))
	if !l.colour {
		return
	}
	if l.pen != (pen{}) {
		l.styled = append(l.styled, l.colors.String()+ansi.ResetStyle)
	} else {
		l.styled = append(l.styled, strings.TrimRight(l.colors.String(), " "))
	}
}

func (l *layout) escape(raw string) int {
	sequence, _, size, _ := ansi.DecodeSequence(raw, ansi.NormalState, nil)
	if parameters, ok := strings.CutPrefix(sequence, "\x1b["); ok && strings.HasSuffix(parameters, "m") {
		parameters = strings.TrimSuffix(parameters, "m")
		if strings.Trim(parameters, "0123456789;:") == "" {
			l.pen.apply(parameters)
			l.style = l.pen.style()
			l.colors.WriteString(sequence)
		}
	} else if body, ok := strings.CutPrefix(sequence, "\x1b]8;"); ok {
		_, l.url, _ = strings.Cut(strings.TrimSuffix(strings.TrimSuffix(body, "\x1b\\"), "\a"), ";")
		if strings.ContainsFunc(l.url, unicode.IsControl) || !utf8.ValidString(l.url) {
			l.url = ""
		}
	}
	return max(size, 1)
}
