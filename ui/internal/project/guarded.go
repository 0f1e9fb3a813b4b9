package project

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// guardedPlace returns the place around a folder that macOS asks the person about when an app first reads in it, or "".
func guardedPlace(home, folder string) string {
	// Its file systems ignore letter case.
	folder = strings.ToLower(folder) + "/"
	for _, name := range []string{"Desktop", "Documents", "Downloads", "Library/Mobile Documents"} {
		if place := strings.ToLower(filepath.Join(home, name)) + "/"; strings.HasPrefix(folder, place) {
			return place
		}
	}
	// Each disk and each provider is a place of its own.
	for _, parent := range []string{"/volumes/", strings.ToLower(filepath.Join(home, "Library/CloudStorage")) + "/"} {
		if inside, ok := strings.CutPrefix(folder, parent); ok && inside != "" {
			name, _, _ := strings.Cut(inside, "/")
			return parent + name + "/"
		}
	}
	return ""
}

// unguarded drops the surfaces whose folder could raise a dialog. An editor has permissions of its own, while a place in
// which this process or a tmux pane works is one that the terminal has been asked about.
func unguarded(surfaces []surface.Surface, home, own string) []surface.Surface {
	open := []string{"", guardedPlace(home, own)}
	for _, s := range surfaces {
		if scheme := surface.Scheme(s.ID); scheme == "tmux" || scheme == "shell" {
			open = append(open, guardedPlace(home, Folder(s)))
		}
	}
	return slices.DeleteFunc(slices.Clone(surfaces), func(s surface.Surface) bool { return !slices.Contains(open, guardedPlace(home, Folder(s))) })
}

// readable returns the surfaces whose folders can be read without the person having asked.
func readable(surfaces []surface.Surface) []surface.Surface {
	if runtime.GOOS != "darwin" {
		return surfaces
	}
	home, _ := os.UserHomeDir()
	own, _ := os.Getwd()
	return unguarded(surfaces, home, own)
}
