package surface

import (
	"strconv"
	"strings"
)

// Cell is a place in a spreadsheet, counted from zero.
type Cell struct{ Row, Column int }

const letters = 26

// FormulaCut ends a formula of which the app tells only the start.
const FormulaCut = "…"

// NoResult is the value of a formula for which the app gives no text. Calc gives none for an error, or for an empty result.
const NoResult = "(empty or error)"

// ParseCell reads a name such as B7, in either case.
func ParseCell(name string) (Cell, bool) {
	const mostLetters, mostDigits = 4, 9
	digits := strings.TrimLeftFunc(name, func(r rune) bool { return 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z' })
	column := strings.ToUpper(strings.TrimSuffix(name, digits))
	row, err := strconv.Atoi(digits)
	if err != nil || row < 1 || strconv.Itoa(row) != digits || len(digits) > mostDigits || column == "" || len(column) > mostLetters {
		return Cell{}, false
	}
	number := 0
	for _, letter := range column {
		number = number*letters + int(letter-'A') + 1
	}
	return Cell{Row: row - 1, Column: number - 1}, true
}

// String returns the cell's name.
func (c Cell) String() string { return c.Letters() + strconv.Itoa(c.Row+1) }

// Letters returns the name of the cell's column.
func (c Cell) Letters() string {
	name := ""
	for number := c.Column + 1; number > 0; number = (number - 1) / letters {
		name = string(rune('A'+(number-1)%letters)) + name
	}
	return name
}

// IsSheet reports a table whose rows hold the cells of a spreadsheet.
func (n *Node) IsSheet() bool {
	return len(n.Children) > 0 && len(n.Children[0].Children) > 0 && n.Children[0].Children[0].Cell != nil
}
