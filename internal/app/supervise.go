package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	// askPatience ends a question before the minute at which MCP clients give up, so that none is approved after that.
	askPatience = 50 * time.Second
	shownInput  = 2000
	promptRows  = 12
)

// supervisor puts the engine under the person's cockpits.
type supervisor struct {
	link  *supervise.Link
	pause supervise.Pause
	// isCockpit means that its actions are the person's own, which no pause stops.
	isCockpit bool
}

// SocketFolder is where a cockpit listens for the actions of others.
func (a *App) SocketFolder() string { return string(sockets.In(a.Folders.State)) }

// PauseFile exists while those actions are paused.
func (a *App) PauseFile() string { return string(a.supervisor.pause) }

// Introduce sets what cockpits call this process.
func (a *App) Introduce(name string) { a.supervisor.link.Introduce(plain.Cut(plain.Line(name), 40)) }

func (a *App) startSupervisor(options Options) {
	a.supervisor = supervisor{
		link: supervise.NewLink(sockets.In(a.Folders.State), options.Cockpit), pause: supervise.PauseIn(a.Folders.State), isCockpit: options.Cockpit,
	}
	name := filepath.Base(os.Args[0])
	if options.Cockpit {
		name = "another cockpit"
	} else if name == "action-tui" {
		// What started the command says more than the command's own name.
		parent, _ := process.Find(os.Getppid())
		if parent.Name == "timeout" {
			// In the log that would read as a result.
			parent, _ = process.Find(parent.Parent)
		}
		name = cmp.Or(parent.Name, name)
	}
	a.Introduce(name)
}

func (s supervisor) Admit(event surface.Event) error {
	s.report(event)
	if s.isCockpit || !s.pause.Holds() {
		return nil
	}
	return surface.Errorf(surface.PolicyDenied, "the person has paused outside actions").With("check", "paused").
		Suggest("Only they can lift the pause: with x in any cockpit, which `action-tui` starts. Reading still works.")
}

func (s supervisor) report(event surface.Event) {
	if event.DryRun {
		return
	}
	activity := supervise.Activity{
		ID: event.ID, Verb: ops.CommandOf(surface.Verb(event.Command)), Subject: ops.SubjectOf(event), On: surfaceOf(event),
		Command: plain.Cut(event.Text, shownInput),
	}
	if !event.Unfinished {
		activity.Delivery = event.Delivery
		activity.Failed = !event.OK
		activity.Code = event.Code
		activity.Detail = event.Detail
		activity.ExitCode = event.ExitCode
	}
	s.link.Report(activity)
}

// surfaceOf keeps what names a surface. A terminal's title may repeat a command line, and a URL hold a token.
func surfaceOf(event surface.Event) surface.Surface {
	on := event.On
	if on == nil {
		return surface.Surface{ID: event.Surface}
	}
	named := surface.Surface{ID: on.ID, App: on.App, Place: on.Place}
	if on.Place == "" || on.App == "" {
		named.Title = plain.Cut(on.Title, 120)
	}
	return named
}

func (s supervisor) Ask(ctx context.Context, question engine.Question) error {
	ctx, cancel := context.WithTimeout(ctx, askPatience)
	defer cancel()
	s.report(question.Event)
	refuse := func(why, answer string) *surface.Error {
		return surface.Errorf(surface.PolicyDenied, "%s", why).With("asked", answer)
	}
	switch _, err := s.link.Ask(ctx, approvalOf(question)); {
	case err == nil:
		return nil
	case errors.Is(err, supervise.ErrDeclined):
		return refuse(err.Error(), "declined").Suggest("Leave it, unless they ask for it.")
	case errors.Is(err, supervise.ErrNobody):
		return refuse(err.Error(), "nobody")
	default:
		return refuse("the person did not answer in time", "unanswered")
	}
}

func approvalOf(question engine.Question) supervise.Question {
	event := question.Event
	title := "Take the " + string(question.Risk) + "?"
	event.Text = ""
	facts := []supervise.Fact{{Label: "action", Text: strings.TrimSpace(ops.CommandOf(surface.Verb(event.Command)) + " " + ops.SubjectOf(event))}}
	if input := question.Input; input != "" {
		// Quoting shows a line break or a control character for what it is.
		shown := strconv.QuoteToGraphic(fmt.Sprintf("%.*s", shownInput, input))
		if more := utf8.RuneCountInString(input) - shownInput; more > 0 {
			shown += fmt.Sprintf(" and %d more characters", more)
		}
		facts = append(facts, supervise.Fact{Label: "sends", Text: shown})
	}
	if view := question.View; question.Risk == surface.RiskAnswer {
		title = "Let it answer this prompt?"
		prompt := view.Surface.Question
		if view.Screen != nil {
			rows := slices.DeleteFunc(slices.Clone(view.Screen.Lines), func(row string) bool { return strings.TrimSpace(row) == "" })
			prompt = strings.Join(rows[max(len(rows)-promptRows, 0):], "\n")
		}
		facts = append(facts, supervise.Fact{Text: prompt})
	}
	return supervise.Question{Title: title, Action: event.ID, On: surfaceOf(event), Facts: facts}
}

// WatchesFrom knows a cockpit by its name, or by sharing the terminal's foreground.
func (s supervisor) WatchesFrom(terminal surface.Surface) bool {
	return terminal.App == "action-tui" || terminal.Host == "" && slices.ContainsFunc(s.link.Cockpits(), func(pid int) bool {
		cockpit, _ := process.Find(pid)
		shown, _ := process.Find(terminal.PID)
		return cockpit.Foreground > 0 && cockpit.Foreground == shown.Foreground
	})
}
