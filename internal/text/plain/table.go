package plain

import (
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Cut shortens text to at most limit characters and an ellipsis.
func Cut(text string, limit int) string {
	count := 0
	for offset := range text {
		count++
		if count > limit {
			return text[:offset] + "…"
		}
	}
	return text
}

// WriteTable aligns rows of equal length by display width, which text/tabwriter
// gets wrong for wide characters. Columns with nothing below the header are left out.
func WriteTable(w io.Writer, rows [][]string, hasHeader bool) {
	if len(rows) == 0 {
		return
	}
	widths := make([]int, len(rows[0]))
	used := make([]bool, len(rows[0]))
	for r, row := range rows {
		for c, cell := range row {
			widths[c] = max(widths[c], ansi.StringWidth(Line(cell)))
			used[c] = used[c] || cell != "" && (r > 0 || !hasHeader)
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for c, cell := range row {
			if used[c] {
				cell = Line(cell)
				line.WriteString(cell + strings.Repeat(" ", widths[c]-ansi.StringWidth(cell)+2))
			}
		}
		_, _ = io.WriteString(w, strings.TrimRight(line.String(), " ")+"\n")
	}
}
