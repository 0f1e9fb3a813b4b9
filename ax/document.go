package ax

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/ax/internal/textedit"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	roleDocument  surface.Role = "document"
	roleParagraph surface.Role = "paragraph"
	// A document is read this many paragraphs each way from its view: nearParagraphs unasked, and at most maxParagraphs.
	nearParagraphs, maxParagraphs = 150, 5000
)

// loadDocument adds the paragraphs that lie before and after the view.
func (p *pager) loadDocument(ctx context.Context, document *platform.Element) error {
	office, ok := p.backend.(platform.Office)
	seek := p.options.Seek
	wanted := p.options.All || p.options.Document || seek != nil && canBeInDocument(seek.Role)
	if !ok || seek != nil && !wanted {
		return nil
	}
	reach := nearParagraphs
	if wanted {
		reach = maxParagraphs
	}
	flow, whole, err := office.Paragraphs(ctx, document, reach)
	if err != nil {
		return err
	}
	shown := map[string]bool{}
	p.noteHandles(document, shown)
	isShown := func(paragraph *platform.Element) bool { return shown[paragraph.Handle] }
	first := max(slices.IndexFunc(flow, isShown), 0)
	document.Children = slices.Concat(flow[:first], document.Children, slices.DeleteFunc(slices.Clone(flow[first:]), isShown))
	switch {
	case whole:
		document.Content = new(strings.Join(textsOf(flow), "\n"))
	case wanted:
		document.Can &^= platform.SetText | platform.AppendText
		p.cannotRead("the document shows only the paragraphs around its view")
	default:
		p.leftOut = append(p.leftOut, fmt.Sprintf("the document shows the %d paragraphs around its view", len(flow)))
	}
	return nil
}

func canBeInDocument(role surface.Role) bool {
	return slices.Contains([]surface.Role{"", roleDocument, roleParagraph, surface.RoleHeading, surface.RoleText}, role)
}

func (p *pager) noteHandles(element *platform.Element, handles map[string]bool) {
	handles[element.Handle] = true
	for _, child := range slices.Concat(element.Children, p.rows[element]) {
		p.noteHandles(child, handles)
	}
}

func textsOf(paragraphs []*platform.Element) []string {
	texts := make([]string, len(paragraphs))
	for i, paragraph := range paragraphs {
		texts[i] = *paragraph.Content
	}
	return texts
}

// documentOf returns a window's content for reading: a word processor's document, or else its largest field of several lines.
func documentOf(tree *surface.Node) *surface.Document {
	var field *surface.Node
	for node := range tree.All() {
		switch {
		case node.Is(surface.StateHidden) || node.Meaning != "":
		case node.Role == roleDocument && node.Content != nil:
			return newDocument(blocksOf(node), false)
		case isField(node) && node.Is(surface.StateMultiline) && node.Rect != nil && (field == nil || area(node) > area(field)):
			field = node
		}
	}
	if field == nil {
		return nil
	}
	var blocks []*surface.TextBlock
	for line := range strings.SplitSeq(field.Value, "\n") {
		blocks = append(blocks, leafOf(surface.BlockCode, field, line))
	}
	return newDocument(blocks, true)
}

func area(node *surface.Node) int { return node.Rect.W * node.Rect.H }

func newDocument(blocks []*surface.TextBlock, secondary bool) *surface.Document {
	digest := fnv.New64a()
	for leaf := range surface.Leaves(blocks) {
		fmt.Fprintln(digest, leaf.Level, leaf.Runs[0].Text)
	}
	return &surface.Document{Blocks: blocks, Digest: digest.Sum64(), Secondary: secondary}
}

func leafOf(kind surface.BlockKind, node *surface.Node, text string) *surface.TextBlock {
	text = plain.Text(strings.ReplaceAll(text, "\r", ""))
	if kind != surface.BlockCode {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	return &surface.TextBlock{Kind: kind, Node: node, Runs: []surface.Inline{{Text: text}}}
}

func blocksOf(parent *surface.Node) []*surface.TextBlock {
	const deepestHeading = 6
	var blocks []*surface.TextBlock
	for _, node := range parent.Children {
		switch {
		case node.Content != nil && strings.TrimSpace(*node.Content) == "":
		case node.Content != nil:
			leaf := leafOf(surface.BlockParagraph, node, *node.Content)
			if node.Role == surface.RoleHeading {
				leaf.Kind = surface.BlockHeading
				leaf.Level = min(max(originOf(node).element.Level, 1), deepestHeading)
			}
			leaf.Apart = !endsWithItem(blocks) || textedit.Marker(*node.Content) == ""
			blocks = append(blocks, leaf)
		case node.Role == "table" && len(node.Children) > 0:
			blocks = append(blocks, tableOf(node))
		case node.Role == roleImage && node.Name != "":
			image := leafOf(surface.BlockParagraph, node, node.Name)
			image.Runs[0].Kind = surface.InlineImage
			image.Apart = true
			blocks = append(blocks, image)
		default:
			blocks = append(blocks, blocksOf(node)...)
		}
	}
	return blocks
}

// endsWithItem reports whether the last of the blocks is an item of a list.
func endsWithItem(blocks []*surface.TextBlock) bool {
	return len(blocks) > 0 && blocks[len(blocks)-1].IsLeaf() && textedit.Marker(blocks[len(blocks)-1].Runs[0].Text) != ""
}

func tableOf(node *surface.Node) *surface.TextBlock {
	table := &surface.TextBlock{Kind: surface.BlockTable, Node: node, Apart: true}
	for _, row := range node.Children {
		block := &surface.TextBlock{Kind: surface.BlockRow, Node: row}
		for _, cell := range row.Children {
			block.Children = append(block.Children, &surface.TextBlock{Kind: surface.BlockCell, Node: cell, Children: blocksOf(cell)})
		}
		table.Children = append(table.Children, block)
	}
	return table
}
