package canvas

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/text/plain"
)

// longestText is more characters than a panel shows of one piece of text.
const longestText = 4000

// Style is how a cell looks. A nil *Style is the terminal's default.
type Style = uv.Style

// Cell is one printable character, one or two columns wide.
type Cell struct {
	Text  string
	Style *Style
	Width int
	// At is the column that the cell had before it was squeezed or wrapped.
	At int
}

// Line is a run of cells. It cannot hold a control character, so whatever is
// drawn is safe to print.
type Line []Cell

// Text makes a line of untrusted text.
func Text(style *Style, text string) Line {
	return Line(nil).add(style, plain.Line(plain.Cut(text, longestText)))
}

// Styled makes a line of a terminal's row. It keeps colours and drops every other sequence.
func Styled(row string) Line {
	parser := ansi.GetParser()
	defer ansi.PutParser(parser)
	var line Line
	var style *Style
	for {
		start := strings.IndexByte(row, ansi.ESC)
		if start < 0 {
			return line.add(style, plain.Line(row))
		}
		line = line.add(style, plain.Line(row[:start]))
		sequence, _, length, _ := ansi.DecodeSequence(row[start:], ansi.NormalState, parser)
		if ansi.HasCsiPrefix(sequence) && parser.Command() == 'm' {
			style = Derive(style, func(next *Style) {
				uv.ReadStyle(parser.Params(), next)
				next.Attrs &^= uv.AttrBlink | uv.AttrRapidBlink
			})
		}
		row = row[start+max(length, 1):]
	}
}

// Derive returns a changed copy of a style.
func Derive(style *Style, change func(*Style)) *Style {
	var next Style
	if style != nil {
		next = *style
	}
	if change(&next); next.IsZero() {
		return nil
	}
	return &next
}

func (l Line) add(style *Style, text string) Line {
	l = slices.Grow(l, utf8.RuneCountInString(text))
	at := 0
	if len(l) > 0 {
		at = l[len(l)-1].At + l[len(l)-1].Width
	}
	for text != "" {
		cluster, width := text[:1], 1
		if text[0] >= utf8.RuneSelf || len(text) > 1 && text[1] >= utf8.RuneSelf {
			cluster, width = ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		}
		text = text[len(cluster):]
		end := at + width
		if shown, columns := agreed(cluster, width); columns > 0 && columns <= width {
			l, at = append(l, Cell{Text: shown, Style: style, Width: columns, At: at}), at+columns
		}
		for ; at < end; at++ {
			l = append(l, Cell{Text: " ", Style: style, Width: 1, At: at})
		}
	}
	return l
}

// agreed reduces a cluster whose width terminals disagree on, such as a joined
// emoji, to a character on which they agree.
func agreed(cluster string, width int) (string, int) {
	if len(cluster) == 1 {
		return cluster, width
	}
	first, size := utf8.DecodeRuneInString(cluster)
	if unicode.Is(unicode.Regional_Indicator, first) {
		return string('A' + first - 0x1F1E6), 1
	}
	sum := 0
	for _, r := range cluster {
		sum += ansi.StringWidthWc(string(r))
	}
	if sum == width && !strings.ContainsRune(cluster, '\u200d') {
		return cluster, width
	}
	return cluster[:size], ansi.StringWidthWc(cluster[:size])
}

// Join puts lines end to end.
func Join(lines ...Line) Line { return slices.Concat(lines...) }

// Spaced joins the lines that are not empty, with a space between them.
func Spaced(lines ...Line) Line {
	var joined Line
	for _, line := range lines {
		if len(joined) > 0 && len(line) > 0 {
			joined = append(joined, Cell{Text: " ", Width: 1})
		}
		joined = append(joined, line...)
	}
	return joined
}

// Width counts the line's columns.
func (l Line) Width() int {
	width := 0
	for _, cell := range l {
		width += cell.Width
	}
	return width
}

func (l Line) String() string {
	var text strings.Builder
	for _, cell := range l {
		text.WriteString(cell.Text)
	}
	return text.String()
}

// fitting counts the cells that fit in width columns.
func (l Line) fitting(width int) int {
	for i, cell := range l {
		if width -= cell.Width; width < 0 {
			return i
		}
	}
	return len(l)
}

// Cut shortens the line to width columns, and marks the cut with an ellipsis.
func (l Line) Cut(width int) Line {
	if l.fitting(width) == len(l) {
		return l
	}
	if width < 1 {
		return nil
	}
	kept := l.fitting(width - 1)
	return append(l[:kept:kept], Cell{Text: "…", Style: l[kept].Style, Width: 1})
}

// From drops the cells before the one given, and marks the cut with an ellipsis.
func (l Line) From(first int) Line {
	if first <= 1 || first >= len(l) {
		return l
	}
	return append(Line{{Text: "…", Style: l[first].Style, Width: 1}}, l[first:]...)
}

// Pad adds spaces until the line is width columns wide.
func (l Line) Pad(width int) Line {
	return Join(l, Text(nil, strings.Repeat(" ", max(0, width-l.Width()))))
}

// Trim drops the spaces at the end.
func (l Line) Trim() Line {
	for len(l) > 0 && l[len(l)-1].Text == " " {
		l = l[:len(l)-1]
	}
	return l
}

// Restyle changes the cells' styles in place, and returns the line.
func (l Line) Restyle(change func(*Style)) Line {
	var from, to *Style
	for i := range l {
		if i == 0 || l[i].Style != from {
			from, to = l[i].Style, Derive(l[i].Style, change)
		}
		l[i].Style = to
	}
	return l
}
