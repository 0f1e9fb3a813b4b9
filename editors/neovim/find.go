package neovim

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/surface"
)

// socketPaths lists the default sockets: $TMPDIR/nvimXXXXXX/0 up to 0.7, and since
// then nvim.PID.0 in $XDG_RUNTIME_DIR, or else in $TMPDIR/nvim.USER/XXXXXX.
func socketPaths() []string {
	var paths []string
	for _, folder := range startingWithNvim(os.TempDir()) {
		if !strings.HasPrefix(filepath.Base(folder), "nvim.") {
			paths = append(paths, filepath.Join(folder, "0"))
			continue
		}
		runs, _ := os.ReadDir(folder)
		for _, run := range runs {
			paths = append(paths, startingWithNvim(filepath.Join(folder, run.Name()))...)
		}
	}
	if runtime := os.Getenv("XDG_RUNTIME_DIR"); runtime != "" {
		paths = append(paths, startingWithNvim(runtime)...)
	}
	return paths
}

func startingWithNvim(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "nvim") {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// connectAll connects once to each of this user's Neovims.
func connectAll(ctx context.Context) (clients []*client) {
	for _, path := range socketPaths() {
		conn, pid, err := sockets.DialOwn(ctx, path)
		if err != nil {
			continue
		}
		if slices.ContainsFunc(clients, func(c *client) bool { return c.pid == pid }) {
			_ = conn.Close()
			continue
		}
		clients = append(clients, newClient(conn, path, pid))
	}
	return clients
}

func connect(ctx context.Context, id string) (wanted *client, err error) {
	for _, c := range connectAll(ctx) {
		if idOf(c.pid) == id {
			wanted = c
		} else {
			c.close()
		}
	}
	if wanted == nil {
		return nil, surface.Errorf(surface.SurfaceNotFound, "no Neovim is %q", id).Suggest("`action-tui surfaces` lists them.")
	}
	return wanted, nil
}
