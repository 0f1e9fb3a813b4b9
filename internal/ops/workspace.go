package ops

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/ambiguous"
	"github.com/action-tui/action/surface"
)

// EditorFor returns the id of the editor whose workspace holds an absolute path most closely, or
// else of the only editor there is. Several are AmbiguousTarget, with the detail "surfaces".
func EditorFor(ctx context.Context, e *engine.Engine, path string) (string, error) {
	var closest []surface.Surface
	best := 0
	path = realPath(path)
	listing := e.Surfaces(ctx)
	for _, s := range listing.Surfaces {
		if s.Kind != surface.KindEditor {
			continue
		}
		switch depth := depthIn(s, path); {
		case depth > best:
			best = depth
			closest = []surface.Surface{s}
		case depth == best:
			closest = append(closest, s)
		}
	}
	switch len(closest) {
	case 0:
		none := surface.Errorf(surface.SurfaceNotFound, "no editor is running").
			Suggest("Start Neovim, or VS Code or Cursor after `action-tui editor install`.")
		return "", listing.Lacks(none, "whether an editor is running")
	case 1:
		return closest[0].ID, nil
	}
	why := "are running"
	if best > 0 {
		why = "have that workspace"
	}
	return "", ambiguous.Surfaces(closest, "%d editors %s", len(closest), why)
}

// depthIn is the length of the longest of the editor's folders that holds the path, or 0.
func depthIn(editor surface.Surface, path string) (depth int) {
	for _, folder := range append([]string{editor.Cwd}, editor.Folders...) {
		if folder == "" {
			continue
		}
		folder = strings.TrimSuffix(realPath(folder), "/") + "/"
		if strings.HasPrefix(path+"/", folder) {
			depth = max(depth, len(folder))
		}
	}
	return depth
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil && path != "" {
		return resolved
	}
	return path
}
