package input

import (
	"fmt"
	"time"

	"github.com/jezek/xgb/xproto"
)

const (
	// loanNote is the X11 property that says whose focus a window has kept for its open menu, and since when.
	loanNote = "_ACTION_FOCUS_LOAN"
	// After loanTime, the person has got used to where the focus is.
	loanTime = time.Minute
)

// lender is a Link that can tell a later process where the focus belongs once a menu has closed.
type lender interface {
	lend(from Window)
	// lentBy returns the zero Window unless the menu is still open.
	lentBy() Window
}

func (x *xLink) loanAtom() (xproto.Atom, error) {
	reply, err := xproto.InternAtom(x.Server, false, uint16(len(loanNote)), loanNote).Reply()
	if err != nil {
		return 0, err
	}
	return reply.Atom, nil
}

func (x *xLink) lend(from Window) {
	// Without the note, the focus merely stays where it is.
	_ = x.do(func() error {
		atom, err := x.loanAtom()
		if err != nil {
			return err
		}
		text := fmt.Sprint(from.ID, from.PID, time.Now().Unix())
		return xproto.ChangePropertyChecked(x.Server, xproto.PropModeReplace, x.target(), atom, xproto.AtomString, 8, uint32(len(text)), []byte(text)).Check()
	})
}

func (x *xLink) lentBy() Window {
	from, _ := ask(x, func() (Window, error) {
		atom, err := x.loanAtom()
		if err != nil {
			return Window{}, err
		}
		var from Window
		var since int64
		_, err = fmt.Sscan(x.Property(x.target(), atom).Text(), &from.ID, &from.PID, &since)
		if err != nil || time.Since(time.Unix(since, 0)) > loanTime || from.ID == 0 || x.PID(xproto.Window(from.ID)) != from.PID || !x.menuOpen() {
			return Window{}, nil
		}
		return from, nil
	})
	return from
}

// lentBy returns the window from which an open menu of this one has taken the focus, or the zero Window.
func (k *focusKeeper) lentBy() Window {
	if l, lends := k.link.(lender); lends && k.front.ID == k.window.ID {
		return l.lentBy()
	}
	return Window{}
}
