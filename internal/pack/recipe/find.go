package recipe

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/ambiguous"
	"github.com/action-tui/action/surface"
)

// finder resolves a recipe's targets on one surface.
type finder struct {
	recipe *Recipe
	// engine is nil where no I/O may be done.
	engine *engine.Engine
	scope  engine.Scope
	source surface.Channel
	// view, if set, is the surface as it is now, and spares a read where it is whole.
	view *engine.View
	// all reads the whole surface, with no paging.
	all bool
	// acting means that what is found will be acted on.
	acting bool
	// entered is the text that each target has been given.
	entered map[string]string
	// before holds, for the targets that stand for something new, what each selector matched at the start.
	before   map[string][]nodeCount
	timeouts timeouts
	// dialogs is nil outside an action, where no dialog is followed.
	dialogs *dialogs
	// served holds the last fallback that was accepted for each target.
	served map[string]found
}

// found is what the first selector that matches anything matches.
type found struct {
	view     *engine.View
	nodes    []*surface.Node
	selector Selector
	fallback bool
	// exact means that the selector's Match alone gives these nodes.
	exact bool
}

func (f *finder) selectors(name string) Selectors {
	switch t := f.recipe.Targets[name]; f.source {
	case surface.ChannelDOM:
		return slices.Concat(t.Selectors, t.DOM)
	case surface.ChannelAX:
		return slices.Concat(t.Selectors, t.AX)
	default:
		return t.Selectors
	}
}

// find never goes on from a selector that matches several nodes: the next could only pick among them by chance.
func (f *finder) find(ctx context.Context, name string) (found, error) {
	isOpen, err := f.enter(ctx, f.recipe.Targets[name].Dialog)
	if err != nil || !isOpen {
		return found{}, err
	}
	hit, err := f.findHere(ctx, name)
	if f.recipe.Targets[name].Dialog != "" && surface.CodeOf(err) == surface.SurfaceNotFound {
		// It has just closed.
		return found{}, nil
	}
	return hit, err
}

func (f *finder) findHere(ctx context.Context, name string) (found, error) {
	for i, s := range f.selectors(name) {
		nodes, err := f.match(ctx, s)
		if err != nil {
			return found{}, err
		}
		hit := found{view: f.view, nodes: nodes, selector: s, fallback: i > 0, exact: s.nativeRole == "" && s.NearTextTarget == ""}
		before, onlyNew := f.before[name]
		if onlyNew {
			hit.nodes = before[i].additions(hit.view, nodes)
			hit.exact = false
		}
		if s.NearTextTarget != "" && len(hit.nodes) > 0 {
			near, repeated, err := f.near(ctx, s, hit.view, nodes)
			if err != nil {
				return found{}, err
			}
			if repeated || !onlyNew || f.acting {
				hit.nodes = slices.DeleteFunc(near, func(node *surface.Node) bool { return !slices.Contains(hit.nodes, node) })
			} else {
				// The text is not shown yet, so these are only known to be new. They count as a fallback, in case it appears beside others.
				hit.fallback = true
				hit.selector.NearTextTarget = ""
			}
		}
		// Old matches show that the selector suits the surface, so what is new will match it too.
		if len(hit.nodes) > 0 || onlyNew && len(countNodes(hit.view, nodes).shown) > 0 {
			return hit, nil
		}
	}
	return found{view: f.view}, nil
}

func (f *finder) match(ctx context.Context, s Selector) (nodes []*surface.Node, err error) {
	switch css := usesCSS(strings.TrimSpace(s.Match)); {
	case s.isRoot:
		f.view, err = f.engine.Open(ctx, f.scope, surface.ObserveOptions{})
		if err != nil {
			return nil, err
		}
		return []*surface.Node{f.view.Tree}, nil
	case f.engine == nil && css:
		return nil, surface.Errorf(surface.ActionNotSupported, "css= needs the page itself")
	case f.engine != nil && (f.view == nil || f.view.Partial != "" || css):
		f.view, nodes, err = f.engine.Matches(ctx, f.scope, s.Match, f.all || s.nativeRole != "")
	case s.nativeRole == "":
		nodes, err = f.view.Match(s.Match)
	}
	if err != nil || s.nativeRole == "" {
		return nodes, err
	}
	return slices.DeleteFunc(slices.Collect(f.view.Tree.All()), func(node *surface.Node) bool {
		return !strings.EqualFold(node.NativeRole, s.nativeRole) || node.Is(surface.StateHidden) ||
			s.Text != "" && surface.FoldName(node.Name) != surface.FoldName(s.Text)
	}), nil
}

// nodeCount counts nodes by what they show, since a page that draws itself again replaces every element.
type nodeCount struct {
	shown   map[string]int
	handles map[string]bool
}

func countNodes(view *engine.View, nodes []*surface.Node) nodeCount {
	c := nodeCount{shown: map[string]int{}, handles: map[string]bool{}}
	for _, node := range nodes {
		if !node.Is(surface.StateHidden) {
			c.shown[appearance(view, node)]++
			c.handles[node.Handle] = true
		}
	}
	return c
}

func appearance(view *engine.View, node *surface.Node) string {
	return strings.Join([]string{string(node.Role), node.Name, node.URL, view.Text(node)}, "\x00")
}

// additions returns the nodes of which there are now more than were counted. Twins that cannot be told apart all count.
func (c nodeCount) additions(view *engine.View, nodes []*surface.Node) []*surface.Node {
	now := countNodes(view, nodes)
	return slices.DeleteFunc(slices.Clone(nodes), func(node *surface.Node) bool {
		like := appearance(view, node)
		return node.Is(surface.StateHidden) || now.shown[like] <= c.shown[like] || c.shown[like] > 0 && node.Handle != "" && c.handles[node.Handle]
	})
}

// one returns the only node, or says why there is not exactly one.
func (f *finder) one(name string, hit found) (*surface.Node, error) {
	switch len(hit.nodes) {
	case 1:
		return hit.nodes[0], nil
	case 0:
		return nil, f.missing(name)
	}
	return nil, ambiguous.Targets(hit.nodes, hit.view.Pick, "%d targets match %s (%s)", len(hit.nodes), name, hit.selector).
		Suggest("Put one of these selectors in %s.", f.recipe.File)
}

func (f *finder) missing(name string) error {
	if title := f.recipe.Targets[name].Dialog; title != "" && (f.dialogs == nil || f.scope.Surface == f.dialogs.window.ID) {
		return f.dialogs.missing(name, title)
	}
	var tried []string
	for _, s := range f.selectors(name) {
		tried = append(tried, s.String())
	}
	if len(tried) == 0 {
		return surface.Errorf(surface.ActionNotSupported, "%s has no selector for a surface that is read through %s", name, f.source).
			Suggest("Give it one in %s.", f.recipe.File)
	}
	return surface.Errorf(surface.ElementNotFound, "nothing matches %s (tried %s)", name, strings.Join(tried, ", then ")).With("tried", tried).
		Suggest("`action-tui snapshot -s %s` shows what is there.", f.scope.Surface)
}

func (s Selector) String() string {
	text := s.Match
	if s.isRoot {
		text = "the dialog itself"
	}
	if s.nativeRole != "" {
		text = strings.TrimSpace(s.nativeRole + " " + s.Text)
	}
	if s.NearTextTarget != "" {
		text += " near the text of " + s.NearTextTarget
	}
	return text
}

// address names a node for the engine, which resolves it again. A selector is held to being the only match then too.
func (hit found) address(node *surface.Node) (string, *engine.Pin) {
	if hit.exact && len(hit.nodes) == 1 {
		return hit.selector.Match, nil
	}
	return "", hit.view.Pin(node)
}

// Nodes returns what a target matches in a view, without I/O. That makes it an error if it comes to a css= selector.
func (r *Recipe) Nodes(view *engine.View, name string) ([]*surface.Node, error) {
	hit, err := (&finder{recipe: r, view: view, source: view.Source}).find(context.Background(), name)
	return hit.nodes, err
}

// Find reads the scope's surface, and returns what a target matches. No match is ElementNotFound.
func (r *Recipe) Find(ctx context.Context, e *engine.Engine, scope engine.Scope, view *engine.View, name string) (*engine.View, []*surface.Node, error) {
	f, err := r.reader(e, scope, view)
	if err != nil {
		return nil, nil, err
	}
	hit, err := f.find(ctx, name)
	if err == nil && len(hit.nodes) == 0 {
		err = f.missing(name)
	}
	return hit.view, hit.nodes, err
}

// reader starts from a view that has just been read.
func (r *Recipe) reader(e *engine.Engine, scope engine.Scope, view *engine.View) (f *finder, err error) {
	scope.Surface = view.Surface.ID
	scope.Grant, err = r.grant("", r.Surface.Matches)
	if err != nil {
		return nil, err
	}
	if !scope.Grant.Covers(view.Surface) {
		return nil, r.elsewhere(view.Surface.ID)
	}
	return &finder{recipe: r, engine: e, scope: scope, source: view.Source, view: view, all: true, served: map[string]found{}}, nil
}
