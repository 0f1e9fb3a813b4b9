package console

import (
	"context"
	"errors"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	// startWait allows for a slow hook between Enter and the command.
	startWait = 10 * time.Second
	// livenessPoll notices a shell that has exited or been replaced, which sends no end mark.
	livenessPoll = 400 * time.Millisecond
)

// replacesShell gets past the function that stands in for exec, once the command has set a DEBUG trap of its own.
var replacesShell = lazily(`\b(builtin|command) +exec\s`)

// follow copies the output until the end mark, and returns the exit code.
func follow(ctx context.Context, c Console, f *Frame, r *relay, t *transcript, command string) (int, error) {
	copied := make(chan error, 1)
	go func() { copied <- t.copyFrom(r.output) }()
	// The caller must have its writer back before this returns.
	abandon := func(err error) (int, error) {
		_ = r.output.Close()
		if <-copied == nil {
			// The end mark came just in time.
			return t.code, nil
		}
		t.release()
		return 0, err
	}
	ticker := time.NewTicker(livenessPoll)
	began := time.Now()
	defer ticker.Stop()
	id := f.Surface.ID
	wasBack := false
	outOfTime := func() error {
		if !t.started.Load() {
			return notStarted(id)
		}
		return stillRunning(ctx, id)
	}
	for {
		select {
		case err := <-copied:
			if err == nil {
				return t.code, nil
			}
			t.release()
			if ctx.Err() != nil {
				return 0, outOfTime()
			}
			return 0, surface.Errorf(surface.ActionFailed, "lost the output of the command in %s: %v", id, err).After(surface.Uncertain)
		case <-ctx.Done():
			return abandon(outOfTime())
		case <-ticker.C:
		}
		now, err := c.Look(ctx)
		if code := surface.CodeOf(err); code == surface.SurfaceNotFound || code == surface.StaleRef || err == nil && now.Dead {
			return abandon(surface.Errorf(surface.ActionFailed, "the shell in %s ended before the command reported its exit code", id).After(surface.Delivered))
		}
		if !t.started.Load() && time.Since(began) > startWait {
			return abandon(notStarted(id))
		}
		code, marked, quiet := t.shellsEnd()
		back := err == nil && quiet && t.started.Load() && now.isBackAt(f, marked || replacesShell().MatchString(command))
		// The second look gives an end mark that is on its way the time to arrive.
		if back && wasBack {
			_ = r.output.Close()
			if <-copied == nil {
				return t.code, nil
			}
			return shellsCode(id, command, code)
		}
		wasBack = back
		if marked && (err != nil || !now.isBackAt(f, true)) {
			t.release()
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

func notStarted(id string) error {
	return surface.Errorf(surface.ActionFailed, "the shell in %s did not start the command", id).After(surface.Uncertain).
		Suggest("Look at it. It must be able to read your files in /tmp, which a shell of another user or in a container cannot.")
}

// isBackAt reports the process that took the command at a prompt again. A shell
// that the command started is another process, and `read -e` shows other words.
func (f *Frame) isBackAt(before *Frame, expected bool) bool {
	return f.Foreground > 0 && f.Foreground == before.Foreground && f.atShellPrompt() &&
		(expected || f.Page.Cursor().Before == before.Page.Cursor().Before)
}

// shellsCode trusts the code in an OSC 133 mark, unless a new shell may have sent it.
func shellsCode(id, command string, code int) (int, error) {
	if code >= 0 && !replacesShell().MatchString(command) {
		return code, nil
	}
	return 0, surface.Errorf(surface.ActionFailed, "the shell in %s is back at a prompt without an exit code, as after exec", id).After(surface.Delivered)
}
