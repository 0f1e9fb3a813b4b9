package movie

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// videoWriter feeds ffmpeg at a constant rate, repeating a picture when the next comes late.
type videoWriter struct {
	ffmpeg, path, format string
	fps                  int

	process *exec.Cmd
	input   io.WriteCloser
	stderr  strings.Builder
	last    *image.RGBA
	frames  int
}

func (w *videoWriter) Add(picture *image.RGBA, at time.Duration) (bool, error) {
	if w.process == nil {
		if err := w.start(picture.Rect.Size()); err != nil {
			return false, err
		}
	} else if err := w.showUntil(at); err != nil {
		// ffmpeg has ended, and Finish will have its reason.
		return false, nil
	}
	w.last = picture
	return true, nil
}

func (w *videoWriter) start(size image.Point) (err error) {
	// The pixel format that every player takes needs even sides.
	process := exec.Command(w.ffmpeg, "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba",
		"-video_size", fmt.Sprintf("%dx%d", size.X, size.Y), "-framerate", strconv.Itoa(w.fps), "-i", "pipe:0",
		"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-f", w.format, "-y", "file:"+w.path)
	// Ctrl-C ends the recording, and must leave ffmpeg to complete the file.
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Stderr = &w.stderr
	w.input, err = process.StdinPipe()
	if err == nil {
		err = process.Start()
	}
	if err == nil {
		w.process = process
	}
	return err
}

func (w *videoWriter) showUntil(at time.Duration) error {
	for ; w.frames == 0 || w.frames < int(at.Seconds()*float64(w.fps)+0.5); w.frames++ {
		if _, err := w.input.Write(w.last.Pix); err != nil {
			return err
		}
	}
	return nil
}

func (w *videoWriter) Finish(end time.Duration) error {
	if w.process == nil {
		return errors.New("no picture was taken")
	}
	err := errors.Join(w.showUntil(end), w.input.Close())
	if w.process.Wait() != nil {
		return fmt.Errorf("ffmpeg failed: %.300s", strings.TrimSpace(w.stderr.String()))
	}
	return err
}
