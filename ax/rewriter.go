package ax

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/ax/internal/textedit"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// sameWords leaves out what the app decides: the numbers of lists, and where a page divides a paragraph.
func sameWords(a, b string) bool {
	return strings.ReplaceAll(textedit.WithoutMarkers(a), "\n", "") == strings.ReplaceAll(textedit.WithoutMarkers(b), "\n", "")
}

// position is a place in a document's paragraphs. offset is in bytes.
type position struct{ paragraph, offset int }

// locate finds an offset of the paragraphs' text, as joined by line feeds.
func locate(texts []string, offset int) position {
	at := 0
	for offset > len(texts[at]) {
		offset -= len(texts[at]) + 1
		at++
	}
	return position{at, offset}
}

// rewriter edits the paragraphs of a document.
type rewriter struct {
	backend platform.Backend
	office  platform.Office
	// keys is nil if no paragraph is split or joined.
	keys  *inputAction
	flow  []*platform.Element
	texts []string
	sent  bool
}

// begin reads the paragraphs, and returns where the target's text starts in theirs.
func (r *rewriter) begin(ctx context.Context, step surface.Step) (offset int, err error) {
	target := originOf(step.Target).element
	r.flow = []*platform.Element{target}
	if err := r.reread(ctx, 0); err != nil {
		return 0, err
	}
	now := strings.Join(r.texts, "\n")
	if at := slices.IndexFunc(r.flow, func(paragraph *platform.Element) bool { return paragraph.Handle == target.Handle }); at >= 0 {
		now = r.texts[at]
		offset = len(strings.Join(r.texts[:at+1], "\n")) - len(now)
	}
	if now != *step.Target.Content {
		return 0, platform.TextChanged()
	}
	if r.keys == nil {
		return offset, nil
	}
	// If keys would not arrive, that must show before any text has changed.
	edits := richEdits(step)
	if len(edits) == 0 {
		return offset, nil
	}
	last := locate(r.texts, offset+edits[len(edits)-1].Start)
	if err := r.placeCaret(ctx, last); err != nil {
		return 0, err
	}
	// The app has scrolled to the caret, and dropped the paragraphs that left its view.
	before := r.texts
	if err := r.reread(ctx, last.paragraph); err != nil {
		return 0, err
	}
	if !slices.Equal(before, r.texts) {
		return 0, platform.TextChanged()
	}
	return offset, nil
}

// reread reads the paragraphs again, from one near the given place that is still there.
func (r *rewriter) reread(ctx context.Context, near int) error {
	for _, from := range r.flow[max(near-1, 0):min(near+2, len(r.flow))] {
		flow, whole, err := r.office.Paragraphs(ctx, from, 2*maxParagraphs)
		if err != nil {
			return err
		}
		if whole {
			r.flow = flow
			r.texts = textsOf(flow)
			return nil
		}
	}
	return surface.Errorf(surface.ActionNotSupported, "the document cannot be read whole, or has more than %d paragraphs", 2*maxParagraphs)
}

func (r *rewriter) failure(err error) error {
	failure := surface.AsError(err)
	if !r.sent {
		return failure
	}
	failure.Message = "the edit stopped part of the way: " + failure.Message
	return failure.After(surface.Delivered).Suggest("Look at the document before you try again. Its Undo takes the changes back.")
}

// apply replaces the text between two places.
func (r *rewriter) apply(ctx context.Context, from, to position, text string) error {
	at := from.paragraph
	lines := strings.Split(text, "\n")
	if at == to.paragraph && len(lines) == 1 {
		return r.replace(ctx, at, from.offset, to.offset, text)
	}
	// Text that replaces other text takes its formatting. And Enter in an empty item would end its list.
	first := ""
	if from != to || textedit.WithoutMarkers(r.texts[at]) == "" {
		first = lines[0]
		lines[0] = ""
	}
	from, err := r.replaceAcross(ctx, from, to, first)
	if err != nil {
		return err
	}
	// Each new paragraph is split off the first, and filled afterwards, so that the app does not correct its text.
	for _, line := range slices.Backward(lines[1:]) {
		rest := r.texts[at][from.offset:]
		if err := r.split(ctx, from); err != nil {
			return err
		}
		from.offset = len(r.texts[at])
		start := position{paragraph: at + 1}
		if marker := textedit.Marker(r.texts[at+1]); !strings.HasPrefix(rest, marker) {
			start.offset = len(marker)
		}
		if err := r.insert(ctx, start, line); err != nil {
			return err
		}
	}
	return r.insert(ctx, from, lines[0])
}

// insert leaves out an item's number where the app has supplied one.
func (r *rewriter) insert(ctx context.Context, at position, text string) error {
	if at.offset > 0 && len(textedit.Marker(r.texts[at.paragraph])) == at.offset {
		text = strings.TrimPrefix(text, textedit.Marker(text))
	}
	return r.splice(ctx, at.paragraph, at.offset, at.offset, text)
}

// replaceAcross empties paragraphs before it joins them, so that the one that is left keeps its style. It returns the place after the new text.
func (r *rewriter) replaceAcross(ctx context.Context, from, to position, text string) (position, error) {
	rest := r.texts[to.paragraph][to.offset:]
	end := to.offset
	for at := to.paragraph; at > from.paragraph; at-- {
		if err := r.replace(ctx, at, 0, end, ""); err != nil {
			return from, err
		}
		rest = ""
		end = len(r.texts[at-1])
	}
	if err := r.replace(ctx, from.paragraph, from.offset, end, text); err != nil {
		return from, err
	}
	after := position{from.paragraph, max(len(r.texts[from.paragraph])-len(rest), 0)}
	for range to.paragraph - from.paragraph {
		if err := r.join(ctx, from.paragraph); err != nil {
			return from, err
		}
	}
	after.offset = min(after.offset, len(r.texts[from.paragraph]))
	return after, nil
}

// replace edits what may be a list's marker apart from the rest, which the app would otherwise refuse along with it.
func (r *rewriter) replace(ctx context.Context, at, start, end int, text string) error {
	marker := len(textedit.Marker(r.texts[at]))
	if start == marker && start == end {
		return r.insert(ctx, position{at, start}, text)
	}
	if start >= marker || end <= marker {
		return r.splice(ctx, at, start, end, text)
	}
	if err := r.splice(ctx, at, marker, end, text); err != nil {
		return err
	}
	return r.splice(ctx, at, start, marker, "")
}

func (r *rewriter) splice(ctx context.Context, at, start, end int, text string) error {
	old := r.texts[at]
	if end > len(old) {
		return platform.TextChanged()
	}
	if old[start:end] == text {
		return nil
	}
	if err := r.backend.Splice(ctx, r.flow[at], platform.Splice{Before: old[:start], Old: old[start:end], New: text}); err != nil {
		return err
	}
	r.sent = true
	r.texts[at] = old[:start] + text + old[end:]
	if start >= len(textedit.Marker(old)) {
		return nil
	}
	now, err := r.backend.Reread(ctx, r.flow[at])
	if err == nil && now.Content != nil {
		r.texts[at] = *now.Content
	}
	return err
}

func (r *rewriter) split(ctx context.Context, at position) error {
	head := r.texts[at.paragraph][:at.offset]
	rest := r.texts[at.paragraph][at.offset:]
	wasItem := textedit.Marker(head) != ""
	if err := r.press(ctx, at, "enter"); err != nil {
		return err
	}
	if wasItem && r.texts[at.paragraph] == "" || at.paragraph+1 == len(r.texts) || !startAlike(r.texts[at.paragraph+1], rest) {
		return surface.Errorf(surface.ActionFailed, "Enter did not start a new paragraph")
	}
	// Enter makes the app correct the word before it.
	return r.restore(ctx, at.paragraph, head)
}

// startAlike compares two readings of a paragraph, of which either may end where its page does.
func startAlike(a, b string) bool {
	a = textedit.WithoutMarkers(a)
	b = textedit.WithoutMarkers(b)
	return (a == "") == (b == "") && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

func (r *rewriter) join(ctx context.Context, at int) error {
	if at+1 >= len(r.texts) {
		return platform.TextChanged()
	}
	own := r.texts[at]
	next := r.texts[at+1]
	if err := r.press(ctx, position{at, len(own)}, "delete"); err != nil {
		return err
	}
	_, size := utf8.DecodeRuneInString(next)
	if size > 0 && at+1 < len(r.texts) && r.texts[at] == own && r.texts[at+1] == next[size:] {
		// They were one paragraph on two pages, so the key took a character.
		return r.restore(ctx, at+1, next)
	}
	return nil
}

// restore undoes what a key did to a paragraph's words.
func (r *rewriter) restore(ctx context.Context, at int, want string) error {
	if sameWords(r.texts[at], want) {
		return nil
	}
	for _, edit := range slices.Backward(textedit.Between(r.texts[at], want)) {
		if err := r.replace(ctx, at, edit.Start, edit.End, edit.Text); err != nil {
			return err
		}
	}
	return nil
}

// press presses a key at a place, and waits for the paragraphs to change.
func (r *rewriter) press(ctx context.Context, at position, key string) error {
	if err := r.placeCaret(ctx, at); err != nil {
		return err
	}
	before := slices.Clone(r.texts)
	if _, err := r.keys.session.Press(ctx, surface.Key{Name: key}); err != nil {
		return err
	}
	r.sent = true
	if err := r.keys.session.Settle(ctx); err != nil {
		return err
	}
	if !wait.Within(ctx, effectWait, pollInterval, func() bool {
		return r.reread(ctx, at.paragraph) == nil && at.paragraph < len(r.texts) && !slices.Equal(before, r.texts)
	}) {
		return surface.Errorf(surface.ActionFailed, "the app does not let paragraphs be split or joined there, as at the edge of a table")
	}
	return nil
}

func (r *rewriter) placeCaret(ctx context.Context, at position) error {
	paragraph := r.flow[at.paragraph]
	inspector := r.keys.inspector
	place := func() (has bool, err error) {
		err = r.office.PlaceCaret(ctx, paragraph, r.texts[at.paragraph][:at.offset])
		wait.Within(ctx, focusWait, pollInterval, func() bool {
			if err == nil {
				has, err = inspector.HasFocus(ctx, paragraph)
			}
			return has || err != nil
		})
		return has, err
	}
	has, err := place()
	if err == nil && !has && inspector.Focus(ctx, paragraph) == nil {
		has, err = place()
	}
	if err == nil && !has {
		return surface.Errorf(surface.ActionNotSupported, "keys would not reach the document").With("check", "supported")
	}
	return err
}
