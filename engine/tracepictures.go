package engine

import (
	"bytes"
	"context"
	"image/png"
	"time"

	"github.com/action-tui/action/internal/state/trace"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	pictureLimit = time.Second
	// repaintWait lets the app draw what the action did.
	repaintWait = 100 * time.Millisecond
)

// pictureBefore comes before the action's own checks, so that it adds no delay between check and delivery.
func (e *Engine) pictureBefore(ctx context.Context, request Request) *surface.Captures {
	deadline, _ := ctx.Deadline()
	ctx, cancel := context.WithTimeout(ctx, min(pictureLimit, time.Until(deadline)/2))
	defer cancel()
	scope := request.Scope
	captures := &surface.Captures{}
	if l, err := e.newLocator(scope, request.Target, request.Pin); err == nil && l.pin != nil {
		scope.Surface = l.pin.place.ID
	}
	captures.Before = e.picture(ctx, scope, captures)
	return captures
}

func (e *Engine) pictureAfter(ctx context.Context, id string, captures *surface.Captures) {
	ctx, stop := extend(ctx, deliveryGrace)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, pictureLimit)
	defer cancel()
	wait.Sleep(ctx, repaintWait)
	captures.After = e.picture(ctx, Scope{Surface: id}, captures)
}

func (e *Engine) picture(ctx context.Context, scope Scope, captures *surface.Captures) []byte {
	var encoded bytes.Buffer
	taken, err := e.Capture(ctx, CaptureRequest{Scope: scope, unseen: true})
	if err == nil {
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, taken.Image)
	}
	if err != nil {
		captures.Problem = trace.Scrubbed(surface.Event{Detail: surface.AsError(err).Message}).Detail
		return nil
	}
	return encoded.Bytes()
}
