package engine

import (
	"cmp"
	"fmt"
	"time"

	"github.com/action-tui/action/surface"
)

// endingHold is how long an ending must last. Programs pause between two steps, and draw a question in parts.
const endingHold = 300 * time.Millisecond

func (w *waiter) lookForEnding(view *View) (Observed, error) {
	s := view.Surface
	if !takesAnswers(s) {
		return Observed{}, surface.Errorf(surface.ActionNotSupported, "--done is for a terminal or a coding agent, and %s is neither", s.ID).
			Suggest("Wait for its --text or an --element.")
	}
	seen := endingOf(view)
	if ending := seen.State + s.Question; ending != w.ending {
		w.ending = ending
		w.endingSince = time.Now()
	}
	seen.met = seen.met && time.Since(w.endingSince) >= endingHold
	return seen, nil
}

func endingOf(view *View) Observed {
	s := view.Surface
	if s.Status == "" || s.Status == surface.StatusWorking {
		state := cmp.Or(string(s.Status), "unknown")
		return Observed{State: state, Detail: "it is " + state}
	}
	if view.Unfinished != nil {
		if reason := view.Unfinished(); reason != "" {
			return Observed{State: string(surface.StatusWorking), Detail: reason}
		}
	}
	var code string
	if s.ExitCode != nil {
		code = fmt.Sprint("exit code ", *s.ExitCode)
	}
	switch s.Status {
	case surface.StatusWaiting:
		return Observed{State: Asks, Detail: cmp.Or(s.Question, "it waits for an answer"), met: true}
	case surface.StatusFailed:
		return Observed{State: Failed, Detail: cmp.Or(s.Failure, code, "it ended with an error"), met: true}
	default:
		return Observed{State: Finished, Detail: cmp.Or(s.LastMessage, code, "it takes input again"), met: true}
	}
}
