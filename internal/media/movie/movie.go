// Package movie writes a series of pictures as an animated GIF, or through ffmpeg as video.
package movie

import (
	"image"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/text/export"
	"github.com/action-tui/action/surface"
)

// Writer takes pictures of one size, each with the time since the first.
type Writer interface {
	// Add reports false when there is no room for more.
	Add(picture *image.RGBA, at time.Duration) (bool, error)
	// Finish shows the last picture until the given time, and completes the file.
	Finish(end time.Duration) error
}

// videoFormats maps an extension to ffmpeg's name for it, and to its family.
var videoFormats = map[string]struct {
	name string
	kind export.Kind
}{
	".mp4": {"mp4", export.MP4}, ".mov": {"mov", export.MP4}, ".webm": {"webm", export.Matroska}, ".mkv": {"matroska", export.Matroska},
}

// For returns the kind of movie that a file name asks for, and the way to start one.
func For(name string, fps int) (kind export.Kind, start func(path string) Writer, err error) {
	extension := strings.ToLower(filepath.Ext(name))
	if extension == ".gif" {
		return export.GIF, func(path string) Writer { return &gifWriter{path: path} }, nil
	}
	format, ok := videoFormats[extension]
	if !ok {
		return kind, nil, surface.Errorf(surface.InvalidArgs, "cannot tell what to write from the name %s", filepath.Base(name)).
			Suggest("End it in .gif, or for video in %s.", strings.Join(slices.Sorted(maps.Keys(videoFormats)), ", "))
	}
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		return kind, nil, surface.Errorf(surface.PlatformNotSupported, "video needs ffmpeg, which is not installed").Suggest("Install it, or record a .gif.")
	}
	start = func(path string) Writer {
		return &videoWriter{ffmpeg: ffmpeg, path: path, format: format.name, fps: fps}
	}
	return format.kind, start, nil
}
