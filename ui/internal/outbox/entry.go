package outbox

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
)

// Entry is one action in the log. It never holds a secret.
type Entry struct {
	When time.Time
	// Summary is the action in words, and Command is how a shell asks for it.
	Summary, Command string
	// Delivery is empty while the action is under way.
	Delivery surface.Delivery
	Failed   bool
	// Running is set once a command has started.
	Running bool
	// Word, if set, says more than the delivery.
	Word string
	// Outcome is the verification or the error.
	Outcome string
	// followed is what a page did next, and isTrouble is set if that went wrong. It may repeat what was typed, so only the message shows it.
	followed  string
	isTrouble bool
	// From is set for the action of another process, and Asking while that waits for the person.
	From   *supervise.Caller
	Asking bool
}

// Log adds an entry to the activity panel.
type Log struct {
	action.Is
	Entry *Entry
}

// Begin logs an entry, and says that it is under way.
func (e *Entry) Begin() action.Action {
	return action.Batch{Log{Entry: e}, scene.Say(theme.Sending, e.Summary)}
}

// Fail records an error.
func (e *Entry) Fail(err error) {
	e.Failed = true
	e.Delivery = surface.AsError(err).Delivery
	e.Outcome = phrase.Failure(err)
}

// Finish records what the engine returned.
func (e *Entry) Finish(result *engine.Result, err error) {
	if err != nil {
		e.Fail(err)
		return
	}
	e.Failed = false
	notes := []string{phrase.Route(surface.Route{Channel: result.Channel, Risk: result.Risk})}
	if result.Verification != nil {
		notes = append(notes, result.Verification.Detail)
	}
	if result.ExitCode != nil {
		e.Exit(*result.ExitCode)
		notes = []string{"took " + time.Since(e.When).Round(100*time.Millisecond).String()}
	}
	e.Delivery = result.Delivery
	e.followed, e.isTrouble = phrase.Effects(result.Effects)
	e.Outcome = strings.Join(append(notes, result.Warnings...), "; ")
}

// Exit records how a command ended.
func (e *Entry) Exit(code int) {
	e.Word = "exit " + strconv.Itoa(code)
	e.Failed = code != 0
}

// Status is how things stand, as one of the theme's marks and a word.
func (e *Entry) Status() (mark lipgloss.Style, word string) {
	switch {
	case e.Delivery == "" && e.Running:
		return theme.Running, "running"
	case e.Delivery == "":
		return theme.Sending, "sending"
	case e.Delivery == surface.NotDelivered:
		return theme.Failed, cmp.Or(e.Word, "not sent")
	case e.Delivery == surface.Uncertain:
		return theme.Unsure, "uncertain"
	case e.Failed:
		return theme.Failed, cmp.Or(e.Word, "failed")
	default:
		return theme.Done, cmp.Or(e.Word, string(e.Delivery))
	}
}

// Report says how the action went. What went wrong stays until the next key.
func (e *Entry) Report() action.Action {
	switch mark, word := e.Status(); {
	case e.Running && e.Delivery == "":
		return scene.Say(mark, word+strings.TrimPrefix(e.Summary, string(surface.Run)))
	case e.Failed && e.Word != "":
		return scene.Complain(word + ": " + e.Summary)
	case e.Failed:
		return scene.Complain(e.Outcome)
	case e.isTrouble:
		return scene.Announce(theme.Warning, e.followed)
	case e.followed != "":
		return scene.Say(mark, word+": "+e.followed)
	default:
		return scene.Say(mark, word+": "+e.Summary)
	}
}
