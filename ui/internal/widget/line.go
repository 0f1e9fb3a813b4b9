// Package widget has the parts that panels and dialogs are drawn with, on a Lip Gloss canvas.
//
// Observed text is untrusted, so it reaches the canvas only as a Line, which cannot hold a control character.
package widget

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/text/plain"
)

// longestText is more characters than a panel shows of one piece of text.
const longestText = 4000

// Cell is one printable character, one or two columns wide.
type Cell struct {
	Text string
	// Style is nil for the terminal's default.
	Style *uv.Style
	Width int
	// At is the column that the cell had before it was squeezed or wrapped.
	At int
}

// Line is a run of styled characters that is safe to print.
type Line []Cell

// Text makes a line of untrusted text.
func Text(style lipgloss.Style, text string) Line {
	if text == "" {
		return nil
	}
	return Line(nil).add(cellStyle(style), printable(text))
}

// Plain is Text with no style.
func Plain(text string) Line { return Line(nil).add(nil, printable(text)) }

// Mark is the symbol of one of the theme's marks.
func Mark(mark lipgloss.Style) Line { return Text(mark, mark.Value()) }

func printable(text string) string { return plain.Line(plain.Cut(text, longestText)) }

// Styled makes a line of a terminal's row. It keeps colours and drops every other sequence.
func Styled(row string) Line {
	parser := ansi.GetParser()
	defer ansi.PutParser(parser)
	var line Line
	var style *uv.Style
	for {
		start := strings.IndexByte(row, ansi.ESC)
		if start < 0 {
			return line.add(style, plain.Line(row))
		}
		line = line.add(style, plain.Line(row[:start]))
		sequence, _, length, _ := ansi.DecodeSequence(row[start:], ansi.NormalState, parser)
		if ansi.HasCsiPrefix(sequence) && parser.Command() == 'm' {
			next := valueOf(style)
			uv.ReadStyle(parser.Params(), &next)
			next.Attrs &^= uv.AttrBlink | uv.AttrRapidBlink
			style = &next
		}
		row = row[start+max(length, 1):]
	}
}

func (l Line) add(style *uv.Style, text string) Line {
	l = slices.Grow(l, utf8.RuneCountInString(text))
	at := 0
	if len(l) > 0 {
		at = l[len(l)-1].At + l[len(l)-1].Width
	}
	for text != "" {
		cluster := text[:1]
		width := 1
		if text[0] >= utf8.RuneSelf || len(text) > 1 && text[1] >= utf8.RuneSelf {
			cluster, width = ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		}
		text = text[len(cluster):]
		end := at + width
		if shown, columns := portable(cluster, width); columns > 0 && columns <= width {
			l = append(l, Cell{Text: shown, Style: style, Width: columns, At: at})
			at += columns
		}
		for ; at < end; at++ {
			l = append(l, Cell{Text: " ", Style: style, Width: 1, At: at})
		}
	}
	return l
}

// portable reduces a cluster whose width terminals disagree on, such as a joined
// emoji, to a character on which they agree.
func portable(cluster string, width int) (string, int) {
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

// render returns the line with its styles as escape sequences, for Lip Gloss and Bubbles.
func (l Line) render() string {
	var text strings.Builder
	for len(l) > 0 {
		run := 1
		for run < len(l) && l[run].Style == l[0].Style {
			run++
		}
		style := valueOf(l[0].Style)
		text.WriteString(style.Styled(l[:run].String()))
		l = l[run:]
	}
	return text.String()
}

// fitting counts the cells that fit in width columns.
func (l Line) fitting(width int) int {
	for i, cell := range l {
		width -= cell.Width
		if width < 0 {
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
	return Join(l, Plain(strings.Repeat(" ", max(0, width-l.Width()))))
}

// Trim drops the spaces at the end.
func (l Line) Trim() Line {
	for len(l) > 0 && l[len(l)-1].Text == " " {
		l = l[:len(l)-1]
	}
	return l
}
