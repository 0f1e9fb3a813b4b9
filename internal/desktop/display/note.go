package display

import (
	"context"

	"github.com/jezek/xgb/xproto"
)

// Note returns what SetNote has left on a window, or "".
func (x *X11) Note(ctx context.Context, id WindowID, name string) (string, error) {
	return ask(ctx, x, func(c *xConn) (string, error) {
		atom, err := xproto.InternAtom(c.Server, false, uint16(len(name)), name).Reply()
		if err != nil {
			return "", err
		}
		return c.Property(xproto.Window(id), atom.Atom).Text(), nil
	})
}

// SetNote leaves ASCII text on a window, for any process to read while the window lives. Text that no request can hold is dropped.
func (x *X11) SetNote(ctx context.Context, id WindowID, name, text string) error {
	_, err := ask(ctx, x, func(c *xConn) (struct{}, error) {
		const requestHead = 32
		atom, err := xproto.InternAtom(c.Server, false, uint16(len(name)), name).Reply()
		if err != nil || len(text)+requestHead > 4*int(xproto.Setup(c.Server).MaximumRequestLength) {
			return struct{}{}, err
		}
		return struct{}{}, xproto.ChangePropertyChecked(c.Server, xproto.PropModeReplace, xproto.Window(id), atom.Atom,
			xproto.AtomString, 8, uint32(len(text)), []byte(text)).Check()
	})
	return err
}
