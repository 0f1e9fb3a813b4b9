package ops

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

// Invoke runs an operation of the table by its name, in which an underscore may stand for a space.
// The arguments are one JSON object of Common's fields and the operation's own; the call gives the defaults.
func Invoke(ctx context.Context, table []Op, call Call, name string, arguments json.RawMessage) Envelope {
	call.ownSession = call.Session
	bound, err := bind(table, call, name, arguments)
	if err != nil {
		return Reply(bound.op.Name, nil, err)
	}
	return bound.op.Run(ctx, bound.call, bound.args)
}

// invocation is an operation whose arguments have been read and checked.
type invocation struct {
	op   Op
	call Call
	args any
}

// bind finds the operation, and reads and checks its arguments. Even after an error, the result has the operation's name.
func bind(table []Op, inherited Call, name string, arguments json.RawMessage) (invocation, error) {
	at := slices.IndexFunc(table, func(op Op) bool { return jsonc.Fold(op.Name) == jsonc.Fold(name) })
	if at < 0 {
		return invocation{op: Op{Spec: Spec{Name: name}}}, unknownOp(table, name, inherited.Confined)
	}
	bound := invocation{op: table[at], call: inherited, args: table[at].NewArgs()}
	var given Common
	if err := Decode(bound.op.Name, arguments, bound.args, &given); err != nil {
		return bound, err
	}
	if err := cmp.Or(bound.op.CheckSurface(given.Surface), bound.call.override(given)); err != nil {
		return bound, err
	}
	return bound, bound.check()
}

func (i invocation) check() error {
	if err := i.op.admit(&i.call, i.args); err != nil {
		return err
	}
	if i.call.Session != "" && i.call.Engine != nil {
		if _, err := i.call.Log.Store.Resolve(i.call.Session); err != nil {
			return err
		}
	}
	if i.op.check != nil {
		return i.op.check(i.call, i.args)
	}
	if target := textArgument(i.args, "target", "root"); target != "" {
		return engine.Request{Target: target, Action: surface.Action{Verb: surface.Click}}.Validate()
	}
	return nil
}

func unknownOp(table []Op, name string, confined bool) error {
	var names []string
	for _, op := range table {
		if !op.PersonOnly || !confined {
			names = append(names, op.Name)
		}
	}
	return surface.Errorf(surface.InvalidArgs, "there is no command %.40q", name).Suggest("The commands are: %s.", strings.Join(names, ", "))
}

// override lays given arguments over inherited ones. They cannot turn off a dry run or a strict trace.
func (c *Call) override(given Common) error {
	if c.Confined {
		if err := c.confine(given); err != nil {
			return err
		}
	}
	var err error
	given.Session, err = c.sessionNamed(given.Session)
	if err != nil {
		return err
	}
	c.Surface = cmp.Or(given.Surface, c.Surface)
	c.Session = cmp.Or(given.Session, c.Session)
	c.Snapshot = cmp.Or(given.Snapshot, c.Snapshot)
	c.Trace = cmp.Or(given.Trace, c.Trace)
	c.Verify = cmp.Or(given.Verify, c.Verify)
	c.Expect = cmp.Or(given.Expect, c.Expect)
	c.Question = cmp.Or(given.Question, c.Question)
	if given.Timeout > 0 {
		c.Timeout = given.Timeout
	}
	if given.Allow != nil {
		c.Allow = given.Allow
	}
	c.Ask = c.Ask || given.Ask && !c.Confined
	c.DryRun = c.DryRun || given.DryRun
	c.TraceStrict = c.TraceStrict || given.TraceStrict
	c.TraceText = c.TraceText || given.TraceText
	c.TraceCaptures = c.TraceCaptures || given.TraceCaptures
	return nil
}

// sessionNamed keeps a confined caller out of other people's sessions, and inside a traced one.
func (c *Call) sessionNamed(name string) (string, error) {
	if !c.Confined || name == "" || name == c.ownSession || c.ownSession == "" {
		return name, nil
	}
	if own, _ := c.Log.Store.Manifest(c.ownSession); own.Traces() {
		return "", surface.Errorf(surface.PolicyDenied, "the person traces this session, so no other can be used").Suggest("Leave out session.")
	}
	return c.ownSession + "." + name, nil
}

func (c *Call) confine(given Common) error {
	if given.Trace != "" || given.TraceText || given.TraceCaptures {
		return surface.Errorf(surface.PolicyDenied, "only the person chooses where the trace goes and what it holds").
			Suggest("Leave out trace, trace_text and trace_captures.")
	}
	granted, _ := c.risks()
	wanted, err := given.risks()
	for _, risk := range wanted {
		if risk != surface.RiskBackground && !slices.Contains(granted, risk) {
			return surface.Errorf(surface.PolicyDenied, "only the person can allow the risk %q", risk).
				With("check", "policy").With("risk", risk).Suggest("Leave out allow, and ask them to permit it.")
		}
	}
	return err
}
