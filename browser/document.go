package browser

import (
	"context"
	"hash/fnv"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/prose"
	"github.com/action-tui/action/surface"
)

// readDocument reads the text of a page whose tree has just been read, and of its frames.
func readDocument(ctx context.Context, top *frame, root *surface.Node) (*surface.Document, error) {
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
	var read func(ctx context.Context, f *frame) ([]*surface.TextBlock, error)
	read = func(ctx context.Context, f *frame) ([]*surface.TextBlock, error) {
		text, err := f.call(ctx, "the text", "readProse", arguments{})
		if err != nil {
			return nil, err
		}
		_, _ = digest.Write([]byte(text))
		return prose.Build(text, prose.Tree{Nodes: nodes[f], Frame: func(holder *surface.Node) []*surface.TextBlock {
			inner := framesIn[holder]
			if inner == nil {
				return nil
			}
			limited, cancel := context.WithTimeout(ctx, driver.CapWait(ctx, frameTimeout))
			defer cancel()
			blocks, err := read(limited, inner)
			if err != nil {
				return []*surface.TextBlock{{Node: holder, Runs: []surface.Inline{{Kind: surface.InlineImage, Text: "a frame that could not be read"}}}}
			}
			return blocks
		}}), nil
	}
	blocks, err := read(ctx, top)
	return &surface.Document{Blocks: blocks, Digest: digest.Sum64()}, err
}
