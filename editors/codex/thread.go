package codex

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/action-tui/action/editors/internal/window"
	"github.com/action-tui/action/internal/plain"
	"github.com/action-tui/action/surface"
)

const (
	shownMessages = 4
	longestTitle  = 60
	person, agent = "You", "Codex"
	yes, no       = "Yes", "No"
)

// thread is all that is known of one conversation.
type thread struct {
	id, name, cwd, originator string
	status                    surface.Status
	messages                  []message
	// pid has the thread open. It is zero where the system does not tell.
	pid int
	// served: the app server has it loaded. blank: it has had no message.
	// internal: Codex started it for itself, as a sub-agent or to find a title.
	served, blank, internal, closed bool
	// lastCall is the id of the latest tool call in the thread's file.
	lastCall string
	request  *request
	problems []string
	pane     *surface.Surface
	window   *window.Window
}

type message struct{ from, text string }

// request is what a thread waits on.
type request struct {
	question, command, reason, cwd string
	// identity differs between any two requests, even for the same command.
	identity string
	choices  []choice
	// approval marks a pane's prompt that the server would know of too, unlike a menu.
	approval bool
	// screen is the pane as it showed the request. It is nil for one that came from the server.
	screen *surface.Observation
}

// choice is given to the server as a decision, or to the pane as a click on its option.
type choice struct {
	name, decision string
	option         *surface.Node
}

func threadOf(step surface.Step) *thread { return step.Observation.Private.(*thread) }

// Window implements window.Borrower.
func (t *thread) Window() *window.Window { return t.window }

func (t *thread) inDesktopApp() bool {
	return !t.closed && t.pane == nil && strings.Contains(strings.ToLower(t.originator), "desktop")
}

func (t *thread) title() string {
	return plain.Cut(plain.Line(cmp.Or(t.name, "Codex")), longestTitle)
}

func (t *thread) source() string {
	switch {
	case t.served:
		return "app-server"
	case t.pane != nil:
		return "pane"
	default:
		return "file"
	}
}

func (t *thread) surface() surface.Surface {
	s := surface.Surface{
		ID: name + ":" + t.id, Kind: surface.KindAgent, Adapter: name, App: "Codex", Title: t.title(),
		PID: t.pid, Cwd: t.cwd, Status: t.status, Instance: t.id, Self: t.id == os.Getenv("CODEX_THREAD_ID"),
	}
	if t.pane != nil {
		s.Pane, s.Host, s.Self = t.pane.ID, t.pane.Host, s.Self || t.pane.Self
	}
	if t.request != nil {
		s.Status, s.Question = surface.StatusWaiting, t.request.question
	}
	if t.closed {
		s.Status, s.Conditions = "", []string{"closed"}
	}
	if s.Status == "" && len(t.problems) > 0 {
		s.Problem = t.problems[0]
	}
	return s
}

func (t *thread) observation() *surface.Observation {
	s := t.surface()
	root := &surface.Node{Role: surface.RoleWindow, Name: s.Title}
	if t.served || t.pane != nil {
		root.Actions = []surface.Verb{surface.Type}
	}
	fields := map[string]any{"thread_id": t.id, "cwd": t.cwd, "status": s.Status, "source": t.source(), "last_message": ""}
	for _, m := range t.messages[max(0, len(t.messages)-shownMessages):] {
		root.Children = append(root.Children, paragraph(m.from, m.text))
	}
	for _, m := range slices.Backward(t.messages) {
		if m.from == agent {
			fields["last_message"] = m.text
			break
		}
	}
	if r := t.request; r != nil {
		fields["request"] = map[string]string{"question": r.question, "command": r.command, "reason": r.reason, "cwd": r.cwd}
		root.Children = append(root.Children, r.nodes()...)
	}
	if len(t.problems) > 0 {
		fields["problems"] = t.problems
	}
	return &surface.Observation{
		Surface: s, Tree: root, Source: surface.ChannelEditor, Semantic: surface.Present(fields), Partial: strings.Join(t.problems, "; "),
		AX: surface.Missing("this thread is not open in the desktop app"), Private: t,
	}
}

func (r *request) nodes() (nodes []*surface.Node) {
	for _, part := range []message{{"Reason", r.reason}, {"Folder", r.cwd}, {"Command", r.command}} {
		if part.text != "" {
			nodes = append(nodes, paragraph(part.from, part.text))
		}
	}
	if r.command == "" && r.screen != nil {
		// Only the pane says what would be approved, such as a change to files.
		nodes = append(nodes, paragraph("Pane", r.screen.Screen.Text))
	}
	for _, c := range r.choices {
		nodes = append(nodes, &surface.Node{Role: surface.RoleOption, Name: c.name, Meaning: r.identity, Actions: []surface.Verb{surface.Click}, Private: c})
	}
	return nodes
}

func paragraph(heading, text string) *surface.Node {
	group := &surface.Node{Role: surface.RoleGroup, Name: heading}
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			group.Children = append(group.Children, &surface.Node{Role: surface.RoleText, Name: plain.Line(strings.TrimRight(line, "\r\n"))})
		}
	}
	return group
}

// askToRun words a command alike for every source, so that a change of source is no new question.
func askToRun(command string) string {
	return "Run: " + plain.Line(strings.ReplaceAll(command, "\n", " ⏎ "))
}
