package ax

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/ax/internal/textedit"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// writesRichText reports a step that writes to a document or one of its paragraphs.
func writesRichText(step surface.Step) bool {
	return step.Target.Content != nil && (step.Action.Verb == surface.Fill || step.Action.Verb == surface.Type)
}

// richEdits returns what a step changes in its target's Content.
func richEdits(step surface.Step) []textedit.Edit {
	old := *step.Target.Content
	text := string(input.Strokes(step.Action.Text))
	if step.Action.Verb == surface.Fill {
		return textedit.Between(old, text)
	}
	if step.Action.Enter {
		text += "\n"
	}
	return []textedit.Edit{{Start: len(old), End: len(old), Text: text}}
}

// changesParagraphs reports a step that may split or join paragraphs, which only keys do.
func changesParagraphs(step surface.Step) bool {
	return slices.ContainsFunc(richEdits(step), func(edit textedit.Edit) bool {
		joins := step.Target.Role == roleDocument && strings.Contains((*step.Target.Content)[edit.Start:edit.End], "\n")
		return joins || strings.Contains(edit.Text, "\n")
	})
}

func checkRichText(text string) error {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n", r) }) {
		return surface.Errorf(surface.InvalidArgs, "a document takes no control characters but tabs and line breaks")
	}
	return checkWritable(text)
}

// writeRichText changes only the words that differ. keys is nil if the step leaves the paragraphs as they are.
func (a *Adapter) writeRichText(ctx context.Context, step surface.Step, keys *inputAction) (surface.Outcome, error) {
	office, ok := a.backend.(platform.Office)
	if !ok {
		return surface.Outcome{}, unsupported(step)
	}
	r := &rewriter{backend: a.backend, office: office, keys: keys}
	offset, err := r.begin(ctx, step)
	if err != nil {
		return surface.Outcome{}, err
	}
	old := slices.Clone(r.texts)
	want := strings.Join(old, "\n")
	// From the last to the first, so that the places of those still to come stay as they are.
	for _, edit := range slices.Backward(richEdits(step)) {
		start := offset + edit.Start
		end := offset + edit.End
		want = want[:start] + edit.Text + want[end:]
		if err := r.apply(ctx, locate(old, start), locate(old, end), edit.Text); err != nil {
			return surface.Outcome{}, r.failure(err)
		}
	}
	if !wait.Within(ctx, effectWait, pollInterval, func() bool { return r.reread(ctx, 0) == nil && sameWords(strings.Join(r.texts, "\n"), want) }) {
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "the text was written, but the document reads differently").
			After(surface.Delivered).Suggest("Look at it before you try again.")
	}
	return verified(surface.ChannelAX, "the text reads back"), nil
}

// revisesField reports a Fill that was made by editing the text of a field of several lines.
func revisesField(step surface.Step) bool {
	return step.Action.Verb == surface.Fill && step.Action.Replaces != nil && step.Target.Is(surface.StateMultiline) && step.Target.Meaning == ""
}

// reviseField changes only the words that differ, since a field may have formatting too. If the app cannot do that, it gets the whole text.
func (a *Adapter) reviseField(ctx context.Context, step surface.Step, whole platform.Operation) error {
	element := originOf(step.Target).element
	old := step.Target.Value
	for done, edit := range reversed(textedit.Between(old, step.Action.Text)) {
		err := a.backend.Splice(ctx, element, platform.Splice{Before: old[:edit.Start], Old: old[edit.Start:edit.End], New: edit.Text})
		switch {
		case err == nil:
		case done > 0:
			return surface.AsError(err).After(surface.Delivered)
		case surface.CodeOf(err) == surface.ActionNotSupported:
			return a.backend.Perform(ctx, element, whole)
		default:
			return err
		}
	}
	return nil
}

func reversed(edits []textedit.Edit) []textedit.Edit {
	slices.Reverse(edits)
	return edits
}
