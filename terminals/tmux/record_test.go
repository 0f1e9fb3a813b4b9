package tmux_test

import (
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/sys/atomicfile"
	"github.com/action-tui/action/internal/testrig"
)

// film records the studio's pane while something happens, and returns the colours in the recording.
func (s *studio) film(meanwhile func()) map[color.Color]bool {
	s.t.Helper()
	file := filepath.Join(s.Dir, "film.gif")
	recorder := s.desktop.Command(testrig.Binary(s.t), "record", "-s", "tmux:"+s.pane, "-o", file, "--duration", "5m", "--fps", "30")
	recorder.Env = s.cli.Env
	process := s.desktop.Start(recorder)
	testrig.Until(s.t, "the recording to begin", func() bool {
		partial, _ := filepath.Glob(filepath.Join(s.Dir, atomicfile.DraftPrefix+"*"))
		return len(partial) == 1
	})
	meanwhile()
	_ = recorder.Process.Signal(os.Interrupt)
	testrig.Until(s.t, "the end of the recording", process.Exited)
	film, err := gif.DecodeAll(strings.NewReader(testrig.Contents(file)))
	if err != nil {
		s.t.Fatal(err)
	}
	colours := map[color.Color]bool{}
	for _, picture := range film.Image {
		for _, index := range picture.Pix {
			colours[picture.Palette[index]] = true
		}
	}
	return colours
}

func TestARecordingShowsOnlyItsPane(t *testing.T) {
	t.Parallel()
	green := color.RGBA{G: 0xff, A: 0xff}
	blue := color.RGBA{B: 0xff, A: 0xff}
	s := newStudio(t, testrig.StartTmux(t))
	s.Run("set", "-g", "window-style", "bg=colour46")
	s.attach(s.Tmux, xterm...)
	s.isExact()
	// Nothing tells when a picture is taken, so each state lasts for many.
	linger := func() { time.Sleep(400 * time.Millisecond) }
	hidden := s.film(func() {
		s.Run("new-window", "cat")
		linger()
		s.Run("last-window", ";", "resize-pane", "-t", s.pane, "-D", "5")
		linger()
	})
	if !hidden[magenta] || hidden[green] {
		t.Errorf("the recording holds its own pane: %v, and another: %v", hidden[magenta], hidden[green])
	}
	s.isExact()
	testrig.Until(t, "a recording that goes on once the pane is back", func() bool {
		return s.film(func() {
			s.Run("last-window")
			linger()
			s.Run("last-window", ";", "set", "-p", "-t", s.pane, "window-style", "bg=colour21")
			linger()
			s.Run("set", "-p", "-t", s.pane, "window-style", "bg=colour201")
		})[blue]
	})
}
