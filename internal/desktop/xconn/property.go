package xconn

import (
	"slices"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// Atoms are the server's numbers for the names that Action uses. Most are from EWMH.
type Atoms struct {
	ActiveWindow, ClientList, RestackWindow, WorkArea                   xproto.Atom
	Name, PID, UserTime, Protocols, Ping                                xproto.Atom
	State, StateModal, StateHidden, Managed                             xproto.Atom
	Type, TypeDock, TypeDesktop, TypeTooltip, TypeDND, TypeNotification xproto.Atom
	FrameExtents, AccessibilityBus, InputLock                           xproto.Atom
}

// internAtoms asks for all of them in one round trip.
func internAtoms(server *xgb.Conn) (Atoms, error) {
	var a Atoms
	cookies := map[*xproto.Atom]xproto.InternAtomCookie{}
	for name, atom := range map[string]*xproto.Atom{
		"_NET_ACTIVE_WINDOW": &a.ActiveWindow, "_NET_CLIENT_LIST": &a.ClientList,
		"_NET_RESTACK_WINDOW": &a.RestackWindow, "_NET_WORKAREA": &a.WorkArea,
		"_NET_WM_NAME": &a.Name, "_NET_WM_PID": &a.PID, "_NET_WM_USER_TIME": &a.UserTime,
		"WM_STATE": &a.Managed, "WM_PROTOCOLS": &a.Protocols, "_NET_WM_PING": &a.Ping,
		"_NET_WM_STATE": &a.State, "_NET_WM_STATE_MODAL": &a.StateModal, "_NET_WM_STATE_HIDDEN": &a.StateHidden,
		"_NET_WM_WINDOW_TYPE": &a.Type, "_NET_WM_WINDOW_TYPE_DOCK": &a.TypeDock, "_NET_WM_WINDOW_TYPE_DESKTOP": &a.TypeDesktop,
		"_NET_WM_WINDOW_TYPE_TOOLTIP": &a.TypeTooltip, "_NET_WM_WINDOW_TYPE_DND": &a.TypeDND, "_NET_WM_WINDOW_TYPE_NOTIFICATION": &a.TypeNotification,
		"_GTK_FRAME_EXTENTS": &a.FrameExtents, "AT_SPI_BUS": &a.AccessibilityBus, "_ACTION_INPUT_LOCK": &a.InputLock,
	} {
		cookies[atom] = xproto.InternAtom(server, false, uint16(len(name)), name)
	}
	for atom, cookie := range cookies {
		reply, err := cookie.Reply()
		if err != nil {
			return Atoms{}, err
		}
		*atom = reply.Atom
	}
	return a, nil
}

// Property is a request for a window's property. Its reply can be read once, so that several requests can be under way together.
type Property struct{ cookie xproto.GetPropertyCookie }

// Property sends the request.
func (c *Conn) Property(window xproto.Window, atom xproto.Atom) Property {
	const maxWords = 1 << 16
	return Property{xproto.GetProperty(c.Server, false, window, atom, xproto.GetPropertyTypeAny, 0, maxWords)}
}

// Text returns the property as UTF-8, or "".
func (p Property) Text() string {
	reply, err := p.cookie.Reply()
	if err != nil || reply == nil {
		return ""
	}
	if reply.Type != xproto.AtomString {
		return strings.ToValidUTF8(string(reply.Value), "\uFFFD")
	}
	latin1 := make([]rune, len(reply.Value))
	for i, b := range reply.Value {
		latin1[i] = rune(b)
	}
	return string(latin1)
}

// Numbers returns a list of 32-bit values, and none for a property of another format.
func (p Property) Numbers() ([]uint32, error) {
	reply, err := p.cookie.Reply()
	if err != nil || reply == nil || reply.Format != 32 {
		return nil, err
	}
	numbers := make([]uint32, len(reply.Value)/4)
	for i := range numbers {
		numbers[i] = xgb.Get32(reply.Value[4*i:])
	}
	return numbers, nil
}

// First returns the first of Numbers, or zero.
func (p Property) First() uint32 {
	if numbers, _ := p.Numbers(); len(numbers) > 0 {
		return numbers[0]
	}
	return 0
}

// HasAny reports whether a list of atoms has one of these.
func (p Property) HasAny(atoms ...xproto.Atom) bool {
	numbers, _ := p.Numbers()
	return slices.ContainsFunc(numbers, func(number uint32) bool { return slices.Contains(atoms, xproto.Atom(number)) })
}

// ActiveWindow returns the window that the window manager calls active, or zero.
func (c *Conn) ActiveWindow() xproto.Window {
	return xproto.Window(c.Property(c.Root, c.Atoms.ActiveWindow).First())
}

// PID returns the process that a window names as its owner, or zero.
func (c *Conn) PID(window xproto.Window) int { return int(c.Property(window, c.Atoms.PID).First()) }
