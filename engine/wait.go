package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	defaultWaitTimeout = 30 * time.Second
	// Polling slows from the one to the other as a wait goes on.
	firstWaitPoll = 20 * time.Millisecond
	lastWaitPoll  = 200 * time.Millisecond
)

// The states that a Condition can ask for.
const (
	Visible    = "visible"
	Actionable = "actionable"
	Gone       = "gone"
)

// The states in which a wait for Condition.Done ends.
const (
	Finished = "finished"
	Failed   = "failed"
	Asks     = "asks"
)

// Condition is what to wait for: exactly one of Element, Text, Window, Idle, Status and Done.
type Condition struct {
	// Element is in the target language. Unless the scope pins a snapshot, a bare ref follows the session's latest.
	Element string
	// Value, if set, is the value that the element must have.
	Value *string
	// Text is looked for in what the surface shows. Letter case counts, and the kind of space does not.
	Text string
	// Window names a surface of any kind, as Scope.Surface does.
	Window string
	// State is Visible by default. Gone also applies to Text and Window.
	State string
	// Idle is how long the surface must stay as it is.
	Idle   time.Duration
	Status surface.Status
	// Done waits until the last command or message sent to a terminal or an agent has finished, has failed or asks something.
	Done bool
}

// Observed is what one look saw.
type Observed struct {
	// State is a word such as visible, hidden, missing, stale, not_actionable, changing, or a status.
	State  string `json:"state"`
	Detail string `json:"detail,omitempty"`
	// Check names the check that an element fails.
	Check   string             `json:"check,omitempty"`
	Surface *surface.Surface   `json:"surface,omitempty"`
	Target  *surface.Candidate `json:"target,omitempty"`
	Value   *string            `json:"value,omitempty"`
	// Text is the line that holds the text, or else the end of what is shown.
	Text   string `json:"text,omitempty"`
	Waited int64  `json:"waited_ms"`

	met bool
	// isEnd is set while Text is the end of what is shown, with room for a password that begins before the part that is told.
	isEnd bool
	// view is what the look read, if it read a tree.
	view *View
}

// Validate refuses, without I/O, a condition that could never be met.
func (c Condition) Validate() error {
	forms := 0
	for _, given := range []bool{c.Element != "", strings.TrimSpace(c.Text) != "", c.Window != "", c.Idle > 0, c.Status != "", c.Done} {
		if given {
			forms++
		}
	}
	statuses := []surface.Status{"", surface.StatusWorking, surface.StatusWaiting, surface.StatusIdle, surface.StatusFailed}
	switch {
	case forms != 1:
		return surface.Errorf(surface.InvalidArgs, "wait needs exactly one of --element, --text, --window, --idle, --status and --done")
	case !slices.Contains([]string{"", Visible, Actionable, Gone}, c.State):
		return surface.Errorf(surface.InvalidArgs, "%.40q is not a state", c.State).Suggest("Use visible, actionable or gone.")
	case !slices.Contains(statuses, c.Status):
		return surface.Errorf(surface.InvalidArgs, "%.40q is not a status", c.Status).Suggest("Use working, waiting, idle or failed.")
	case c.Element == "" && (c.State == Actionable || c.Value != nil):
		return surface.Errorf(surface.InvalidArgs, "--value and --state actionable need --element")
	case c.State != "" && (c.Idle > 0 || c.Status != "" || c.Done):
		return surface.Errorf(surface.InvalidArgs, "--state goes with --element, --text or --window")
	case c.State == Gone && c.Value != nil:
		return surface.Errorf(surface.InvalidArgs, "an element that is gone has no value; give --value or --state gone")
	case len(c.Text) > maxTarget:
		return surface.Errorf(surface.InvalidArgs, "the text is longer than 64 KiB")
	case c.Element != "":
		_, err := parseTarget(c.Element)
		return err
	}
	return nil
}

// named is all that the caller has said of the surface's content.
func (c Condition) named() string {
	if c.Value != nil {
		return c.Element + "\n" + *c.Value
	}
	return c.Element + c.Text
}

// goal leaves out the text and the value, which may be secrets.
func (c Condition) goal() string {
	state := cmp.Or(c.State, Visible)
	switch {
	case c.Value != nil:
		return QuoteName(plain.Cut(c.Element, 200)) + " to have the value"
	case c.Element != "":
		return QuoteName(plain.Cut(c.Element, 200)) + " to be " + state
	case c.Window != "":
		return "the surface " + QuoteName(plain.Cut(c.Window, 200)) + " to be " + state
	case c.Idle > 0:
		return "no change for " + c.Idle.String()
	case c.Status != "":
		return "the status " + string(c.Status)
	case c.Done:
		return "the command or turn to end"
	default:
		return "the text to be " + state
	}
}

// Wait looks until the condition holds, the context's deadline passes, or for 30 seconds without one.
// It returns then even if the app is still being read, with the last it saw in the details.
func (e *Engine) Wait(ctx context.Context, scope Scope, condition Condition) (*Observed, error) {
	if err := condition.Validate(); err != nil {
		return nil, err
	}
	scope, err := e.identified(scope)
	if err != nil {
		return nil, err
	}
	if _, limited := ctx.Deadline(); !limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultWaitTimeout)
		defer cancel()
	}
	// However short the timeout, the first look gets a chance.
	patient, cancel := extend(ctx, lookGrace)
	defer cancel()
	w := &waiter{engine: e, scope: scope, Condition: condition}
	last := Observed{State: "unread", Detail: "the app has not answered"}
	began := time.Now()
	for limit := patient; ; limit = ctx {
		looked := time.Now()
		seen, err := within(limit, w.look)
		switch code := surface.CodeOf(err); {
		case err == nil:
			last = seen
		case limit.Err() != nil:
		case code.IsLate():
			// Adapters give up just before the deadline, so a look that had little time says nothing of the app.
			if deadline, _ := limit.Deadline(); deadline.Sub(looked) >= lookGrace {
				last = Observed{State: "unresponsive", Detail: surface.AsError(err).Message}
			}
		default:
			return nil, surface.AsError(seen.view.WithoutPasswords(ctx, err))
		}
		if last.met {
			e.noteLook(scope, last.view, false)
			last.finish(ctx, condition, began)
			return &last, nil
		}
		rest := min(max(time.Since(began)/10, firstWaitPoll), lastWaitPoll)
		if !wait.Sleep(ctx, max(rest, min(time.Since(looked), idlePoll))) {
			break
		}
	}
	last.finish(ctx, condition, began)
	failure := surface.Errorf(surface.Timeout, "the time ran out while waiting for %s; %s", condition.goal(), last.Detail).Suggest("Allow more with --timeout.")
	if errors.Is(ctx.Err(), context.Canceled) {
		failure = surface.AsError(ctx.Err())
	}
	return nil, failure.With("last_observed", last)
}

// finish makes the last look fit to be told.
func (o *Observed) finish(ctx context.Context, condition Condition, began time.Time) {
	o.Waited = time.Since(began).Milliseconds()
	if o.view != nil && (!o.met || o.view.hidesFrom(ctx, condition.named())) {
		var q quotes
		q.addObserved(o, condition.Element)
		q.conceal(ctx, o.view)
	}
	if o.isEnd {
		o.Text = endOf(o.Text, shownText)
	}
	o.view = nil
}

// within gives up on a look when ctx ends, even if the adapter does not.
func within(ctx context.Context, look func(context.Context) (Observed, error)) (Observed, error) {
	var seen Observed
	done := make(chan error, 1)
	go func() {
		var err error
		seen, err = recovered(func() (Observed, error) { return look(ctx) })
		done <- err
	}()
	select {
	case err := <-done:
		return seen, err
	case <-ctx.Done():
		return Observed{}, ctx.Err()
	}
}
