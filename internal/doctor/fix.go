package doctor

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	// answerTimeout is how long the person has for each permission.
	answerTimeout = time.Minute
	switchPoll    = 250 * time.Millisecond
)

// Fix asks the person for each permission that is missing, says on progress what it is doing, and reports how each one stands.
func (d *Doctor) Fix(ctx context.Context, progress io.Writer) ([]surface.Finding, error) {
	system := d.Engine.Permissions()
	if system == nil {
		return []surface.Finding{{
			Name: "permissions", Health: surface.Healthy, Detail: "this system has none to ask for; `action-tui doctor` tests each channel",
		}}, nil
	}
	all, err := system.List(ctx)
	if err != nil {
		return nil, err
	}
	f := fixer{system: system, progress: progress}
	f.announce(all)
	findings := make([]surface.Finding, len(all))
	var leftOff []surface.Permission
	for i, before := range all {
		after, err := f.obtain(ctx, before)
		if ctx.Err() != nil {
			return nil, surface.AsError(ctx.Err())
		}
		findings[i] = outcomeOf(after, err)
		// One who has just said no in a dialog needs no pane.
		if err == nil && after.Consent != surface.Granted && before.Consent != surface.Unasked {
			leftOff = append(leftOff, after)
		}
	}
	// System Settings shows one pane at a time, and Accessibility's is open already.
	if len(leftOff) > 0 && !slices.ContainsFunc(leftOff, func(p surface.Permission) bool { return p.Name == surface.Accessibility }) {
		f.openSettings(ctx, leftOff[0])
	}
	if f.hasSpoken {
		fmt.Fprintln(progress)
	}
	return findings, nil
}

type fixer struct {
	system    surface.Permissions
	progress  io.Writer
	hasSpoken bool
}

func (f *fixer) say(format string, args ...any) {
	f.hasSpoken = true
	fmt.Fprintln(f.progress, plain.Text(fmt.Sprintf(format, args...)))
}

func (f *fixer) announce(all []surface.Permission) {
	missing := slices.DeleteFunc(slices.Clone(all), func(p surface.Permission) bool { return p.Consent == surface.Granted })
	if len(missing) == 0 {
		return
	}
	f.say("Action will ask for these permissions. Each is optional.")
	for _, p := range missing {
		f.say("  %s, to %s", p, p.Purpose())
	}
	f.say("macOS gives them to %s, and so to every program that runs in it.\n", missing[0].HolderName())
}

// obtain waits for the person wherever their answer can be seen. Screen Recording shows only after a restart.
func (f *fixer) obtain(ctx context.Context, p surface.Permission) (surface.Permission, error) {
	if p.Consent == surface.Granted || p.Consent == surface.Refused {
		return p, nil
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	f.say("Asking for %s...", p)
	p, err := f.system.Request(ctx, p)
	if err != nil || p.Name != surface.Accessibility || p.Consent == surface.Granted {
		return p, err
	}
	// macOS shows no dialog to one who has turned it down before.
	f.openSettings(ctx, p)
	f.say("Waiting up to a minute. Ctrl-C stops.")
	for err == nil && p.Consent != surface.Granted && wait.Sleep(ctx, switchPoll) {
		p, err = f.system.Check(ctx, p)
	}
	return p, err
}

func (f *fixer) openSettings(ctx context.Context, p surface.Permission) {
	// The words name the pane, should it not open.
	_ = f.system.OpenSettings(ctx, p)
	f.say("%s", p.Switch())
}

func outcomeOf(p surface.Permission, err error) surface.Finding {
	finding := surface.Finding{Name: p.String(), Health: surface.Absent}
	switch {
	case surface.CodeOf(err) == surface.AppUnresponsive:
		finding.Detail = "macOS's dialog was not answered"
		finding.Fix = "Answer it, or run `action-tui doctor --fix` again."
	case err != nil:
		return surface.FindingOf(finding.Name, err)
	case p.Consent == surface.Granted:
		finding.Health = surface.Healthy
		finding.Detail = "granted to " + p.HolderName()
	default:
		finding.Detail = string(p.Consent)
		finding.Fix = p.Switch()
	}
	return finding
}

// checkHolder names the app that System Settings lists in Action's place. It has nothing to say on a system without permissions.
func (d *Doctor) checkHolder() []surface.Finding {
	system := d.Engine.Permissions()
	if system == nil || system.Holder() == "" {
		return nil
	}
	return []surface.Finding{{Name: "permissions", Health: surface.Healthy, Detail: "macOS goes by those of " + system.Holder()}}
}
