package ops

import (
	"context"

	"github.com/action-tui/action/engine"
)

type snapshotArgs struct {
	Interactive bool   `json:"interactive,omitempty" short:"i" help:"Keep only targets and the containers that tell them apart."`
	Root        string `json:"root,omitempty" placeholder:"T" help:"Start from this target."`
	Depth       int    `json:"depth,omitempty" placeholder:"N" help:"Stop this many levels down."`
	All         bool   `json:"all,omitempty" help:"Read up to 200,000 nodes instead of 2,000."`
}

type findArgs struct {
	Query string `json:"query" arg:"" help:"Words, part of a name, or a target."`
	Limit int    `json:"limit,omitempty" placeholder:"N" help:"List at most this many. Default: 20."`
}

type readArgs struct {
	Target string `json:"target,omitempty" arg:"" optional:"" help:"What to read. Default: the whole surface."`
}

type readResult struct {
	Text string `json:"text"`
}

func readingOps() []Op {
	return []Op{
		Define(Spec{Name: "surfaces", Summary: "List panes and windows.", Examples: []string{"surfaces", "surfaces --json"}},
			func(ctx context.Context, call Call, _ *struct{}) (engine.Listing, error) {
				return call.Engine.Surfaces(ctx), nil
			}, writeListing),
		Define(Spec{
			Name: "snapshot", Summary: "Show a surface as a tree, with refs to act on.",
			Examples: []string{"snapshot -s Deploys -i", "snapshot -s tmux:%3"},
		}, func(ctx context.Context, call Call, args *snapshotArgs) (*engine.Snapshot, error) {
			return call.Engine.Snapshot(ctx, call.Scope(), engine.SnapshotOptions{
				Root: args.Root, Depth: args.Depth, Interactive: args.Interactive, All: args.All,
			})
		}, writeSnapshot),
		Define(Spec{
			Name: "find", Summary: "Search every surface, or one, for targets and text.",
			Examples: []string{"find 'build failed'", "find delete -s Deploys"},
		}, func(ctx context.Context, call Call, args *findArgs) (*engine.Found, error) {
			return call.Engine.Find(ctx, call.Scope(), args.Query, args.Limit)
		}, writeFound),
		Define(Spec{
			Name: "read", Summary: "Print the text of a surface or a target.",
			Examples: []string{"read -s tmux:%3", "read textbox:Release -s Deploys"},
		}, func(ctx context.Context, call Call, args *readArgs) (readResult, error) {
			text, err := call.Engine.Read(ctx, call.Scope(), args.Target)
			return readResult{Text: text}, err
		}, writeRead),
	}
}
