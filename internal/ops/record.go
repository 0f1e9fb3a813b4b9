package ops

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/media/movie"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	defaultRecording = 5 * time.Second
	maxRecording     = 10 * time.Minute
	defaultFPS       = 10
	maxFPS           = 30
)

type recordArgs struct {
	Target   string   `json:"target,omitempty" arg:"" optional:"" help:"What to record. Default: the whole surface."`
	Output   string   `json:"output" short:"o" required:"" placeholder:"FILE" help:"A .gif, or with ffmpeg a .mp4, .mov, .webm or .mkv."`
	Duration Duration `json:"duration,omitempty" placeholder:"D" help:"How long, up to 10m. Ctrl-C ends it early and keeps it. Default: 5s."`
	FPS      int      `json:"fps,omitempty" name:"fps" placeholder:"N" help:"Pictures a second, up to 30. Default: 10."`
	framingArgs
}

type recordResult struct {
	Path    string  `json:"path"`
	Frames  int     `json:"frames"`
	Seconds float64 `json:"seconds"`
	// EndedEarly says what cut the recording short.
	EndedEarly string `json:"ended_early,omitempty"`
	// Withheld counts the pictures that were left out because the terminal was not seen in its place.
	Withheld int `json:"withheld,omitempty"`
	*engine.Capture
}

func recordOp() Op {
	return Define(Spec{
		Name: "record", Summary: "Film a pane, a window or a target as GIF or video, without raising it.",
		Examples: []string{"record -s tmux:%3 -o tests.gif --duration 20s", "record -s Deploys -o deploy.mp4"}, Timeout: maxRecording + time.Minute,
		PersonOnly: true,
	}, record, func(w io.Writer, result recordResult) {
		size := result.Image.Bounds().Size()
		fmt.Fprintf(w, "%s: %dx%d pixels, %.1fs, %d pictures\n", plain.Line(cmp.Or(result.Path, "dry run")), size.X, size.Y, result.Seconds, result.Frames)
		if result.Withheld > 0 {
			fmt.Fprintf(w, "%d of them repeat the one before, since the terminal was not seen in its place\n", result.Withheld)
		}
		if result.EndedEarly != "" {
			fmt.Fprintln(w, "ended early:", result.EndedEarly)
		}
	})
}

func record(ctx context.Context, call Call, args *recordArgs) (result recordResult, err error) {
	length := cmp.Or(time.Duration(args.Duration), defaultRecording)
	fps := cmp.Or(args.FPS, defaultFPS)
	if length > maxRecording || fps < 1 || fps > maxFPS {
		return result, surface.Errorf(surface.InvalidArgs, "a recording lasts up to 10 minutes, at 1 to %d pictures a second", maxFPS)
	}
	request, err := args.request(call, args.Target)
	if err != nil {
		return result, err
	}
	kind, start, err := movie.For(args.Output, fps)
	if err != nil {
		return result, err
	}
	path, err := kind.Path(args.Output)
	if err != nil {
		return result, err
	}
	first, next, err := call.Engine.Film(ctx, request)
	result.Capture = first
	if err != nil || call.DryRun {
		return result, err
	}
	next, err = guardPane(ctx, call.Engine, request.Scope, first, next, &result.Withheld)
	if err != nil {
		return result, err
	}
	result.Path = path
	err = kind.Write(path, func(file *os.File) error {
		writer := start(file.Name())
		end, err := result.film(ctx, writer, next, length, time.Second/time.Duration(fps))
		result.Seconds = end.Round(10 * time.Millisecond).Seconds()
		return cmp.Or(err, writer.Finish(end))
	})
	return result, err
}

// film adds pictures to the writer, and returns the length of the recording. If it is stopped early, what it has is kept.
func (r *recordResult) film(ctx context.Context, writer movie.Writer, next engine.NextFrame, length, interval time.Duration) (time.Duration, error) {
	began := time.Now()
	ticker := time.NewTicker(interval)
	over := time.After(length)
	defer ticker.Stop()
	picture := r.Capture
	for at := time.Duration(0); ; at = time.Since(began) {
		room, err := writer.Add(picture.Image.(*image.RGBA), at)
		r.Frames++
		if err != nil || !room {
			r.EndedEarly = "there is no room for more; video has no such limit"
			return at + interval, err
		}
		select {
		case <-over:
			return length, nil
		case <-ticker.C:
			picture, err = next(ctx)
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			r.EndedEarly = surface.AsError(cmp.Or(ctx.Err(), err)).Message
			return time.Since(began), nil
		}
	}
}
