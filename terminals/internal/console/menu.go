package console

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	markers = ">❯›▶▸➤→●"
	// A menu may have descriptions between its choices, and hints such as "Esc to cancel" after them.
	linesBetweenChoices = 3
	linesAfterMenu      = 4
)

var (
	numberedChoice = regexp.MustCompile(`(?:^[\s│┃▌|]*|\s\s+)([` + markers + `] ?)?[\[(]?(\d{1,2})[.)\]] +`)
	keyHint        = regexp.MustCompile(`(?i)\b(esc|escape|enter|return|tab|arrows?|ctrl|select|choose|cancel|quit)\b|[↑↓⏎↵]`)
	shortcut       = regexp.MustCompile(` +\((\w|esc|enter|tab|shift\+tab|ctrl\+\w)\)$`)
)

// menu finds a list of choices at the end of the screen. A list is only a menu
// if one item is marked or a question stands after it: agents write lists too.
func (f *Frame) menu(lines []string, last int) *prompt {
	asked := numberedMenu(lines, last)
	if asked == nil && !f.readsLines() {
		asked = pointerMenu(lines, last)
	}
	if asked == nil {
		return nil
	}
	first := asked.choices[0].line
	end := asked.choices[0].line
	for _, c := range asked.choices {
		first = min(first, c.line)
		end = max(end, c.line)
	}
	after := withoutBorder(lines[last])
	askedAfter := last > end && strings.ContainsAny(after[len(after)-1:], "?:>]#") && (f.readsLines() || len(after) > 1 && f.Page.Cursor().Line == last)
	// If an input box or output stands below the list, the list is no longer being asked.
	over := slices.ContainsFunc(lines[end+1:last+1], func(line string) bool {
		text := withoutBorder(line)
		isDescription := text == "" || strings.Index(line, text) > 0
		return markerOf(text) != "" || !isDescription && !keyHint.MatchString(text)
	})
	if !askedAfter && (asked.marked < 0 || over) {
		return nil
	}
	asked.question = questionAbove(lines, first)
	asked.wording = wording(lines, first, end)
	if asked.question == "" {
		asked.question = after
	}
	return asked
}

func markerOf(text string) string {
	if r, size := utf8.DecodeRuneInString(text); strings.ContainsRune(markers, r) && (size == len(text) || text[size] == ' ' || text[size] >= 0x80) {
		return text[:size]
	}
	return ""
}

// numberedMenu reads upwards until it has every number from 1, in any layout of columns.
func numberedMenu(lines []string, last int) *prompt {
	byNumber := map[int]choice{}
	marked := 0
	allowance := linesAfterMenu
	for at := last; at >= 0 && allowance >= 0; at-- {
		if withoutBorder(lines[at]) == "" {
			continue
		}
		allowance--
		// The expression is slow, and most lines cannot match it.
		if !strings.Contains(lines[at], ". ") && !strings.Contains(lines[at], ") ") && !strings.Contains(lines[at], "] ") {
			continue
		}
		matches := numberedChoice.FindAllStringSubmatchIndex(lines[at], -1)
		for i, m := range matches {
			end := len(lines[at])
			if i+1 < len(matches) {
				end = matches[i+1][0]
			}
			key := lines[at][m[4]:m[5]]
			text := withoutBorder(lines[at][m[1]:end])
			number, _ := strconv.Atoi(key)
			if _, repeated := byNumber[number]; repeated || text == "" {
				return nil
			}
			// A description may follow the name, past a gap.
			name, _, _ := strings.Cut(text, "  ")
			byNumber[number] = choice{name: shortcut.ReplaceAllString(name, ""), key: key, line: at, start: m[4], end: m[1] + len(name)}
			allowance = linesBetweenChoices
			if m[2] >= 0 {
				marked = number
			}
		}
		if _, complete := byNumber[1]; complete {
			break
		}
	}
	asked := &prompt{marked: marked - 1}
	for number := 1; number <= len(byNumber); number++ {
		c, ok := byNumber[number]
		if !ok {
			return nil
		}
		asked.choices = append(asked.choices, c)
	}
	if len(asked.choices) < 2 {
		return nil
	}
	return asked
}

// pointerMenu reads choices without numbers: one line has a marker, the others
// line up with it, and a question stands right above them.
func pointerMenu(lines []string, last int) *prompt {
	const mostChoices = 20
	at := last
	for at >= 0 && last-at <= mostChoices && markerOf(strings.TrimSpace(lines[at])) == "" {
		at--
	}
	if at < 0 || last-at > mostChoices {
		return nil
	}
	indent := func(line string) int {
		return utf8.RuneCountInString(line) - utf8.RuneCountInString(strings.TrimLeft(line, " "+markers))
	}
	fits := func(i int) bool {
		return i >= 0 && i <= last && withoutBorder(strings.TrimLeft(lines[i], " "+markers)) != "" && indent(lines[i]) == indent(lines[at]) &&
			(i == at || markerOf(strings.TrimSpace(lines[i])) == "") && !strings.Contains(lines[i], "?")
	}
	first := at
	end := at
	for fits(first - 1) {
		first--
	}
	for fits(end + 1) {
		end++
	}
	above := lastLines(lines[:first], 1)
	if !fits(at) || first == end || len(lastLines(lines[end+1:], 3)) > 2 || len(above) == 0 || !strings.Contains(above[0], "?") {
		return nil
	}
	asked := &prompt{marked: at - first}
	for i := first; i <= end; i++ {
		text := strings.TrimLeft(lines[i], " "+markers)
		name := withoutBorder(text)
		start := len(lines[i]) - len(text)
		asked.choices = append(asked.choices, choice{name: name, line: i, start: start, end: start + len(name)})
	}
	return asked
}

// questionAbove returns the nearest line above a menu that ends in "?", or else the nearest line.
func questionAbove(lines []string, first int) string {
	nearest := ""
	for _, line := range slices.Backward(lastLines(lines[:first], 6)) {
		text := withoutBorder(line)
		if strings.HasSuffix(text, "?") {
			return text
		}
		if nearest == "" {
			nearest = text
		}
	}
	return nearest
}
