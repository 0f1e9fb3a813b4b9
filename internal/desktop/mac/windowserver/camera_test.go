package windowserver_test

import (
	"context"
	"testing"

	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/internal/desktop/unasked"
	"github.com/action-tui/action/surface"
)

type countingCamera struct{ pictures int }

func (c *countingCamera) Photograph(context.Context, surface.NativeWindow) (surface.Picture, error) {
	c.pictures++
	return surface.Picture{}, nil
}

func TestTheFirstPictureIsOneThatWasAskedFor(t *testing.T) {
	counter := &countingCamera{}
	camera := windowserver.New(mactest.StartDesktop(t).Paths).Guard(counter)
	for want, ctx := range []context.Context{unasked.Mark(t.Context()), t.Context(), unasked.Mark(t.Context())} {
		if _, err := camera.Photograph(ctx, surface.NativeWindow{}); counter.pictures != want || (err == nil) != (want > 0) {
			t.Fatalf("%d pictures were taken, want %d: %v", counter.pictures, want, err)
		}
	}
}
