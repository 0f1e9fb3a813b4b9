package engine

import (
	"context"
	"strings"

	"github.com/action-tui/action/surface"
)

// Read returns the text of a target, or of the whole surface if target is empty.
func (e *Engine) Read(ctx context.Context, scope Scope, target string) (string, error) {
	reading, err := e.ReadPart(ctx, scope, target)
	return reading.Text, err
}

// Reading is a text, with what the surface holds beyond it.
type Reading struct {
	Text string `json:"text"`
	// Formula is that of a cell of a spreadsheet.
	Formula string `json:"formula,omitempty"`
	Omission
}

// Omission says what a read could not reach.
type Omission struct {
	Truncated bool   `json:"truncated,omitempty"`
	Rest      string `json:"rest,omitempty"`
}

// omission is for a read of a container, for which all that can be read has been asked for.
func (v *View) omission(at int) Omission {
	for _, e := range v.entries[at:v.entries[at].end] {
		if e.node.Is(surface.StatePartial) && !e.node.Is(surface.StateHidden) {
			return Omission{Truncated: true, Rest: "A code editor may hold more than the lines that it draws. " +
				"To get all of its text, `press` ctrl+a into it (cmd+a on a Mac), and read it again."}
		}
	}
	if v.Partial == "" || v.entries[at].end == at+1 {
		return Omission{}
	}
	return Omission{Truncated: true, Rest: strings.TrimSuffix(v.Partial, ".") + "."}
}

// ReadPart is Read that also says what was out of reach, such as the cells of a spreadsheet that are not in view.
func (e *Engine) ReadPart(ctx context.Context, scope Scope, target string) (Reading, error) {
	l, err := e.newLocator(scope, target, nil)
	if err != nil {
		return Reading{}, err
	}
	view, at, err := l.once(ctx, surface.ObserveOptions{All: target == ""})
	if err == nil && view.Partial != "" && view.entries[at].end > at+1 && target != "" {
		view, at, err = l.once(ctx, surface.ObserveOptions{All: true})
	}
	if err != nil {
		return Reading{}, err
	}
	if err := view.unreadable(); err != nil {
		return Reading{}, err
	}
	node := view.entries[at].node
	if node.Is(surface.StateSecure) {
		return Reading{}, surface.Errorf(surface.ActionNotSupported, "%s is a password field, and is never read", describe(node))
	}
	e.noteLook(l.scope, view, true)
	return Reading{Text: view.Text(node), Formula: node.Formula, Omission: view.omission(at)}, nil
}

// unreadable keeps a title alone from passing for a window's content.
func (v *View) unreadable() error {
	if v.Len() == 1 && v.Screen == nil && v.Partial != "" {
		return surface.Errorf(surface.ActionNotSupported, "%s cannot be read: %s", v.title(), v.Partial)
	}
	return nil
}

// ReadRows returns rows of a terminal, both ends included, with wrapped ones
// joined. Row 0 is the top of the screen, and negative rows are scrollback.
func (e *Engine) ReadRows(ctx context.Context, scope Scope, from, to int) (string, error) {
	if from > to {
		return "", surface.Errorf(surface.InvalidArgs, "row %d comes after row %d", from, to)
	}
	l, err := e.newLocator(scope, "", nil)
	if err != nil {
		return "", err
	}
	view, _, err := l.once(ctx, surface.ObserveOptions{})
	if err != nil {
		return "", err
	}
	scrollback, ok := view.adapter.(surface.Scrollback)
	if !ok || view.Screen == nil {
		return "", surface.Errorf(surface.ActionNotSupported, "%s has no scrollback to read", view.Surface.ID).Suggest("Read it without a range.")
	}
	e.noteLook(l.scope, view, true)
	return scrollback.ReadRows(ctx, view.Observation, from, to)
}

// Text returns what a node says: a terminal's screen, a field's value, or the
// text inside a container, one line for each row or piece.
func (v *View) Text(node *surface.Node) string {
	at, own := v.positions()[node]
	switch {
	case !own:
		return ""
	case node == v.Tree && v.Screen != nil:
		return v.Screen.Text
	case node.Is(surface.StateSecure):
		return ""
	case node.Value != "" || node.Cell != nil || node.Takes(surface.Fill) && node.Content == nil:
		return node.Value
	case node.IsSheet():
		return strings.Join(v.lines(at, at, nil), "\n")
	}
	if lines := v.lines(at, at, nil); len(lines) > 0 {
		return strings.Join(lines, "\n")
	}
	return node.Name
}

func (v *View) lines(at, top int, lines []string) []string {
	if sheet := v.entries[at].node; sheet.IsSheet() {
		for _, row := range sheetValues(sheet) {
			lines = append(lines, strings.Join(row, "\t"))
		}
		return lines
	}
	for child := at + 1; child < v.entries[at].end; child = v.entries[child].end {
		e := v.entries[child]
		if !v.sameVisibility(top, child) {
			continue
		}
		if e.node.Cell != nil {
			lines = append(lines, e.node.Value)
			continue
		}
		if e.node.Role == surface.RoleRow && e.end > child+1 {
			lines = append(lines, strings.Join(v.lines(child, top, nil), "\t"))
			continue
		}
		if e.folded != "" && !v.repeatsParent(child, top) {
			lines = append(lines, e.node.Name)
		}
		if e.node.Value != "" && e.node.Value != e.node.Name && !e.node.Is(surface.StateSecure) {
			lines = append(lines, e.node.Value)
		}
		lines = v.lines(child, top, lines)
	}
	return lines
}
