package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// longestPaste is in bytes. The person must be able to check what will be typed.
const longestPaste = 4096

// readsAsShell includes the programs that usually have a shell behind them.
func readsAsShell(program string) bool {
	const programs = `sh ash dash bash zsh fish ksh mksh csh tcsh nu xonsh elvish pwsh
		ssh mosh mosh-client et su sudo doas login docker podman kubectl tmux screen`
	return slices.Contains(strings.Fields(programs), strings.TrimPrefix(program, "-"))
}

// pasteText makes observed text fit to type: one line, so nothing submits it, and one word for a shell.
func pasteText(words string, into surface.Surface) string {
	words = strings.TrimSpace(plain.Line(words))
	if words == "" || !readsAsShell(into.App) {
		return words
	}
	// Inside quotes it would no longer mean the home folder.
	if rest, ok := strings.CutPrefix(words, "~/"); ok && rest != "" {
		return "~/" + plain.ShellWord(rest)
	}
	return plain.ShellWord(words)
}

// pasting adds to the line, since the person picks the text for what they are typing.
func pasting(text string) surface.Action {
	return surface.Action{Verb: surface.Type, Text: text, Paste: true, Append: true}
}

// paste types text into a terminal, if that is still the one for which the person saw it quoted.
func paste(ctx context.Context, e *engine.Engine, session, words string, into surface.Surface) (*engine.Result, error) {
	view, err := e.Observe(ctx, into.ID, surface.ObserveOptions{})
	if err != nil {
		return nil, err
	}
	typed := pasteText(words, into)
	switch now := view.Surface; {
	case len(typed) > longestPaste:
		return nil, surface.Errorf(surface.InvalidArgs, "the text is over %d bytes; nothing was typed", longestPaste).Suggest("Copy it instead.")
	case now.Instance != into.Instance || pasteText(words, now) != typed:
		return nil, surface.Errorf(surface.StaleRef, "another program now runs in %s; nothing was typed", surfaceName(now))
	case runsAction(now):
		return nil, surface.Refusef("supported", "%s would take the text for its own keys; nothing was typed", surfaceName(now))
	case len(optionsOf(view)) > 0:
		// A menu would take the 3 of a hash for a choice.
		return nil, surface.Refusef("prompt", "%s is waiting for a choice; nothing was typed", surfaceName(now)).Suggest("Answer it first.")
	}
	return e.Act(ctx, engine.Request{
		Scope: engine.Scope{Surface: into.ID, Session: session}, Pin: view.Pin(view.Tree), Action: pasting(typed),
	})
}

// pasteable returns the text of a target, a line or a control, or "" for a whole surface.
func (s subject) pasteable() string {
	if s.isRoot() || s.node.Is(surface.StateSecure) {
		return ""
	}
	return strings.TrimSpace(plain.Line(s.view.Text(s.node)))
}

func (c *cockpit) pasteSelection() {
	if s, ok := c.subject(); ok {
		c.showDestinations(s)
	}
}

// showDestinations lists the terminals: first those in sight, then those that are free, then others than the source.
// Full-screen programs come last, and Enter alone never takes one.
func (c *cockpit) showDestinations(s subject) {
	words := s.pasteable()
	terminals := slices.DeleteFunc(c.surfaces.all(), func(t surface.Surface) bool { return t.Kind != surface.KindTerminal || runsAction(t) })
	switch {
	case words == "":
		c.inform("Select a target or a line to paste")
		return
	case len(terminals) == 0:
		c.inform("There is no terminal to paste into")
		return
	}
	order := func(t surface.Surface) []int {
		return []int{lastIf(t.FullScreen), lastIf(!t.Visible), lastIf(t.Status == surface.StatusWorking || t.Status == surface.StatusWaiting), lastIf(t.ID == s.view.Surface.ID)}
	}
	slices.SortStableFunc(terminals, func(a, b surface.Surface) int { return slices.Compare(order(a), order(b)) })
	list := &chooser{title: text(heading, "Paste into"), note: text(faint, "without Enter"), placeholder: "a terminal"}
	if terminals[0].FullScreen {
		list.choices = []choice{{label: "Cancel", about: "Every terminal runs a full-screen program", run: func() {}}}
	}
	for _, into := range terminals {
		_, status := statusOf(into)
		list.choices = append(list.choices, choice{
			label: surfaceName(into), note: status, about: "Types " + plain.Cut(pasteText(words, into), 240), run: func() { c.pasteInto(words, into) },
		})
	}
	c.offer(list)
}

// lastIf is a sort key.
func lastIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (c *cockpit) pasteInto(words string, into surface.Surface) {
	// What is typed at a password prompt stays out of the log, wherever it came from.
	equivalent := ops.Equivalent{
		Surface: into.ID, Action: pasting(pasteText(words, into)), Secret: into.Status == surface.StatusWaiting,
	}
	e := c.activity.add(&event{summary: "paste into " + surfaceName(into), command: c.commandLine(equivalent)})
	c.enqueue(&job{
		request: engine.Request{Scope: c.scope(into.ID)}, event: e,
		send: func(ctx context.Context) (*engine.Result, error) { return paste(ctx, c.engine, c.session, words, into) },
		done: func(*engine.Result, error) { c.report(e) },
	})
}
