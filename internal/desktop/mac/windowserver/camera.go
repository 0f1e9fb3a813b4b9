package windowserver

import (
	"context"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/surface"
)

// MayCapture fails without the Screen Recording permission. It never prompts.
func (s *Server) MayCapture() error {
	g, err := s.load()
	if err == nil && !g.mayCapture() {
		return mac.Denied("Screen Recording")
	}
	return err
}

// Guard returns a camera that refuses where macOS would give a picture of the wallpaper.
func (s *Server) Guard(camera surface.Camera) surface.Camera { return guarded{s, camera} }

type guarded struct {
	server *Server
	camera surface.Camera
}

func (g guarded) Photograph(ctx context.Context, window surface.NativeWindow) (surface.Picture, error) {
	for _, check := range []func() error{g.server.Unlocked, g.server.MayCapture} {
		if err := check(); err != nil {
			return surface.Picture{}, err
		}
	}
	return g.camera.Photograph(ctx, window)
}
