package engine

import (
	"cmp"
	"slices"

	"github.com/action-tui/action/internal/text/ambiguous"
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
// Refs hold the names of their targets, so give the holder a Session of its own.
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

// kind counts whatever has a screen as a terminal.
func (v *View) kind() surface.Kind {
	if v.Screen != nil {
		return surface.KindTerminal
	}
	return v.Surface.Kind
}

func (g *Grant) refusal(format string, args ...any) *surface.Error {
	return surface.Errorf(surface.PolicyDenied, "%s does not declare "+format, append([]any{cmp.Or(g.Holder, "the grant")}, args...)...).
		With("check", "grant").Suggest("Only a wider declaration, such as a pack's manifest, permits that; no flag does.")
}

func (g *Grant) need(capability Capability) error {
	if g == nil || slices.Contains(g.Capabilities, capability) {
		return nil
	}
	return g.refusal("the capability %s", capability).With("capability", capability)
}

// Reaches refuses a view that the holder may not read. A nil grant reaches all.
func (g *Grant) Reaches(view *View) error { return g.reaches(view.Surface, view.kind()) }

func (g *Grant) reaches(s surface.Surface, kind surface.Kind) error {
	if g == nil {
		return nil
	}
	if g.Covers == nil || !g.Covers(s) {
		return g.refusal("the surface %s", s.ID)
	}
	read, act := CapabilitiesFor(kind)
	if g.need(act) == nil {
		return nil
	}
	return g.need(read)
}

// reading passes on the result of a look, unless the grant does not reach it.
func (g *Grant) reading(view *View, err error) (*View, error) {
	if err == nil {
		err = g.Reaches(view)
	}
	if err != nil {
		return nil, g.narrowed(err)
	}
	return view, nil
}

// narrowed takes what is out of reach from the details of a failure to name a surface.
func (g *Grant) narrowed(err error) error {
	if g == nil {
		return err
	}
	failure := surface.AsError(err)
	if several, ok := failure.Details["surfaces"].([]surface.Surface); ok {
		return ambiguous.Surfaces(slices.DeleteFunc(several, func(s surface.Surface) bool { return g.reaches(s, s.Kind) != nil }), "%s", failure.Message)
	}
	if gaps, ok := failure.Details["unavailable"].([]Gap); ok {
		return failure.With("unavailable", g.gaps(gaps))
	}
	return err
}

// gaps keeps those of whole channels. A surface that could not be read cannot be shown to be in reach.
func (g *Grant) gaps(all []Gap) []Gap {
	return slices.DeleteFunc(all, func(gap Gap) bool { return g != nil && gap.Surface != "" })
}

func (g *Grant) acting(view *View, verb surface.Verb) error {
	if g == nil {
		return nil
	}
	if !slices.Contains(g.Verbs, verb) {
		return g.refusal("%s for this action", verb)
	}
	_, act := CapabilitiesFor(view.kind())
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
