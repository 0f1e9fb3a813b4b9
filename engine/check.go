package engine

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// MaxText is the most that one action types, in bytes.
const MaxText = 16 << 20

func validate(request Request) error {
	action := request.Action
	switch {
	case len(action.Text) > MaxText:
		return surface.Errorf(surface.InvalidArgs, "the text is longer than 16 MiB").Suggest("Send it in parts.")
	case action.Verb == surface.Press && len(action.Keys) == 0:
		return surface.Errorf(surface.InvalidArgs, "press needs at least one key")
	case action.Verb == surface.Run && (strings.TrimSpace(action.Text) == "" || strings.Contains(action.Text, "\x00")):
		return surface.Errorf(surface.InvalidArgs, "run needs a command, with no NUL in it")
	case action.Verb == surface.Upload && len(action.Files) == 0:
		return surface.Errorf(surface.InvalidArgs, "upload needs at least one file")
	case action.Verb == surface.Open && !filepath.IsAbs(action.Location.Path):
		return surface.Errorf(surface.InvalidArgs, "open needs an absolute path")
	case action.Verb == surface.Command && strings.TrimSpace(action.Text) == "":
		return surface.Errorf(surface.InvalidArgs, "the command is empty")
	case math.IsNaN(action.Pages):
		return surface.Errorf(surface.InvalidArgs, "the number of pages is not a number")
	case action.Pages < 0:
		return surface.Errorf(surface.InvalidArgs, "the number of pages cannot be negative").Suggest("Scroll in the other direction.")
	case request.Target == "" && request.Pin == nil && action.At == nil && !action.Verb.IsForSurface() && !slices.Contains(targetless, action.Verb):
		return surface.Errorf(surface.InvalidArgs, "%s needs a target", action.Verb).
			Suggest("Give a name, a selector or a ref. `action-tui snapshot -i` lists them.")
	}
	return validateGesture(request)
}

var targetless = []surface.Verb{surface.Choose, surface.Type, surface.Press, surface.Run}

// makePlan looks once, and runs every check in the contract's order.
func makePlan(ctx context.Context, l *locator, request Request) (*plan, error) {
	l.holdFor(request.Action.Verb)
	needs := l.needs()
	needs.RootOnly = request.Action.Verb.IsForSurface() && request.Target == "" && request.Pin == nil
	if request.Action.Verb == surface.Select && needs.Seek != nil && needs.Seek.Role != surface.RoleRow {
		needs.Seek = seekOptions(request.Action)
	}
	view, err := l.lookForAction(ctx, needs)
	if err != nil {
		return nil, err
	}
	if (view.Screen != nil || view.Surface.Kind == surface.KindAgent) && !l.explicit() {
		return nil, surface.Errorf(surface.InvalidArgs, "input to a terminal or an agent needs -s or a ref").
			Suggest("Add -s %s if that is the one you mean.", view.Surface.ID)
	}
	p := &plan{view: view}
	request.planned(p)
	if err := request.Grant.acting(view, request.Action.Verb); err != nil {
		return nil, err
	}
	if p.at, err = l.resolve(view); err != nil {
		return nil, err
	}
	if err := l.checkAsked(view, p.at, request.Action); err != nil {
		return nil, err
	}
	if err := view.forbids(surface.Step{Action: request.Action, Observation: view.Observation, Target: view.entries[p.at].node}); err != nil {
		return nil, err
	}
	if p.at, err = view.receiver(p.at, request); err != nil {
		return nil, err
	}
	p.step = surface.Step{Action: request.Action, Observation: view.Observation, Target: view.entries[p.at].node, Caller: request.caller(), FirstReader: l.firstReader}
	isInput := request.Action.Verb == surface.Type || request.Action.Verb == surface.Press
	if isInput && l.firstReader == nil && view.Reader != nil {
		l.firstReader = view.Reader()
	}
	if err := p.checkStates(); err != nil {
		return nil, err
	}
	if err := p.findDestination(l); err != nil {
		return nil, err
	}
	if err := p.checkApproved(request.approved); err != nil {
		return nil, err
	}
	if err := p.checkConfined(l.engine.supervisor, request); err != nil {
		return nil, err
	}
	if err := p.chooseRoutes(request); err != nil {
		return nil, err
	}
	if err := p.checkStable(ctx); err != nil {
		return nil, err
	}
	if checker, ok := view.adapter.(surface.Checker); ok && p.done == nil {
		return p, checker.Check(ctx, p.step)
	}
	return p, nil
}

func (v *View) forbids(step surface.Step) error {
	if guard, ok := v.adapter.(surface.Guard); ok {
		return guard.Forbid(step)
	}
	return nil
}

// receiver sends focus to the root, and keys with no target to the focused field.
// Failing that the root gets them, except for text that was surely meant for some field.
func (v *View) receiver(at int, request Request) (int, error) {
	verb := request.Action.Verb
	if verb.IsForSurface() || verb == surface.Run || verb == surface.Choose {
		return 0, nil
	}
	if request.Target != "" || request.Pin != nil || request.Action.At != nil || v.Tree.Takes(verb) {
		return at, nil
	}
	var focused []int
	for i, e := range v.entries {
		if e.node.Is(surface.StateFocused) && e.node.Takes(verb) {
			focused = append(focused, i)
		}
	}
	if len(focused) != 1 {
		fields := []surface.Candidate{}
		for i, e := range v.entries {
			if e.node.Takes(verb) && e.node.Role.IsTarget() && !e.node.Is(surface.StateHidden) && len(fields) < listedMatches {
				fields = append(fields, v.candidate(i, 1, "takes "+string(verb)))
			}
		}
		if (verb == surface.Press || len(fields) == 0) && len(v.Routes(v.Tree, verb)) > 0 {
			return 0, nil
		}
		return 0, surface.Errorf(surface.InvalidArgs, "no field of %s has the focus, as is usual in a background window", v.title()).
			With("candidates", fields).Suggest("Name one with --into.")
	}
	return focused[0], nil
}

func (p *plan) checkStates() error {
	node, verb := p.step.Target, p.step.Action.Verb
	switch {
	case verb.IsForSurface():
		return nil
	case node.Is(surface.StateHidden) && !node.WorksHidden:
		return surface.Refusef("visible", "%s is hidden", describe(node)).Suggest("Open the tab, menu or section that holds it.")
	case node.Is(surface.StateDisabled) && verb != surface.Scroll && verb != surface.Hover:
		return surface.Refusef("enabled", "%s is disabled", describe(node)).Suggest("Do what enables it first, or give it longer with --timeout.")
	case node.Is(surface.StateCovered):
		return surface.Refusef("covered", "%s is covered by something that takes its input", describe(node)).
			Suggest("Answer or close the dialog first.")
	case node.Is(surface.StateReadOnly) && verb != surface.Click && verb != surface.Scroll && verb != surface.Press && !p.step.Action.IsGesture():
		return surface.Refusef("editable", "%s is read-only", describe(node))
	}
	return nil
}

func (p *plan) chooseRoutes(request Request) error {
	node, verb := p.step.Target, p.step.Action.Verb
	if verb == surface.Select && node.Takes(verb) {
		if err := p.findOptions(); err != nil {
			return err
		}
	}
	routes := p.view.routes(p.step)
	if len(routes) == 0 && p.step.Action.IsGesture() {
		return surface.Errorf(surface.ActionNotSupported, "the pointer cannot be used on %s", p.view.Surface.ID).With("check", "supported").
			Suggest("It works on the windows that X11 or macOS lists; not under Wayland, or on a terminal's text.")
	}
	if len(routes) == 0 {
		return p.view.unsupported(node, verb)
	}
	if (verb == surface.Check || verb == surface.Uncheck) && isOn(node) == (verb == surface.Check) && !node.Is(surface.StateMixed) {
		p.done = &surface.Evidence{Channel: p.view.Source, Detail: "already " + string(verb) + "ed"}
	}
	routes, err := request.Grant.routes(routes)
	if err != nil {
		return err
	}
	if err := p.permit(routes, request); err != nil {
		return err
	}
	p.step.Route = p.routes[0]
	return nil
}

func isOn(node *surface.Node) bool {
	return node.Is(surface.StateChecked) || node.Is(surface.StatePressed)
}

// usuallyTakes reports whether people expect the verb of the role, so that its absence is the app's doing.
func usuallyTakes(role surface.Role, verb surface.Verb) bool {
	switch role {
	case surface.RoleCheckbox, "switch":
		return verb == surface.Click || verb == surface.Check || verb == surface.Uncheck
	case surface.RoleRadio:
		return verb == surface.Click || verb == surface.Check
	case surface.RoleButton, surface.RoleOption:
		return verb == surface.Click
	case surface.RoleCombobox:
		return verb == surface.Select
	case surface.RoleTextbox:
		return verb == surface.Fill || verb == surface.Type
	default:
		return false
	}
}

func (v *View) unsupported(node *surface.Node, verb surface.Verb) error {
	if verb == surface.Choose {
		return surface.Errorf(surface.ActionNotSupported, "%s is not a file dialog or a file manager that Action knows", v.title()).
			With("check", "supported").Suggest("A dialog is a surface of its own; `action-tui surfaces` lists it.")
	}
	if verb.IsForSurface() && verb != surface.Focus {
		return surface.Errorf(surface.ActionNotSupported, "%s is a %s, and %s is for browser pages", v.Surface.ID, v.Surface.Kind, verb).
			With("check", "supported").Suggest("Name the page with -s.")
	}
	if v.Source == surface.ChannelAX && usuallyTakes(node.Role, verb) {
		return surface.Errorf(surface.ActionNotSupported, "the app offers no way to %s %s in the background", verb, describe(node)).
			With("check", "supported").Suggest("Do it by hand; `action-tui focus -s %s --allow focus` takes you there.", v.Surface.ID)
	}
	failure := surface.Errorf(surface.ActionNotSupported, "%s does not take %s", describe(node), verb).With("check", "supported")
	var others []string
	for _, other := range node.Actions {
		if other != verb {
			others = append(others, string(other))
		}
	}
	if len(others) == 0 {
		return failure.Suggest("It can only be read.")
	}
	return failure.Suggest("It takes %s.", strings.Join(others, ", "))
}

// checkStable reads the target again. It must not have moved or changed since the tree was read.
func (p *plan) checkStable(ctx context.Context) error {
	refresher, ok := p.view.adapter.(surface.Refresher)
	before := p.step.Target
	if !ok || before.Rect == nil || p.at == 0 {
		return nil
	}
	now, err := refresher.Refresh(ctx, p.view.Observation, before)
	if surface.CodeOf(err) == surface.StaleRef || err == nil && !sameSpot(before, now) {
		return surface.Refusef("stable", "%s is still moving or changing", describe(before))
	}
	return err
}

func sameSpot(before, now *surface.Node) bool {
	return (now.Rect == nil || *now.Rect == *before.Rect) && now.Is(surface.StateDisabled) == before.Is(surface.StateDisabled)
}
