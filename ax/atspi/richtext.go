package atspi

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

var _ platform.Office = (*backend)(nil)

const (
	roleParagraph     role = 73
	roleDocumentFrame role = 82
	roleHeading       role = 83
	roleDocumentText  role = 94
	roleDocumentEmail role = 96
)

// isTextDocument reports the document of a word processor.
func (o *object) isTextDocument() bool {
	return o.page == nil && (o.role == roleDocumentText || o.role == roleDocumentFrame || o.role == roleDocumentEmail)
}

// isParagraph reports a paragraph or a heading of such a document. Calc's formula bar is a paragraph too, and writing to it can crash Calc.
func (o *object) isParagraph() bool {
	return (o.role == roleParagraph || o.role == roleHeading) && o.ifaces.has(ifaceText) && o.textDocument() != nil
}

// textDocument returns the document around the object, or nil.
func (o *object) textDocument() *object {
	for up := o.parent; up != nil; up = up.parent {
		if up.isTextDocument() {
			return up
		}
	}
	return nil
}

func (w *walker) readHeadingLevel(o *object) {
	if o.role == roleHeading && o.isParagraph() {
		w.call(o.ref, "Accessible.GetAttributes", func(r reply) { o.level, _ = strconv.Atoi(at[map[string]string](r, 0)["level"]) })
	}
}

func (o *object) describeRichText(e *platform.Element) {
	editable := o.states.has(stateEditable)
	switch {
	case o.isParagraph():
		e.Content = new(o.text)
		e.Level = o.level
		editable = editable && o.ifaces.has(ifaceEditableText)
	case o.isTextDocument() && o.find((*object).isParagraph) != nil:
		e.Content = new("")
	default:
		return
	}
	e.States = slices.DeleteFunc(e.States, func(state surface.State) bool { return state == surface.StateMultiselectable })
	if editable {
		e.Can |= platform.SetText | platform.AppendText
	}
}

// Paragraphs follows the links between paragraphs, because Writer lists only those that are on screen.
func (b *backend) Paragraphs(ctx context.Context, element *platform.Element, reach int) ([]*platform.Element, bool, error) {
	const flowsTo, flowsFrom = 10, 11
	from := objectOf(element)
	walk := from.tree.walker()
	walk.shallow = true
	document := cmp.Or(from.textDocument(), from)
	var before, after []*object
	whole := true
	var follow func(target ref, kind uint32, found *[]*object)
	follow = func(target ref, kind uint32, found *[]*object) {
		walk.call(target, "Accessible.GetRelationSet", func(r reply) {
			next := related(r, kind)
			switch {
			case next.isNull() || walk.seen[next]:
			case len(*found) >= reach:
				whole = false
			default:
				paragraph := document.child(next, 0)
				*found = append(*found, paragraph)
				follow(next, kind, found)
				walk.visit(paragraph)
			}
		})
	}
	start, err := from.firstParagraph(ctx, walk.batch)
	if err == nil && !start.isNull() {
		after = append(after, document.child(start, 0))
		walk.visit(after[0])
		follow(start, flowsTo, &after)
		follow(start, flowsFrom, &before)
		err = walk.run(ctx)
	}
	if err != nil {
		return nil, false, from.tree.app.failure(err)
	}
	slices.Reverse(before)
	var flow []*platform.Element
	for _, paragraph := range slices.Concat(before, after) {
		if paragraph.states.has(stateDefunct) || !paragraph.isParagraph() {
			return nil, false, nil
		}
		flow = append(flow, paragraph.element())
	}
	return flow, whole && len(flow) > 0, nil
}

// firstParagraph returns the object itself if it is one. A document's headers and footnotes lie deeper than its main text.
func (o *object) firstParagraph(ctx context.Context, calls *batch) (ref, error) {
	if o.isParagraph() {
		return o.ref, nil
	}
	listed, err := calls.ask(ctx, o.ref, "Accessible.GetChildren")
	for _, child := range refsAt(listed, 0) {
		r, err := calls.ask(ctx, child, "Accessible.GetRole")
		if kind := role(at[uint32](r, 0)); err != nil || kind == roleParagraph || kind == roleHeading {
			return child, err
		}
	}
	return ref{}, err
}

func related(relations reply, kind uint32) ref {
	for _, relation := range at[[][]any](relations, 0) {
		if targets := refsAt(relation, 1); at[uint32](relation, 0) == kind && len(targets) > 0 {
			return targets[0]
		}
	}
	return ref{}
}

// measuredText is an object's text, with the unit of its offsets.
type measuredText struct {
	text string
	// inUTF16 is set for an app that counts as LibreOffice and Qt do, and not in characters.
	inUTF16 bool
}

func (t measuredText) length(part string) int32 {
	if t.inUTF16 {
		return int32(len(utf16.Encode([]rune(part))))
	}
	return int32(utf8.RuneCountInString(part))
}

func (d *delivery) measure(ctx context.Context, o *object) (measuredText, error) {
	var now measuredText
	d.get(o.ref, "Text.CharacterCount", func(count reply) {
		d.call(o.ref, "Text.GetText", func(r reply) {
			now.text = at[string](r, 0)
			now.inUTF16 = utf8.RuneCountInString(now.text) != int(at[int32](count, 0))
		}, int32(0), at[int32](count, 0))
	})
	err := d.run(ctx)
	return now, err
}

// withText runs an operation on an element whose text must still start as given.
func withText(ctx context.Context, element *platform.Element, start string, operate func(*delivery, *object, measuredText) error) error {
	o := objectOf(element)
	d, err := o.tree.app.newDelivery(ctx)
	if err != nil {
		return err
	}
	defer d.direct.close()
	now, err := d.measure(ctx, o)
	switch {
	case err != nil:
	case !strings.HasPrefix(now.text, start):
		err = platform.TextChanged()
	default:
		err = operate(d, o, now)
	}
	return d.outcome(err)
}

// Splice inserts after the first old character, whose formatting the new text then takes, and deletes around it.
func (b *backend) Splice(ctx context.Context, element *platform.Element, splice platform.Splice) error {
	return withText(ctx, element, splice.Before+splice.Old, func(d *delivery, o *object, now measuredText) error {
		start := now.length(splice.Before)
		remove := func(from, to int32) error {
			if from == to {
				return nil
			}
			return d.send(ctx, o.ref, "EditableText.DeleteText", from, to)
		}
		if splice.New == "" {
			return remove(start, start+now.length(splice.Old))
		}
		_, size := utf8.DecodeRuneInString(splice.Old)
		middle := start + now.length(splice.Old[:size])
		if err := d.insertText(ctx, o, middle, splice.New); err != nil {
			return err
		}
		// Only now may the text hold a character that tells the units apart.
		grown, err := d.measure(ctx, o)
		if err != nil {
			return err
		}
		if splice.Old == "" || !strings.HasPrefix(grown.text, splice.Before+splice.Old[:size]+splice.New) {
			// Old text goes only once the new is there. Reading back tells what became of it.
			return nil
		}
		rest := middle + grown.length(splice.New)
		if err := remove(rest, rest+grown.length(splice.Old[size:])); err != nil {
			return err
		}
		return remove(start, middle)
	})
}

func (b *backend) PlaceCaret(ctx context.Context, paragraph *platform.Element, before string) error {
	return withText(ctx, paragraph, before, func(d *delivery, o *object, now measuredText) error {
		return d.move(ctx, o, "Text.SetCaretOffset", now.length(before))
	})
}

func (b *backend) SelectText(ctx context.Context, field *platform.Element) error {
	return withText(ctx, field, "", func(d *delivery, o *object, now measuredText) error {
		return d.move(ctx, o, "Text.AddSelection", int32(0), now.length(now.text))
	})
}

// move changes the caret or the selection, which does not count as delivering anything.
func (d *delivery) move(ctx context.Context, o *object, method string, args ...any) error {
	r, err := d.ask(ctx, o.ref, method, args...)
	if err == nil && !at[bool](r, 0) {
		return surface.Errorf(surface.ActionNotSupported, "the app does not let the caret be placed in this %s", o.role.native()).With("check", "supported")
	}
	return err
}
