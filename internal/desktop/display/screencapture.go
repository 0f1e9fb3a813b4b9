package display

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
)

// ScreencaptureProgram is where macOS keeps its screenshot tool.
const ScreencaptureProgram = "/usr/sbin/screencapture"

// Screencapture photographs macOS windows with the system's own tool.
type Screencapture struct {
	Program string
}

// Photograph implements surface.Camera. It asks for the window, as a region would show whatever is on top.
func (s Screencapture) Photograph(ctx context.Context, window surface.NativeWindow) (surface.Picture, error) {
	folder, err := os.MkdirTemp("", "action-capture")
	if err != nil {
		return surface.Picture{}, surface.Errorf(surface.Internal, "there is nowhere to put the picture: %v", err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path, err := filepath.Abs(filepath.Join(folder, "window.png"))
	if err != nil {
		return surface.Picture{}, surface.AsError(err)
	}
	// No sound, and neither shadow nor attached windows, which would shift every crop.
	command := exec.CommandContext(ctx, s.Program, "-x", "-o", "-a", "-t", "png", "-l", strconv.FormatUint(window.ID, 10), path)
	command.WaitDelay = 200 * time.Millisecond
	output, err := command.CombinedOutput()
	if ctx.Err() != nil {
		return surface.Picture{}, surface.AsError(ctx.Err())
	}
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		return surface.Picture{}, surface.Errorf(surface.PlatformNotSupported, "cannot run %s: %v", s.Program, err)
	}
	// The exit status is not trusted: only a picture proves success.
	pixels, err := readPNG(path)
	if err != nil {
		return surface.Picture{}, noPicture(cmp.Or(strings.TrimSpace(string(output)), "it wrote no readable picture"))
	}
	picture := surface.Picture{Image: pixels, Rect: window.Rect}
	// A window that was resized since it was listed has another shape, and its scale cannot be told.
	const slackPoints = 2
	if window.Rect.W <= 0 || math.Abs(float64(pixels.Rect.Dy())/picture.Scale()-float64(window.Rect.H)) > slackPoints {
		return surface.Picture{}, surface.Refusef(surface.StableCheck, "the picture, %d by %d pixels, does not have the window's shape", pixels.Rect.Dx(), pixels.Rect.Dy()).
			Suggest("Try again once the window has settled.")
	}
	return picture, nil
}

func noPicture(output string) error {
	code := surface.ActionFailed
	if strings.Contains(output, "could not create image") {
		code = surface.PermDenied
	}
	return surface.Errorf(code, "screencapture failed: %s", output).
		Suggest("Allow your terminal under System Settings > Privacy & Security > Screen Recording, and restart it. " +
			"Under tmux, restart the tmux server from that terminal too.")
}

func readPNG(path string) (*image.RGBA, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		return nil, err
	}
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels, nil
}
