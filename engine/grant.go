package engine

import (
	"slices"

	"github.com/action-tui/action/surface"
)

// Capability is one kind of access that a Grant can hold.
type Capability string

// The capabilities. One that acts on a kind of surface also reads it.
const (
	// UseDOM reads browser pages and acts on them.
	UseDOM Capability = "dom"
	// ReadAX reads app windows and editors, and ActAX acts on them.
	ReadAX Capability = "ax-read"
	ActAX  Capability = "ax"
	// ReadTerminal reads terminals and agents, and TypeInTerminal sends them input.
	ReadTerminal   Capability = "terminal-read"
	TypeInTerminal Capability = "terminal-input"
	// NativeInput adds the routes that send events to a process or move the real keyboard and pointer.
	NativeInput Capability = "native-input"
	// TakePictures captures what can be read.
	TakePictures Capability = "capture"
)

// Grant is all that someone else's recipe or adapter may do. In a Scope it binds every
// read of that surface and every action. It only narrows: a risk still has to be allowed.
type Grant struct {
	// Holder names it in a refusal, as in `the pack "acme"`.
	Holder string
	// Covers is asked after every look, so a page that goes elsewhere is out of reach at once.
	Covers       func(surface.Surface) bool
	Capabilities []Capability
	Verbs        []surface.Verb
	// Risks are those beyond the background.
	Risks []surface.Risk
}

// CapabilitiesFor returns what it takes to read a kind of surface, and to act on it.
func CapabilitiesFor(kind surface.Kind) (read, act Capability) {
	switch kind {
	case surface.KindPage:
		return UseDOM, UseDOM
	case surface.KindTerminal, surface.KindAgent:
		return ReadTerminal, TypeInTerminal
	default:
		return ReadAX, ActAX
	}
}

func (v *View) capabilities() (read, act Capability) {
	if v.Screen != nil {
		return CapabilitiesFor(surface.KindTerminal)
	}
	return CapabilitiesFor(v.Surface.Kind)
}

func (g *Grant) refusal(format string, args ...any) *surface.Error {
	return surface.Errorf(surface.PolicyDenied, "%s does not declare "+format, append([]any{g.Holder}, args...)...).
		With("check", "grant").Suggest("Only its manifest can permit that; no flag does.")
}

func (g *Grant) need(capability Capability) error {
	if g == nil || slices.Contains(g.Capabilities, capability) {
		return nil
	}
	return g.refusal("the capability %s", capability).With("capability", capability)
}

// Reaches refuses a view that the holder may not read.
func (g *Grant) Reaches(view *View) error {
	if g.Covers == nil || !g.Covers(view.Surface) {
		return g.refusal("the surface %s", view.Surface.ID)
	}
	read, act := view.capabilities()
	if g.need(act) == nil {
		return nil
	}
	return g.need(read)
}

// reading passes on the result of a look, unless the grant does not reach it.
func (g *Grant) reading(view *View, err error) (*View, error) {
	if g != nil && err == nil {
		err = g.Reaches(view)
	}
	if err != nil {
		return nil, err
	}
	return view, nil
}

func (g *Grant) acting(view *View, verb surface.Verb) error {
	if g == nil {
		return nil
	}
	if !slices.Contains(g.Verbs, verb) {
		return g.refusal("%s for this action", verb)
	}
	_, act := view.capabilities()
	if err := g.need(act); err != nil {
		return err
	}
	if slices.ContainsFunc(view.entries, func(e entry) bool { return e.node.Role == surface.RoleTerminal }) {
		// Keys for a window that holds a terminal may end up in its shell.
		return g.need(TypeInTerminal)
	}
	return nil
}

// routes keeps those that the grant reaches. If that is none, the error is about the best.
func (g *Grant) routes(routes []surface.Route) ([]surface.Route, error) {
	if g == nil {
		return routes, nil
	}
	kept := slices.DeleteFunc(slices.Clone(routes), func(route surface.Route) bool { return g.taking(route) != nil })
	if len(kept) == 0 {
		return nil, g.taking(routes[0])
	}
	return kept, nil
}

func (g *Grant) taking(route surface.Route) error {
	if route.Risk != surface.RiskBackground && !slices.Contains(g.Risks, route.Risk) {
		return g.refusal("that this action may take the %s", route.Risk).With("risk", route.Risk)
	}
	if route.Channel == surface.ChannelNative || route.Channel == surface.ChannelHID {
		return g.need(NativeInput)
	}
	return nil
}
