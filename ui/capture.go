package ui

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
)

// captureVerb is the command's name. To the engine a capture is no action, as it changes nothing.
const captureVerb surface.Verb = "capture"

func (c *cockpit) captureSelection() {
	if s, ok := c.subject(); ok {
		c.capture(s)
	}
}

func (c *cockpit) capture(s subject) {
	stem := pictureName(s.String(), time.Now())
	command := func(path string) string { return c.command(s, surface.Action{Verb: captureVerb}, nil, "-o", path) }
	e := c.activity.add(&event{summary: "capture " + s.String(), command: command(stem + ".png")})
	request := engine.CaptureRequest{Scope: c.scope(s.view.Surface.ID), Pin: s.view.Pin(s.node)}
	c.capturing++
	c.background(c.ctx, func(post func(reply)) {
		ctx, cancel := context.WithTimeout(c.ctx, readPatience)
		defer cancel()
		var path string
		taken, err := c.engine.Capture(ctx, request)
		if err == nil {
			path, err = saveNew(stem, taken.Image)
		}
		post(func() {
			c.capturing--
			if err != nil {
				e.settle(nil, err)
				e.word, c.leaving = "not saved", false
				c.complain(e.outcome)
				return
			}
			how, size := map[bool]string{true: "measured", false: "estimated"}[taken.Measured], taken.Image.Bounds().Size()
			e.delivery, e.word, e.command = surface.Verified, "saved", command(path)
			e.outcome = fmt.Sprintf("%d×%d pixels, %s", size.X, size.Y, how)
			c.notice = &notice{mark: text(good, "✓"), words: "Saved " + c.shortPath(path) + " (" + e.outcome + ")"}
			c.leaveIfDone()
		})
	})
}

// pictureName keeps only letters and digits of the subject, whose name comes from a screen.
func pictureName(subject string, now time.Time) string {
	words := strings.FieldsFunc(strings.ToLower(plain.Cut(subject, 32)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(append(words, now.Format("20060102-150405")), "-")
}

// saveNew writes to the current folder. It claims a name before it writes, so that no file is ever replaced.
func saveNew(stem string, picture image.Image) (string, error) {
	for n, name := 2, stem; ; n, name = n+1, stem+"-"+strconv.Itoa(n) {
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
		if err = errors.Join(claim.Close(), ops.SavePNG(path, picture)); err != nil {
			_ = os.Remove(path)
		}
		return path, err
	}
}
