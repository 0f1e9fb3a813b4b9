package ops

import (
	"context"
	"fmt"
	"io"

	"github.com/action-tui/action/internal/pack"
	"github.com/action-tui/action/internal/pack/module"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// PackGroup is the heading of the packs' commands.
const PackGroup = "Packs"

type packRunArgs struct {
	Pack   string `json:"pack" arg:"" help:"The pack's name."`
	Action string `json:"action" arg:"" help:"An action of its TypeScript adapter."`
	valueArgs
}

func (a *packRunArgs) summary() string { return a.Pack + " " + a.Action }

// PackRunOp returns the operation that runs an adapter's action. The store is asked for only then.
func PackRunOp(store func() *pack.Store) Op {
	return Define(Spec{
		Name: "pack run", Summary: "Do one of the actions of a pack's TypeScript adapter.", Group: PackGroup, Effect: Acts, Timeout: ReadTimeout,
		Examples: []string{"pack run reviews approve --value title='Fix login'"},
	}, func(ctx context.Context, call Call, args *packRunArgs) (*module.Outcome, error) {
		return store().Run(ctx, module.On{Engine: call.Engine, Request: call.Request("", surface.Action{})}, args.Pack, args.Action, args.Value)
	}, func(w io.Writer, outcome *module.Outcome) {
		for _, step := range outcome.Steps {
			WriteResult(w, step.Verb, step.Result)
		}
		for _, missed := range outcome.Missed {
			fmt.Fprintln(w, "failed, and the adapter went on:", plain.Line(missed.Message))
		}
		if outcome.Delivery == surface.Verified {
			fmt.Fprintln(w, "verified: the action's own check holds")
		} else if len(outcome.Steps) == 0 {
			fmt.Fprintln(w, "the action took no step")
		}
	})
}
