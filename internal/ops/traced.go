package ops

import (
	"context"
	"reflect"

	"github.com/action-tui/action/internal/state/trace"
	"github.com/action-tui/action/surface"
)

// summarizer is for arguments that have more to tell a trace than a target and a URL. The summary holds no secret.
type summarizer interface{ summary() string }

// runTraced leaves one event for the operation, unless the engine leaves them for its actions.
func (op Op) runTraced(ctx context.Context, call Call, args any) (data any, err error) {
	if op.sessionless || op.RunsUnconfigured {
		return op.run(ctx, call, args)
	}
	// It is resolved once, since another process may move the current-session pointer.
	who, err := call.Log.Store.Identify(call.Caller())
	if err != nil {
		return nil, err
	}
	call.setCaller(who)
	event := surface.Event{
		Session: call.Session, Command: op.Name, Surface: call.Surface, DryRun: call.DryRun,
		Target: textArgument(args, "target", "element"), URL: textArgument(args, "url"),
	}
	if s, ok := args.(summarizer); ok {
		event.Argument = s.summary()
	}
	span, err := call.Log.Begin(ctx, event, trace.Options(call.Tracing()), op.Effect == Acts)
	if err != nil {
		if surface.CodeOf(err) == surface.PolicyDenied {
			surface.AsError(err).Message += "; nothing was done"
		}
		return nil, err
	}
	// If the operation panics and the front end recovers, the trace gets this error.
	err = surface.Errorf(surface.Internal, "it crashed").After(surface.Uncertain)
	defer func() { span.End(surfaceOf(data, err), err) }()
	return op.run(span.Enclose(ctx), call, args)
}

// surfaceOf returns the id of the surface that a result, or a wait that timed out, describes.
func surfaceOf(data any, err error) string {
	if err != nil {
		data = surface.AsError(err).Details["last_observed"]
	}
	if result := reflect.Indirect(reflect.ValueOf(data)); result.Kind() == reflect.Struct {
		for _, visible := range reflect.VisibleFields(result.Type()) {
			field, _ := result.FieldByIndexErr(visible.Index)
			field = reflect.Indirect(field)
			if field.IsValid() && field.CanInterface() && field.Type() == reflect.TypeFor[surface.Surface]() {
				return field.Interface().(surface.Surface).ID
			}
		}
	}
	return ""
}
