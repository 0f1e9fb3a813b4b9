package prose

import (
	"cmp"
	"slices"

	"github.com/action-tui/action/surface"
)

var asideNames = map[surface.Role]string{"navigation": "Navigation", "banner": "Header", "contentinfo": "Footer", "complementary": "Sidebar"}

// containerFor returns the block that an element puts around its content, or nil, and changes its scope to suit.
func (b *builder) containerFor(s *scope) *surface.TextBlock {
	if s.shape.kind != surface.BlockParagraph || s.depth >= deepestBlock {
		return nil
	}
	block := b.newContainer(s)
	if block == nil {
		return nil
	}
	block.Node = s.node
	s.isBlock = true
	s.inRow = false
	s.inItem = block.Kind == surface.BlockItem
	s.inAside = s.inAside || block.Kind == surface.BlockAside
	s.isApart = s.isApart || block.Kind == surface.BlockTable || block.Kind == surface.BlockQuote || block.Kind == surface.BlockPopup
	return block
}

func (b *builder) newContainer(s *scope) *surface.TextBlock {
	switch s.role {
	case "table", "grid", "treegrid":
		return &surface.TextBlock{Kind: surface.BlockTable}
	case surface.RoleRow:
		if s.into.Kind == surface.BlockTable {
			return &surface.TextBlock{Kind: surface.BlockRow}
		}
	case surface.RoleCell, "gridcell", "columnheader", "rowheader":
		if s.into.Kind == surface.BlockRow {
			cell := &surface.TextBlock{Kind: surface.BlockCell, Span: max(min(s.Columns, mostColumns), 1), Header: s.role == "columnheader"}
			if s.Rows > 1 {
				b.spans[cell] = s.Rows
			}
			return cell
		}
	case surface.RoleDialog, "alertdialog", "menu", "listbox":
		if isPopup(s) {
			return &surface.TextBlock{Kind: surface.BlockPopup, Label: clean(s.node.Name), Modal: s.has('o')}
		}
	case "navigation", "banner", "contentinfo", "complementary":
		if !s.inAside {
			return &surface.TextBlock{Kind: surface.BlockAside, Label: cmp.Or(clean(s.node.Name), asideNames[s.role])}
		}
	}
	switch {
	case !s.isBlock:
		return nil
	case s.tag == "li", s.role == "listitem", s.role == "treeitem":
		return &surface.TextBlock{Kind: surface.BlockItem, Label: clean(s.Label), Number: s.Number, Unmarked: s.has('n') || s.role == "treeitem"}
	case s.tag == "blockquote", s.role == "blockquote":
		return &surface.TextBlock{Kind: surface.BlockQuote}
	case s.tag == "dd":
		return &surface.TextBlock{Kind: surface.BlockIndent}
	default:
		return nil
	}
}

// isPopup tells a menu or a list that stands apart from one that is closed, is a field, or is just a site's navigation.
func isPopup(s *scope) bool {
	switch s.role {
	case "menu":
		return s.node.Is(surface.StateExpanded) || !s.inAside && !s.node.Is(surface.StateCollapsed)
	case "listbox":
		return s.tag != "select" && !s.node.Is(surface.StateCollapsed)
	default:
		return true
	}
}

// finish settles a container, which is the last child of its parent, once all that it holds is known.
func (b *builder) finish(block, parent *surface.TextBlock) {
	before := parent.Children[:len(parent.Children)-1]
	switch {
	case block.Kind == surface.BlockCell:
	case len(block.Children) == 0:
		parent.Children = before
		b.apart = b.apart || block.Apart
	case block.Kind == surface.BlockTable:
		blocks := b.settleTable(block)
		if len(blocks) > 0 {
			blocks[0].Apart = true
		}
		parent.Children = append(before, blocks...)
	case block.Kind == surface.BlockItem && len(before) > 0 && before[len(before)-1].Kind == surface.BlockItem && !startsList(block, before):
		block.Apart = hasParagraphs(before[len(before)-1])
	case block.Kind == surface.BlockItem && parent.Kind == surface.BlockItem, block.Kind == surface.BlockIndent:
		block.Apart = false
	default:
		block.Apart = block.Apart || block.Children[0].Apart
	}
}

// startsList reports an item that follows one of another kind of list.
func startsList(item *surface.TextBlock, before []*surface.TextBlock) bool {
	return (item.Label == "") != (before[len(before)-1].Label == "")
}

func hasParagraphs(item *surface.TextBlock) bool {
	return slices.ContainsFunc(item.Children[1:], func(child *surface.TextBlock) bool { return child.Apart })
}
