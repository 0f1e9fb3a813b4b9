// Package prose makes the blocks of a document from the lines of the page script's readProse, and the page's tree.
package prose

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
)

// deepestBlock keeps what walks the blocks from nesting without end. Deeper ones join the block around them.
const deepestBlock = 40

// Tree is what has been observed of the same document.
type Tree struct {
	// Nodes are keyed by the script's numbers.
	Nodes map[int]*surface.Node
	// Frame returns the blocks of the document that a node shows.
	Frame func(holder *surface.Node) []*surface.TextBlock
}

// element is one that the script has opened. js/prose.js explains the flags.
type element struct {
	node       *surface.Node
	role       surface.Role
	tag, flags string
	extras
}

type extras struct {
	Anchors                      []string
	Label                        string
	Level, Number, Columns, Rows int
}

func (e *element) has(flag byte) bool { return strings.IndexByte(e.flags, flag) >= 0 }

// setting is what an element passes on to those inside it.
type setting struct {
	into  *surface.TextBlock
	depth int
	// shape is what a leaf starts as.
	shape leafShape
	style surface.TextStyle
	// target takes the text. Unless it is a link, it does so only in the leaf that follows targetFrom others.
	target     *surface.Node
	targetFrom int
	// nearest is the innermost node.
	nearest                *surface.Node
	inRow, inAside, inItem bool
	// inChoices is set in a list box.
	inChoices bool
}

type leafShape struct {
	kind  surface.BlockKind
	level int
	label string
}

// scope is an open element.
type scope struct {
	element
	setting
	// own is the container that it opened, if any.
	own *surface.TextBlock
	// isBlock is set if it ends a leaf, and isApart if it also asks for space.
	isBlock, isApart bool
	// leavesBefore and runsBefore are the builder's counts when it opened.
	leavesBefore, runsBefore int
}

type builder struct {
	tree   Tree
	scopes []scope
	leaves []*surface.TextBlock
	line
	// control is the one whose inside is being passed over, or nil.
	control *control
	// What follows waits for the next block.
	anchors           []string
	apart, startsMain bool

	// lastContent is the last leaf that is not in an aside.
	lastContent *surface.TextBlock
	// placed is the last leaf that has been given the node of its element.
	placed *surface.TextBlock
	spans  map[*surface.TextBlock]int
}

// Build returns a document's blocks. It makes the best of lines that it does not understand.
func Build(text string, tree Tree) []*surface.TextBlock {
	root := &surface.TextBlock{Kind: surface.BlockIndent}
	b := &builder{tree: tree, scopes: []scope{{setting: setting{into: root}}}, spans: map[*surface.TextBlock]int{}}
	for row := range strings.SplitSeq(text, "\n") {
		if row != "" {
			b.take(row[0], row[1:])
		}
	}
	for len(b.scopes) > 1 {
		b.close()
	}
	b.endLeaf()
	if len(b.leaves) > 0 {
		last := b.leaves[len(b.leaves)-1]
		last.Anchors = append(last.Anchors, b.anchors...)
	}
	return root.Children
}

func (b *builder) take(sign byte, rest string) {
	number, rest, _ := strings.Cut(rest, "\t")
	key, _ := strconv.Atoi(number)
	node := b.tree.Nodes[key]
	switch {
	case b.control != nil:
		b.takeInControl(sign, rest)
	case sign == '<':
		b.open(parseElement(node, rest))
	case sign == '>' && len(b.scopes) > 1:
		b.close()
	case sign == '"':
		b.addWords(rest, node)
	case sign == '\'':
		b.addVerbatim(rest, node)
	case sign == '/':
		b.breaks++
	}
}

func parseElement(node *surface.Node, text string) element {
	e := element{}
	e.flags, text, _ = strings.Cut(text, "\t")
	e.tag, text, _ = strings.Cut(text, "\t")
	if text != "" {
		var told extras
		_ = json.Unmarshal([]byte(text), &told)
		e.extras = told
	}
	if node != nil && !node.Is(surface.StateHidden) {
		e.node = node
		e.role = node.Role
	}
	return e
}

func (b *builder) top() *scope { return &b.scopes[len(b.scopes)-1] }

func (b *builder) open(e element) {
	s := scope{element: e, setting: b.top().setting}
	s.nearest = cmp.Or(e.node, s.nearest)
	s.style = styleOf(&e, s.style)
	s.isBlock = e.has('b') && !s.inRow
	s.isApart = s.isBlock && (e.has('m') || e.tag == "p") && (!s.inItem || e.role != "list")
	s.own = b.containerFor(&s)
	s.shapeLeaves()
	s.inRow = s.inRow || e.has('r') && s.shape.kind != surface.BlockCode
	// A choice keeps its description beside it, or that would look like the next choice.
	s.inRow = s.inRow || s.inChoices && (e.role == surface.RoleOption || e.role == surface.RoleLink)
	s.inChoices = s.inChoices || e.role == "listbox"
	b.part(&s)
	b.space = b.space || e.has('g')
	b.anchors = append(b.anchors, e.Anchors...)
	b.startsMain = b.startsMain || e.role == "main"
	s.leavesBefore = len(b.leaves)
	s.runsBefore = b.runs
	if s.own != nil {
		b.addBlock(s.into, s.own)
		s.into = s.own
		s.depth++
	}
	if takesText(&e) {
		s.target = e.node
		s.targetFrom = len(b.leaves)
		if b.leaf != nil {
			s.targetFrom--
		}
	}
	b.scopes = append(b.scopes, s)
	b.addOwnContent(b.top())
}

func styleOf(e *element, around surface.TextStyle) surface.TextStyle {
	style := around &^ (surface.StyleStrong | surface.StyleEmphasis)
	if e.has('B') {
		style |= surface.StyleStrong
	}
	if e.has('I') {
		style |= surface.StyleEmphasis
	}
	switch e.tag {
	case "code", "kbd", "samp", "tt":
		style |= surface.StyleCode
	case "del", "s", "strike":
		style |= surface.StyleStruck
	}
	return style
}

// shapeLeaves makes a heading or code of the leaves inside an element.
func (s *scope) shapeLeaves() {
	switch {
	case s.shape.kind == surface.BlockCode:
		s.isApart = false
		return
	case s.role == surface.RoleHeading:
		level, _ := strconv.Atoi(strings.TrimPrefix(s.tag, "h"))
		s.shape = leafShape{kind: surface.BlockHeading, level: max(min(cmp.Or(s.Level, level, 2), 6), 1)}
		s.inRow = true
	case s.tag == "pre", s.isBlock && s.has('C'):
		s.shape = leafShape{kind: surface.BlockCode, label: oneLine(s.Label)}
		s.inRow = false
	default:
		return
	}
	s.isBlock = true
	s.isApart = s.shape.kind == surface.BlockHeading || s.tag == "pre" || s.isApart
}

// part does what the start and the end of an element do to the text around it.
func (b *builder) part(s *scope) {
	switch {
	case s.isBlock && b.top().shape.kind == surface.BlockCode:
		if b.leaf != nil {
			b.breaks = max(b.breaks, 1)
		}
	case s.isBlock:
		b.endLeaf()
		b.apart = b.apart || s.isApart
	case s.has('b'):
		b.space = true
	}
}

func (b *builder) close() {
	b.nameIfEmpty(b.top())
	s := *b.top()
	b.scopes = b.scopes[:len(b.scopes)-1]
	b.part(&s)
	inside := b.leaves[s.leavesBefore:]
	if s.isBlock && s.node != nil && len(inside) == 1 && b.leaf == nil && b.placed != inside[0] {
		b.placed = inside[0]
		b.placed.Node = s.node
	}
	if len(inside) > 0 && s.has('u') {
		inside[0].ScrollsUp = true
	}
	if len(inside) > 0 && s.has('d') {
		last := inside[len(inside)-1]
		if !s.inAside && b.lastContent != nil {
			last = b.lastContent
		}
		last.ScrollsDown = true
	}
	if s.own != nil {
		b.finish(s.own, b.top().into)
	}
}

func (b *builder) addBlock(into, block *surface.TextBlock) {
	block.Apart = b.apart
	b.apart = false
	into.Children = append(into.Children, block)
}
