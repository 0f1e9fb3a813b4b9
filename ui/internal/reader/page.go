// Package reader lays a document out for reading, and keeps a place in it while it changes.
package reader

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

const (
	// widestProse is in columns. Longer lines are hard to follow, though tables and code may have them.
	widestProse = 100
	// narrowestText is what indentation must leave.
	narrowestText = 12
	// shortestFold is the fewest rows that are worth folding.
	shortestFold = 3
)

// span is a part of a row in one look. Rows stay this light until they are drawn, since a page may have very many.
type span struct {
	text   string
	width  int
	look   look
	target *surface.Node
	// at is where it starts in Page.text, or -1 for what the layout has added.
	at int
}

type row struct {
	spans []span
	// leaf is an index of Page.leaves, or -1 for a row that the cursor passes over.
	leaf int
	// whole is the table's row that it is part of, if any.
	whole *surface.TextBlock
	// fold is set on the row that stands for an aside.
	fold *fold
}

type fold struct {
	// key is the same on the other pages of a site. length counts the rows below its own.
	key    string
	length int
}

type leaf struct {
	*surface.TextBlock
	// start and end are its range of Page.text, and row is its first.
	start, end, row int
}

// piece says on which row the text from an offset on lies.
type piece struct{ at, row int }

// popup is a range of leaves.
type popup struct {
	*surface.TextBlock
	first, end int
}

// Page is a view's document, laid out for one width with nothing folded. It never changes.
type Page struct {
	view   *engine.View
	width  int
	rows   []row
	leaves []leaf
	// text has a line for each leaf. lowered is the same in small letters, byte for byte.
	text, lowered string
	pieces        []piece
	// headings and folds are rows.
	headings, folds []int
	popups          []popup
	// edges are the leaves beyond which the page can scroll.
	edges []int
	// anchors lead to leaves, and rowOf to the first row of a node.
	anchors map[string]int
	rowOf   map[*surface.Node]int
	// main is the leaf at which reading starts.
	main int
}

// LayOut takes long for a large document, so it belongs off the loop. Zero stands for a usual width.
func LayOut(view *engine.View, width int) *Page {
	p := &Page{view: view, width: cmp.Or(width, widestProse), anchors: map[string]int{}, rowOf: map[*surface.Node]int{}}
	l := layout{Page: p, foldsNamed: map[string]int{}}
	blocks := view.Document.Blocks
	if modal := lastModal(blocks); modal != nil {
		// Nothing else can be used until it closes.
		blocks = []*surface.TextBlock{modal}
	}
	l.blocks(blocks, max(p.width, 1))
	p.text = l.text.String()
	p.lowered = lower(p.text)
	p.index()
	p.main = p.findMain()
	return p
}

func lastModal(blocks []*surface.TextBlock) *surface.TextBlock {
	for _, block := range slices.Backward(blocks) {
		if inner := lastModal(block.Children); inner != nil {
			return inner
		}
		if block.Modal {
			return block
		}
	}
	return nil
}

// lower leaves alone the few letters whose small form has another length.
func lower(text string) string {
	return strings.Map(func(r rune) rune {
		if small := unicode.ToLower(r); utf8.RuneLen(small) == utf8.RuneLen(r) {
			return small
		}
		return r
	}, text)
}

func (p *Page) index() {
	for y, r := range p.rows {
		if r.fold != nil {
			p.folds = append(p.folds, y)
		}
		for _, s := range r.spans {
			if s.at >= 0 {
				p.pieces = append(p.pieces, piece{at: s.at, row: y})
			}
			p.place(s.target, y)
		}
		if r.whole != nil {
			p.place(r.whole.Node, y)
		}
	}
	slices.SortFunc(p.pieces, func(a, b piece) int { return a.at - b.at })
	for i := range p.leaves {
		l := &p.leaves[i]
		l.row = p.rowAt(l.start)
		p.place(l.Node, l.row)
		if l.Kind == surface.BlockHeading {
			p.headings = append(p.headings, l.row)
		}
		if l.Node != nil && (l.ScrollsUp || l.ScrollsDown) {
			p.edges = append(p.edges, i)
		}
		for _, anchor := range l.Anchors {
			if _, isTaken := p.anchors[anchor]; !isTaken {
				p.anchors[anchor] = i
			}
		}
	}
	slices.Sort(p.headings)
}

func (p *Page) place(node *surface.Node, y int) {
	if node == nil {
		return
	}
	if _, isPlaced := p.rowOf[node]; !isPlaced {
		p.rowOf[node] = y
	}
}

// rowAt returns the row that shows an offset of the text.
func (p *Page) rowAt(offset int) int {
	at, isExact := slices.BinarySearchFunc(p.pieces, offset, func(e piece, offset int) int { return e.at - offset })
	if !isExact {
		at--
	}
	if at < 0 {
		return 0
	}
	return p.pieces[at].row
}

// foldOver returns the row of the fold that hides a row, or -1.
func (p *Page) foldOver(y int) int {
	at, _ := slices.BinarySearch(p.folds, y)
	if at > 0 && y <= p.folds[at-1]+p.rows[p.folds[at-1]].fold.length {
		return p.folds[at-1]
	}
	return -1
}

// findMain falls back on the title, if that is near enough to the top to have only the site's own things above it.
func (p *Page) findMain() int {
	if at := slices.IndexFunc(p.leaves, func(l leaf) bool { return l.StartsMain }); at >= 0 {
		return at
	}
	isContent := func(l leaf) bool { return p.foldOver(l.row) < 0 && p.rows[l.row].fold == nil }
	title := slices.IndexFunc(p.leaves, func(l leaf) bool { return l.Kind == surface.BlockHeading && l.Level == 1 && isContent(l) })
	if title >= 0 && p.leaves[title].start < len(p.text)/2 {
		return title
	}
	return max(slices.IndexFunc(p.leaves, isContent), 0)
}

func (p *Page) textOf(at int) string { return p.text[p.leaves[at].start:p.leaves[at].end] }
