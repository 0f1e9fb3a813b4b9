// Package screen turns a terminal's text into a Screen and a tree of targets.
// The text is untrusted: only its characters and colours come through.
package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/surface"
)

// Capture is a terminal's visible text, as its host gives it.
type Capture struct {
	// Text has one line for each logical line, so wrapped rows are joined. It
	// may hold SGR colours and OSC 8 links.
	Text       string
	Cols, Rows int
	// Cursor is where the cursor is, also while it is hidden.
	Cursor       surface.Span
	CursorHidden bool
}

// Page is a capture laid out in rows.
type Page struct {
	Screen *surface.Screen
	lines  []line
	cursor surface.Span
}

// line is a logical line, with tabs expanded.
type line struct {
	text string
	row  int
	// breaks are the offsets at which its second and later rows start.
	breaks []int
	links  []link
	// faint are the runs of bytes that are drawn dim or grey.
	faint []run
}

type run struct{ start, end int }

type link struct {
	start, end int
	url        string
}

// Parse lays a capture out. With colour, it also fills Screen.Styled.
func Parse(capture Capture, colour bool) *Page {
	raw := strings.Split(strings.TrimSuffix(capture.Text, "\n"), "\n")
	// Our idea of a character's width can differ from the terminal's, so no
	// more rows are wrapped than the screen has to spare.
	l := layout{cols: max(capture.Cols, 1), spareRows: capture.Rows - len(raw), colour: colour}
	page := &Page{lines: make([]line, len(raw)), cursor: capture.Cursor}
	texts := make([]string, len(raw))
	for i, text := range raw {
		page.lines[i] = l.add(text)
		texts[i] = strings.TrimRight(page.lines[i].text, " ")
	}
	page.Screen = &surface.Screen{
		Cols: capture.Cols, Rows: capture.Rows, Lines: l.rows, Styled: l.styled,
		Text: strings.TrimRight(strings.Join(texts, "\n"), "\n"),
	}
	if !capture.CursorHidden {
		page.Screen.Cursor = &surface.Span{Row: capture.Cursor.Row, Col: capture.Cursor.Col, Width: 1}
	}
	return page
}

// Lines returns the logical lines.
func (p *Page) Lines() []string {
	lines := make([]string, len(p.lines))
	for i, l := range p.lines {
		lines[i] = l.text
	}
	return lines
}

// Solid returns one of the Lines from a byte on, without what is drawn dim or grey, as hints and placeholders are.
func (p *Page) Solid(line, from int) string {
	l := p.lines[line]
	var solid strings.Builder
	for _, faint := range l.faint {
		if from < faint.start {
			solid.WriteString(l.text[from:faint.start])
		}
		from = max(from, faint.end)
	}
	return solid.String() + l.text[min(from, len(l.text)):]
}

// Cursor says where the cursor is, also while it is hidden.
type Cursor struct {
	// Line indexes Lines, and is -1 when the cursor is on none of them.
	Line, Col     int
	Before, After string
}

// Cursor splits the cursor's logical line at the cursor.
func (p *Page) Cursor() Cursor {
	for i, l := range p.lines {
		if nth := p.cursor.Row - l.row; nth >= 0 && nth <= len(l.breaks) {
			start, end := l.rowBounds(nth)
			row := ansi.Truncate(l.text[start:end], p.cursor.Col, "")
			// A capture may leave out the blanks between the text and the cursor.
			blanks := strings.Repeat(" ", max(0, p.cursor.Col-width(row)))
			return Cursor{Line: i, Col: p.cursor.Col, Before: l.text[:start] + row + blanks, After: l.text[start+len(row):]}
		}
	}
	return Cursor{Line: -1}
}

func (l line) rowBounds(nth int) (start, end int) {
	end = len(l.text)
	if nth > 0 {
		start = l.breaks[nth-1]
	}
	if nth < len(l.breaks) {
		end = l.breaks[nth]
	}
	return start, end
}

// spans returns the cells that the bytes from start to end occupy.
func (l line) spans(start, end int) []surface.Span {
	var spans []surface.Span
	for nth := range len(l.breaks) + 1 {
		rowStart, rowEnd := l.rowBounds(nth)
		if from, to := max(start, rowStart), min(end, rowEnd); from < to {
			spans = append(spans, surface.Span{Row: l.row + nth, Col: width(l.text[rowStart:from]), Width: width(l.text[from:to])})
		}
	}
	return spans
}

func width(text string) int {
	if isSimple(text) {
		return len(text)
	}
	return ansi.StringWidth(text)
}

func isSimple(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// layout carries colours and links from one line to the next, as a terminal does.
type layout struct {
	cols, spareRows int
	colour          bool
	rows, styled    []string

	pen      pen
	faint    bool
	url      string
	graphics bool

	current      line
	text, colors strings.Builder
	col          int
}

func (l *layout) add(raw string) line {
	l.current = line{row: len(l.rows)}
	if !l.colour && !l.faint && l.url == "" && len(raw) <= l.cols && isSimple(raw) {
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
	if l.faint {
		l.markFaint(len(cluster))
	}
	l.text.WriteString(cluster)
	l.col += cells
	if l.colour {
		l.colors.WriteString(l.drawn(cluster))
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

// drawn shows the letters of the line-drawing character set as the lines they stand for.
func (l *layout) drawn(cluster string) string {
	if at := strings.Index("jklmnqtuvwx", cluster); l.graphics && at >= 0 {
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
			l.faint = l.pen.isFaint()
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
