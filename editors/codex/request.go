package codex

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	yes, no = "Yes", "No"
	// localEnvironment is Codex's name for this machine.
	localEnvironment = "local"
)

// request is what a thread waits on. It offers a choice that approves only if it can show all that approval would grant.
type request struct {
	question, command, reason, cwd string
	// environment is where the command would run, unless that is here. permissions are what it would gain.
	environment, permissions string
	// details is whatever else the request says, in Codex's own terms.
	details []string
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

// unanswerable returns a request without choices, for one that only Codex's own prompt can describe.
func unanswerable(details []string) *request {
	return &request{question: "Waits for an answer in Codex itself", details: details}
}

// harmlessFields name a request, repeat its command, or matter only to decisions that Action never sends.
var harmlessFields = []string{
	"threadId", "turnId", "itemId", "approvalId", "startedAtMs", "reason", "commandActions",
	"availableDecisions", "proposedExecpolicyAmendment", "proposedNetworkPolicyAmendments",
}

// serverRequest gives choices only to a plain command of which every field is understood.
func serverRequest(asked packet) *request {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(asked.Params, &fields)
	var p struct {
		Kind, Command, Reason, Cwd, EnvironmentID string
		AdditionalPermissions                     json.RawMessage
		AvailableDecisions                        []any
	}
	err := json.Unmarshal(asked.Params, &p)
	isCommand := err == nil && asked.Method == "item/commandExecution/requestApproval" && cmp.Or(p.Kind, "command") == "command" && p.Command != ""
	permissions, understood := permissionsInWords(p.AdditionalPermissions)
	if !isCommand || !understood || len(otherFields(fields, "kind", "command", "cwd", "environmentId", "additionalPermissions")) > 0 {
		return unanswerable(otherFields(fields))
	}
	r := &request{command: withoutShell(p.Command), reason: p.Reason, cwd: p.Cwd, permissions: permissions, identity: string(asked.ID) + string(asked.Params)}
	if p.EnvironmentID != localEnvironment {
		r.environment = p.EnvironmentID
	}
	r.question = r.runQuestion()
	// No does what it does in Codex's own prompt: it also ends the turn.
	for _, c := range []choice{{name: yes, decision: "accept"}, {name: no, decision: "cancel"}} {
		if p.AvailableDecisions == nil || slices.ContainsFunc(p.AvailableDecisions, func(d any) bool { return d == c.decision }) {
			r.choices = append(r.choices, c)
		}
	}
	return r
}

// otherFields spells out the fields that could grant something, but for the given ones.
func otherFields(fields map[string]json.RawMessage, except ...string) (lines []string) {
	except = slices.Concat(harmlessFields, except)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if value := string(fields[name]); value != "null" && !slices.Contains(except, name) {
			lines = append(lines, name+": "+value)
		}
	}
	return lines
}

// withoutShell unwraps "/bin/bash -lc 'make'", only where that hides nothing.
func withoutShell(command string) string {
	parts := strings.Split(command, "'")
	shell, flag, _ := strings.Cut(strings.TrimPrefix(parts[0], "/usr"), " ")
	if len(parts) == 3 && parts[2] == "" && (flag == "-c " || flag == "-lc ") && slices.Contains([]string{"/bin/bash", "/bin/zsh", "/bin/sh"}, shell) {
		return parts[1]
	}
	return command
}

// runQuestion words the question the same way for every source, so that a change of source is not a new question.
// What approval grants comes first, where a long command cannot push it out of sight.
func (r *request) runQuestion() string {
	question := "Run"
	if r.environment != "" {
		question += " in " + r.environment
	}
	if r.permissions != "" {
		question += " with " + r.permissions
	}
	return plain.Line(strings.ReplaceAll(question+": "+r.command, "\n", " ⏎ "))
}

// summary returns the question, with a warning if there are details that it leaves out.
func (r *request) summary() string {
	if len(r.details) > 0 {
		return "(See its details) " + r.question
	}
	return r.question
}

func (r *request) fields() map[string]string {
	return map[string]string{
		"question": r.summary(), "command": r.command, "reason": r.reason, "cwd": r.cwd,
		"environment": r.environment, "permissions": r.permissions, "details": strings.Join(r.details, "\n"),
	}
}

func (r *request) nodes() (nodes []*surface.Node) {
	details := strings.Join(r.details, "\n")
	for _, part := range []message{
		{"Reason", r.reason}, {"Environment", r.environment}, {"Folder", r.cwd}, {"Permissions", r.permissions}, {"Details", details}, {"Command", r.command},
	} {
		if part.text != "" {
			nodes = append(nodes, paragraph(part.from, part.text))
		}
	}
	if r.command == "" && r.screen != nil {
		// Only the pane says what would be approved, such as a change to files.
		nodes = append(nodes, paragraph("Pane", r.screen.Screen.Text))
	}
	for _, c := range r.choices {
		nodes = append(nodes, &surface.Node{Role: surface.RoleOption, Name: c.name, Meaning: r.identity + details, Actions: []surface.Verb{surface.Click}, Private: c})
	}
	return nodes
}
