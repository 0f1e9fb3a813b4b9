package browser

import (
	"hash/fnv"

	"github.com/action-tui/action/browser/internal/prose"
	"github.com/action-tui/action/surface"
)

// documentOf joins the text of a page and its frames to their tree.
func documentOf(top *frame, root *surface.Node) *surface.Document {
	nodes := map[*frame]map[int]*surface.Node{}
	framesIn := map[*surface.Node]*frame{}
	for node := range root.All() {
		if node == root {
			continue
		}
		e := elementOf(node)
		if nodes[e.frame] == nil {
			nodes[e.frame] = map[int]*surface.Node{}
		}
		nodes[e.frame][e.number] = node
		if holder := e.frame.holder; holder != nil {
			framesIn[holder.node] = e.frame
		}
	}
	digest := fnv.New64a()
	var blocksOf func(f *frame) []*surface.TextBlock
	blocksOf = func(f *frame) []*surface.TextBlock {
		if f == nil {
			return nil
		}
		_, _ = digest.Write([]byte(f.Prose))
		inFrame := func(holder *surface.Node) []*surface.TextBlock { return blocksOf(framesIn[holder]) }
		return prose.Build(f.Prose, prose.Tree{Nodes: nodes[f], Frame: inFrame})
	}
	blocks := blocksOf(top)
	return &surface.Document{Blocks: blocks, Digest: digest.Sum64()}
}
