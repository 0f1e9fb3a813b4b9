package command

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/picture"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
)

// captureVerb is the command's name. To the engine a capture is no action, as it changes nothing.
const captureVerb surface.Verb = "capture"

// Picture shows a target as an image.
func Picture(_ scene.Scene, t target.Target) action.Action {
	if t.InTerminal() {
		return scene.Inform("Pictures are for pages and app windows. A terminal is shown as its text")
	}
	return dialog.ShowSheet(picture.New(t, savePicture))
}

// savePicture saves what Picture shows.
func savePicture(s scene.Scene, t target.Target, shown image.Image) action.Action {
	stem := pictureName(t.String(), time.Now())
	return outbox.Task{Work: func() action.Action {
		path, err := saveNew(stem, shown)
		if err != nil {
			return action.Batch{scene.Stay{}, scene.Complain(surface.AsError(err).Message)}
		}
		return scene.Announce(theme.Done, "Saved "+s.Folders.Short(path))
	}}
}

// Capture saves a picture of a target as a new file in the current folder.
func Capture(s scene.Scene, t target.Target) action.Action {
	stem := pictureName(t.String(), time.Now())
	commandFor := func(path string) string { return s.Commands.For(t, surface.Action{Verb: captureVerb}, nil, "-o", path) }
	entry := &outbox.Entry{Summary: "capture " + t.String(), Command: commandFor(stem + ".png")}
	request := engine.CaptureRequest{Scope: s.Scope(t.View.Surface.ID), Pin: t.Pin()}
	return action.Batch{outbox.Log{Entry: entry}, outbox.Task{Work: func() action.Action {
		ctx, cancel := context.WithTimeout(s.Ctx, scene.ReadTimeout)
		defer cancel()
		var path string
		taken, err := s.Engine.Capture(ctx, request)
		if err == nil {
			path, err = saveNew(stem, taken.Image)
		}
		return action.Do(func() action.Action {
			if err != nil {
				entry.Fail(err)
				entry.Word = "not saved"
				return action.Batch{scene.Stay{}, scene.Complain(entry.Outcome)}
			}
			*entry = outbox.Entry{
				When: entry.When, Summary: entry.Summary, Command: commandFor(path), Delivery: surface.Verified, Word: "saved", Outcome: pictureSize(taken),
			}
			return scene.Announce(theme.Done, "Saved "+s.Folders.Short(path)+" ("+entry.Outcome+")")
		})
	}}}
}

func pictureSize(taken *engine.Capture) string {
	how := "estimated"
	if taken.Measured {
		how = "measured"
	}
	size := taken.Image.Bounds().Size()
	return fmt.Sprintf("%d×%d pixels, %s", size.X, size.Y, how)
}

// pictureName keeps only letters and digits of the subject, whose name comes from a screen.
func pictureName(subject string, now time.Time) string {
	words := strings.FieldsFunc(strings.ToLower(plain.Cut(subject, 32)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(append(words, now.Format("20060102-150405")), "-")
}

// saveNew writes to the current folder. It claims a name before it writes, so that no file is ever replaced.
func saveNew(stem string, taken image.Image) (string, error) {
	for n := 1; ; n++ {
		name := stem
		if n > 1 {
			name += "-" + strconv.Itoa(n)
		}
		path, err := filepath.Abs(name + ".png")
		var claim *os.File
		if err == nil {
			claim, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		}
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", surface.Errorf(surface.ActionFailed, "the picture was not saved: %v", err).Suggest("Start the cockpit in a folder that you can write to.")
		}
		err = errors.Join(claim.Close(), ops.SavePNG(path, taken))
		if err != nil {
			_ = os.Remove(path)
		}
		return path, err
	}
}
