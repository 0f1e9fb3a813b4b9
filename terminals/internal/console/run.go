package console

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	// startWait allows for a slow hook between Enter and the command.
	startWait = 10 * time.Second
	// livenessPoll notices a shell that has exited, which sends no end mark.
	livenessPoll = 400 * time.Millisecond
)

func run(ctx context.Context, c Console, f *Frame, action surface.Action) (surface.Outcome, error) {
	outcome := surface.Outcome{Unverifiable: true}
	l := launch{
		shell: strings.TrimPrefix(f.Surface.App, "-"), command: action.Text, col: f.Page.Cursor().Col, cols: max(f.Page.Screen.Cols, 2),
		dir: "/tmp/a" + rand.Text()[:7], nonce: rand.Text(),
	}
	r, err := startRelay(ctx, c, l.dir)
	if err != nil {
		return outcome, surface.AsError(err)
	}
	defer r.stop()
	tapped := false
	if tapper, ok := c.(Tapper); ok {
		if tapped, err = tapper.Tap(ctx, l.dir); err != nil {
			return outcome, surface.AsError(err).After(surface.NotDelivered)
		}
	}
	if !tapped {
		outcome.Warnings = []string{"the terminal's own output could not be tapped, so the command wrote to a pipe"}
	}
	if err := r.store(l.script(!tapped)); err != nil {
		return outcome, err
	}
	if err := submit(ctx, c, f, l); err != nil {
		return outcome, err
	}
	if action.Output == nil {
		action.Output = io.Discard
	}
	code, err := follow(ctx, c, f, r, &transcript{start: []byte(l.startMark()), end: []byte(l.endMark()), out: action.Output})
	if err != nil {
		return outcome, err
	}
	outcome.ExitCode, outcome.Verification = &code, f.evidence("the shell reported its exit code")
	return outcome, nil
}

// submit presses Enter only once the line holds the prompt and our words, and
// nothing else: the person may have started typing too.
func submit(ctx context.Context, c Console, f *Frame, l launch) error {
	if !f.showsBarePrompt() {
		if err := probeForDraft(ctx, c, f); err != nil {
			return err
		}
	}
	typed := l.typed()
	if err := c.Send(ctx, typed, false); err != nil {
		return err
	}
	unspaced := func(text string) string { return strings.ReplaceAll(text, " ", "") }
	prompt, words := unspaced(f.Page.Cursor().Before), unspaced(l.words())
	// Shells that wrap their own line leave it on the screen as several.
	upToCursor := func(now *Frame) string {
		cursor := now.Page.Cursor()
		return unspaced(strings.Join(now.Page.Lines()[:max(cursor.Line, 0)], "") + cursor.Before)
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	now, err := await(ctx, c, 2*time.Second, func(now *Frame) bool { return strings.Contains(upToCursor(now), words) })
	if err == nil && now != nil && strings.HasSuffix(upToCursor(now), prompt+words) && ctx.Err() == nil {
		if err := c.Send(grace, "\r", false); err != nil {
			return partly(err, "the command's line was typed, but Enter was not confirmed")
		}
		return nil
	}
	if now == nil || strings.HasSuffix(upToCursor(now), words) {
		err = errors.Join(err, c.Send(grace, strings.Repeat("\x7f", len(typed)), false))
	}
	failure := surface.Refusef("draft", "the line in %s did not show what was typed, so Enter was not sent", f.Surface.ID).After(surface.Uncertain)
	if err != nil {
		failure.Message += ": " + surface.AsError(err).Message
	}
	return failure.Suggest("Look at the line; the command has not run.")
}

// follow copies the output until the end mark, and returns the exit code.
func follow(ctx context.Context, c Console, f *Frame, r *relay, t *transcript) (int, error) {
	copied := make(chan error, 1)
	go func() { copied <- t.copyFrom(r.output) }()
	// The caller must have its writer back before this returns.
	abandon := func(err error) (int, error) {
		_ = r.output.Close()
		<-copied
		return 0, err
	}
	ticker, began := time.NewTicker(livenessPoll), time.Now()
	defer ticker.Stop()
	for id := f.Surface.ID; ; {
		select {
		case err := <-copied:
			if err == nil {
				return t.code, nil
			}
			if ctx.Err() != nil {
				return 0, stillRunning(ctx, id)
			}
			return 0, surface.Errorf(surface.ActionFailed, "lost the output of the command in %s: %v", id, err).After(surface.Uncertain)
		case <-ctx.Done():
			return abandon(stillRunning(ctx, id))
		case <-ticker.C:
		}
		now, err := c.Look(ctx)
		if code := surface.CodeOf(err); code == surface.SurfaceNotFound || code == surface.StaleRef || err == nil && now.Dead {
			return abandon(surface.Errorf(surface.ActionFailed, "the shell in %s ended before the command reported its exit code", id).After(surface.Delivered))
		}
		if !t.started.Load() && time.Since(began) > startWait {
			return abandon(surface.Errorf(surface.ActionFailed, "the shell in %s did not start the command", id).After(surface.Uncertain).
				Suggest("It must be able to read your files in /tmp, which a shell of another user or in a container cannot."))
		}
	}
}

func stillRunning(ctx context.Context, id string) error {
	why := "the time ran out"
	if errors.Is(ctx.Err(), context.Canceled) {
		why = "interrupted"
	}
	return surface.Errorf(surface.Timeout, "%s; the command is still running in %s", why, id).After(surface.Delivered).
		Suggest("Stop it with `action-tui press ctrl+c -s %s`.", id)
}
