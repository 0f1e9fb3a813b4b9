package screen

import (
	"image/color"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Style is how a character is drawn. It is zero in a capture without colours.
type Style struct {
	// Ink and Fill are the colours of the text and of its background, as SGR parameters. The default is "".
	Ink, Fill                       string
	Bold, Faint, Underline, Reverse bool
	Struck                          bool
}

// styleChange says that a style starts at a byte of a line.
type styleChange struct {
	at    int
	style Style
}

func (p *pen) style() Style {
	const bold, underline, reverse, struck = 1, 4, 7, 9
	return Style{
		Ink: p[foreground], Fill: p[background],
		Bold: p[bold] != "", Faint: p.isFaint(), Underline: p[underline] != "", Reverse: p[reverse] != "",
		Struck: p[struck] != "",
	}
}

// StyleAt returns the style of a byte of one of the Lines.
func (p *Page) StyleAt(line, at int) Style {
	changes := p.lines[line].styles
	next := sort.Search(len(changes), func(i int) bool { return changes[i].at > at })
	if next == 0 {
		return Style{}
	}
	return changes[next-1].style
}

// IsSameColour reports whether one Style's Ink is the colour of another's Fill.
func IsSameColour(ink, fill string) bool {
	// The code of a fill is ten more than that of its ink.
	const toFill = 10
	end := strings.IndexAny(ink+";", ";:")
	code, err := strconv.Atoi(ink[:end])
	return err == nil && fill == strconv.Itoa(code+toFill)+ink[end:]
}

// IsVivid reports a colour of a Style that is clearly neither black, white nor grey.
func IsVivid(colour string) bool {
	numbers := numbersOf(colour)
	var shown color.Color
	switch count := len(numbers); {
	case count == 1:
		return numbers[0]%10 >= 1 && numbers[0]%10 <= 6
	case count == 3:
		shown = ansi.IndexedColor(numbers[2])
	case count >= 5:
		shown = color.RGBA{R: uint8(numbers[count-3]), G: uint8(numbers[count-2]), B: uint8(numbers[count-1])}
	default:
		return false
	}
	const leastSpread = 60 << 8
	r, g, b, _ := shown.RGBA()
	return max(r, g, b)-min(r, g, b) >= leastSpread
}

// IsRed reports the terminal's own red, in which tools print their errors.
func IsRed(ink string) bool {
	return slices.Contains([]string{"31", "91", "38;5;1", "38;5;9", "38;5;160", "38;5;196"}, ink)
}
