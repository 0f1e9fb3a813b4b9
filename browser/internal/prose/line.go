package prose

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// line is the leaf that is being written.
type line struct {
	// leaf is nil between leaves.
	leaf *surface.TextBlock
	// text is that of its last run.
	text strings.Builder
	// space and breaks are owed before whatever comes next, so none is left at a leaf's end.
	space  bool
	breaks int
	// runs counts all that has been added to any leaf.
	runs int
}

// clean drops what a terminal cannot show: control characters, marks that have no width, and the glyphs of icon fonts.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case r == '\u200b', r == '\u00ad', r == '\ufeff', unicode.Is(unicode.Co, r):
			return -1
		case r == '\u00a0', r == '\u2028', r == '\u2029':
			return ' '
		default:
			return r
		}
	}, plain.Text(text))
}

func oneLine(text string) string { return strings.Join(strings.Fields(clean(text)), " ") }

func (b *builder) addWords(text string, node *surface.Node) {
	text = strings.ReplaceAll(clean(text), "\t", " ")
	words := strings.Trim(text, " ")
	b.space = b.space || strings.HasPrefix(text, " ")
	if words != "" {
		b.add(surface.Inline{Text: words}, node)
		b.space = strings.HasSuffix(text, " ")
	}
}

func (b *builder) addVerbatim(text string, node *surface.Node) {
	text = clean(text)
	switch {
	case text == "":
	case b.top().shape.kind == surface.BlockCode:
		b.add(surface.Inline{Text: text}, node)
	case strings.TrimSpace(text) == "":
		b.space = true
	default:
		b.add(surface.Inline{Text: strings.ReplaceAll(text, "\t", " ")}, node)
	}
}

// add appends a run, in the style and with the target of the open element unless it has its own.
func (b *builder) add(run surface.Inline, node *surface.Node) {
	s := b.top()
	if b.leaf == nil {
		b.startLeaf(cmp.Or(node, s.nearest))
	}
	if run.Target == nil && s.target != nil && (s.target.Role == surface.RoleLink || len(b.leaves) == s.targetFrom+1) {
		run.Target = s.target
	}
	if s.shape.kind != surface.BlockCode {
		run.Style = s.style
	}
	if len(b.leaf.Runs) > 0 {
		b.separate(run)
	}
	b.space = false
	b.breaks = 0
	b.write(run)
	b.runs++
	b.leaf.Anchors = append(b.leaf.Anchors, b.anchors...)
	b.anchors = nil
}

// separate writes what is owed between the last run and the next.
func (b *builder) separate(next surface.Inline) {
	last := b.leaf.Runs[len(b.leaf.Runs)-1]
	between := surface.Inline{Style: last.Style & next.Style}
	if last.Target == next.Target {
		between.Target = next.Target
	}
	isCode := b.leaf.Kind == surface.BlockCode
	touches := !isCode && (last.Kind != surface.InlineText && next.Kind != surface.InlineText || last.Kind == surface.InlineToggle || next.Kind >= surface.InlineField)
	switch {
	case b.breaks > 0 && isCode:
		between.Text = strings.Repeat("\n", b.breaks)
	case b.breaks > 0:
		between.Text = strings.Repeat("\n", min(b.breaks, 2))
	case (b.space || touches) && !strings.HasSuffix(b.text.String(), " "):
		between.Text = " "
	default:
		return
	}
	b.write(between)
}

func (b *builder) write(run surface.Inline) {
	runs := b.leaf.Runs
	joins := false
	if len(runs) > 0 {
		last := runs[len(runs)-1]
		joins = run.Kind == surface.InlineText && last.Kind == surface.InlineText && last.Style == run.Style && last.Target == run.Target
	}
	if !joins {
		b.text.Reset()
		b.leaf.Runs = append(runs, run)
	}
	b.text.WriteString(run.Text)
	b.leaf.Runs[len(b.leaf.Runs)-1].Text = b.text.String()
}

func (b *builder) startLeaf(node *surface.Node) {
	s := b.top()
	b.leaf = &surface.TextBlock{Kind: s.shape.kind, Level: s.shape.level, Label: s.shape.label, Node: node}
	b.addBlock(s.into, b.leaf)
	b.leaves = append(b.leaves, b.leaf)
	if !s.inAside {
		b.lastContent = b.leaf
		b.leaf.StartsMain = b.startsMain
		b.startsMain = false
	}
}

func (b *builder) endLeaf() {
	b.leaf = nil
	b.space = false
	b.breaks = 0
}
