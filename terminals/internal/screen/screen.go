// Package screen turns a terminal's text into a Screen and a tree of targets.
// The text is untrusted: only its characters and colours come through.
package screen

import (
	"strings"
	"unicode"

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
	source Capture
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
	// styles is empty for a line in the default style.
	styles []styleChange
}

type run struct{ start, end int }

type link struct {
	start, end int
	url        string
}

// Parse lays a capture out. With colour, it also fills Screen.Styled.
func Parse(capture Capture, colour bool) *Page {
	raw := strings.Split(strings.TrimSuffix(capture.Text, "\n"), "\n")
	// Our width for a character can differ from the terminal's, so never wrap more rows than the screen has to spare.
	l := layout{cols: max(capture.Cols, 1), spareRows: capture.Rows - len(raw), colour: colour}
	page := &Page{lines: make([]line, len(raw)), cursor: capture.Cursor, source: capture}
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

// Capture returns what the page was made from.
func (p *Page) Capture() Capture { return p.source }

// Lines returns the logical lines.
func (p *Page) Lines() []string {
	lines := make([]string, len(p.lines))
	for i, l := range p.lines {
		lines[i] = l.text
	}
	return lines
}

// Solid returns a line's text from a byte offset on, without the parts that are dim or grey, as hints and placeholders are.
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
		from := max(start, rowStart)
		to := min(end, rowEnd)
		if from < to {
			spans = append(spans, surface.Span{Row: l.row + nth, Col: width(l.text[rowStart:from]), Width: width(l.text[from:to])})
		}
	}
	return spans
}

func width(text string) int {
	if isPrintableASCII(text) {
		return len(text)
	}
	return ansi.StringWidth(text)
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// WithoutBorder returns a line without the box that is drawn around it.
func WithoutBorder(line string) string { return strings.TrimFunc(line, IsBorder) }

// IsBorder reports a blank, or a character from which boxes are drawn.
func IsBorder(r rune) bool { return unicode.IsSpace(r) || r >= 0x2500 && r <= 0x259f }
