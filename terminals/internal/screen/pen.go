package screen

import (
	"slices"
	"strconv"
	"strings"
)

// pen is the colour and style in force, each kept as its SGR parameters. It
// lets every row start with its own colours instead of inheriting them.
type pen [penSlots]string

// Slots 1 to 9 are the styles with those SGR numbers.
const (
	foreground = iota + 10
	background
	underlineColour
	penSlots
)

func (p *pen) apply(parameters string) {
	fields := strings.Split(parameters, ";")
	for i := 0; i < len(fields); i++ {
		field := fields[i]
		number, _, hasParts := strings.Cut(field, ":")
		code, _ := strconv.Atoi(number)
		if (code == 38 || code == 48 || code == 58) && !hasParts && i+1 < len(fields) {
			end := i + 3
			if fields[i+1] == "2" {
				end = i + 5
			}
			end = min(end, len(fields))
			field = strings.Join(fields[i:end], ";")
			i = end - 1
		}
		p.set(code, field)
	}
}

func (p *pen) set(code int, field string) {
	switch {
	case code == 0:
		*p = pen{}
	case code <= 9:
		p[code] = field
	case code == 22:
		p[1] = ""
		p[2] = ""
	case code >= 23 && code <= 29:
		p[code-20] = ""
	case code == 39, code == 49, code == 59:
		p[foreground+code/10-3] = ""
	case code >= 30 && code <= 38, code >= 90 && code <= 97:
		p[foreground] = field
	case code >= 40 && code <= 48, code >= 100 && code <= 107:
		p[background] = field
	case code == 58:
		p[underlineColour] = field
	}
}

// numbersOf splits a colour's SGR parameters.
func numbersOf(colour string) []int {
	var numbers []int
	for field := range strings.FieldsFuncSeq(colour, func(r rune) bool { return r == ';' || r == ':' }) {
		number, _ := strconv.Atoi(field)
		numbers = append(numbers, number)
	}
	return numbers
}

// isFaint reports dim text, or a grey that is far from both black and white.
func (p *pen) isFaint() bool {
	const dim = 2
	if p[dim] != "" || p[foreground] == "90" {
		return true
	}
	numbers := numbersOf(p[foreground])
	switch {
	case len(numbers) == 3:
		// These are bright black, the greys of the colour cube, and the middle of the grey ramp.
		index := numbers[2]
		return slices.Contains([]int{8, 59, 102, 145}, index) || index >= 239 && index <= 249
	case len(numbers) >= 5:
		const darkest, lightest, tint = 75, 185, 32
		rgb := numbers[len(numbers)-3:]
		return slices.Min(rgb) >= darkest && slices.Max(rgb) <= lightest && slices.Max(rgb)-slices.Min(rgb) <= tint
	default:
		return false
	}
}

func (p *pen) sequence() string {
	var set []string
	for _, field := range p {
		if field != "" {
			set = append(set, field)
		}
	}
	if len(set) == 0 {
		return ""
	}
	return "\x1b[" + strings.Join(set, ";") + "m"
}
