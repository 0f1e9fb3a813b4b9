package ops

import (
	"context"
	"fmt"
	"io"

	"github.com/action-tui/action/engine"
)

// Entry is the libraries' own operation, for callers that hold a ref for longer than its snapshot is kept.
func Entry() Op {
	return Define(Spec{Name: "entry", Summary: "Turn a ref into a target that carries its whole identity."},
		func(_ context.Context, call Call, args *targetArgs) (engine.Entry, error) {
			return call.Engine.Entry(call.Scope(), args.Target)
		}, func(w io.Writer, entry engine.Entry) { fmt.Fprintln(w, entry.Target) })
}
