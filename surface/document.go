package surface

import "iter"

// Document is a surface's content as it is read: blocks of text in order, which point to the nodes of its tree.
// Its text holds no control character but the line feed, and the tab in code. Once an adapter has returned it, nobody changes it.
type Document struct {
	Blocks []*TextBlock
	// Digest differs between two documents that differ in a way which their trees may not show.
	Digest uint64
	// Secondary marks a document that is only one part of its surface, so that the tree is what people see first.
	Secondary bool
}

// BlockKind says what shape a block has.
type BlockKind uint8

// The kinds up to BlockRule are leaves, which have Runs. The others have Children.
const (
	BlockParagraph BlockKind = iota
	BlockHeading
	// BlockCode keeps its spaces.
	BlockCode
	BlockRule
	// BlockItem is an item of a list. Items that follow each other are one list.
	BlockItem
	BlockQuote
	// BlockIndent is a definition under its term.
	BlockIndent
	// BlockTable holds only rows, and BlockRow only cells.
	BlockTable
	BlockRow
	BlockCell
	// BlockAside is what surrounds the content: navigation, a header, a footer or a sidebar.
	BlockAside
	// BlockPopup is a dialog or a menu that lies over the content.
	BlockPopup
)

// TextBlock is one part of a Document.
type TextBlock struct {
	Kind     BlockKind
	Runs     []Inline
	Children []*TextBlock
	// Node is the nearest that the tree has to the block. It may be nil.
	Node *Node
	// Label is an item's number as the page spells it, the language of code, or the name of an aside or a popup.
	Label string
	// Level is a heading's, from 1 to 6. Number is that of an item that has a Label. Span counts a cell's columns.
	Level, Number, Span int
	// Anchors are the fragments of addresses that lead to a leaf.
	Anchors []string

	// Apart asks for space between the block and the one before it.
	Apart bool
	// Unmarked is an item without a bullet, Header a row that names the columns, and Modal a popup that takes all input.
	Unmarked, Header, Modal bool
	// StartsMain marks the first leaf of the main content.
	StartsMain bool
	// ScrollsUp and ScrollsDown mark the first and the last leaf of something that can scroll further that way, and may then show more.
	ScrollsUp, ScrollsDown bool
}

// IsLeaf reports a block that holds no others.
func (b *TextBlock) IsLeaf() bool { return b.Kind <= BlockRule }

// Leaves yields the leaves among some blocks and inside them, in order.
func Leaves(blocks []*TextBlock) iter.Seq[*TextBlock] {
	return func(yield func(*TextBlock) bool) { walkLeaves(blocks, yield) }
}

func walkLeaves(blocks []*TextBlock, yield func(*TextBlock) bool) bool {
	for _, block := range blocks {
		if block.IsLeaf() && !yield(block) || !walkLeaves(block.Children, yield) {
			return false
		}
	}
	return true
}

// InlineKind says what an Inline stands for.
type InlineKind uint8

// The kinds.
const (
	InlineText InlineKind = iota
	// InlineImage has the words that stand for a picture.
	InlineImage
	// InlineButton has the words on a button.
	InlineButton
	// InlineField has what to show while its node has no value.
	InlineField
	// InlineFilledSecret is a password field that is not empty.
	InlineFilledSecret
	// InlineToggle is the box of a check box, a switch or a radio button. It has no words.
	InlineToggle
)

// TextStyle is a set of ways in which text stands out.
type TextStyle uint8

// The styles.
const (
	StyleStrong TextStyle = 1 << iota
	StyleEmphasis
	StyleCode
	StyleStruck
)

// Inline is a run of text in one style, or one control.
type Inline struct {
	Kind  InlineKind
	Style TextStyle
	Text  string
	// Target is the link or the control that the run is part of, or nil.
	Target *Node
	// Source is the address of an image.
	Source string
}
