package reader

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

func randomBlock(random *rand.Rand, kind surface.BlockKind, depth int) *surface.TextBlock {
	pieces := []string{"word", " ", "  ", "\n", "日本語。", "e\u0301", "😀", "a/long/path/that-goes-on-and-on/to/a/file.txt"}
	kinds := []surface.BlockKind{
		surface.BlockParagraph, surface.BlockHeading, surface.BlockCode, surface.BlockItem, surface.BlockQuote, surface.BlockTable, surface.BlockPopup,
	}
	block := &surface.TextBlock{Kind: kind, Level: 1, Span: 1 + random.IntN(5)/4, Apart: random.IntN(2) == 0, Header: random.IntN(2) == 0}
	for range 1 + random.IntN(4) {
		switch {
		case block.IsLeaf():
			block.Runs = append(block.Runs, surface.Inline{Text: pieces[random.IntN(len(pieces))] + "x" + pieces[random.IntN(len(pieces))]})
		case kind == surface.BlockTable || kind == surface.BlockRow:
			block.Children = append(block.Children, randomBlock(random, kind+1, depth))
		case depth == 0:
			block.Children = append(block.Children, randomBlock(random, kinds[random.IntN(3)], 0))
		default:
			block.Children = append(block.Children, randomBlock(random, kinds[random.IntN(len(kinds))], depth-1))
		}
	}
	return block
}

func TestEveryRowFitsAndNoTextIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		document := &surface.Document{Blocks: []*surface.TextBlock{randomBlock(random, surface.BlockIndent, 2)}}
		width := 12 + random.IntN(110)
		page := LayOut(&engine.View{Observation: &surface.Observation{Document: document}}, width)
		shown := 0
		for _, each := range page.rows {
			if each.width() > width {
				t.Fatalf("a row is wider than %d: %+v", width, each.spans)
			}
			for _, s := range each.spans {
				if s.at >= 0 {
					shown += len(strings.Join(strings.Fields(s.text), ""))
				}
			}
		}
		if all := len(strings.Join(strings.Fields(page.text), "")); shown != all {
			t.Fatalf("%d bytes of %d are shown at width %d", shown, all, width)
		}
	}
}
