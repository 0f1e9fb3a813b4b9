package input

import (
	"cmp"
	"context"
	"errors"
	"image"
	"strings"
	"time"

	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/internal/desktop/xconn"
	"github.com/action-tui/action/surface"
)

// X11 is the Driver for a display such as ":0": XSendEvent to post, and XTEST for real input.
type X11 struct {
	Display string
	// Wayland says that the display is XWayland's.
	Wayland bool
}

// WorksUnderWayland is for the advice of each refusal that Wayland causes.
const WorksUnderWayland = "Reading works, and so do click, fill, type, check, select and choose wherever the app has an action for them. For a shortcut, click its menu item."

// Real implements Driver. XWayland sees only its own windows, so it cannot say where real input would land.
func (d X11) Real() error {
	if !d.Wayland {
		return nil
	}
	return surface.Errorf(surface.PlatformNotSupported, "Wayland does not tell a program which window is under the pointer or has the keys, so real input could land anywhere").
		Suggest("%s For the rest, log in to an X11 session. If DISPLAY is an X server of its own, unset WAYLAND_DISPLAY.", WorksUnderWayland)
}

// Posts implements Driver. GTK 4 and xterm drop such events.
func (X11) Posts(toolkit string) bool {
	name, version, _ := strings.Cut(strings.ToLower(toolkit), " ")
	return name == "gtk" && strings.HasPrefix(version, "3") || name == "qt" || name == "gecko" || name == "chromium"
}

// Editing implements Driver.
func (X11) Editing() Editing {
	return Editing{SelectAll: surface.Key{Name: "a", Ctrl: true}, LineEnd: surface.Key{Name: "end"}, TextEnd: surface.Key{Name: "end", Ctrl: true}}
}

// xLink is a connection of its own, so that the server frees the lock however the process ends.
type xLink struct {
	*xconn.Conn
	window Window
	// own is a window that is never shown. It holds the lock.
	own xproto.Window
	// pongs carries the stamps of the app's answers to pings.
	pongs chan uint32
	pings uint32
	// stalled is nil until a request times out. It is closed when that request ends after all.
	stalled chan struct{}
	// at is where the pointer was last sent.
	at   image.Point
	undo *Undo
	// grabIsMenu is set while a grab of the keyboard can only be that of a menu inside the window.
	grabIsMenu bool
}

// Open implements Driver.
func (d X11) Open(ctx context.Context, window Window) (Link, error) {
	if err := ctx.Err(); err != nil {
		return nil, surface.AsError(err)
	}
	x := &xLink{window: window, pongs: make(chan uint32, 16)}
	if err := x.do(func() error { return x.connect(d.Display) }); err != nil {
		x.Close()
		return nil, surface.Errorf(surface.PlatformNotSupported, "input cannot be sent: %s", surface.AsError(err).Message).
			Suggest("It needs an X11 display with the XTEST and XKEYBOARD extensions.")
	}
	return x, nil
}

func (x *xLink) connect(display string) (err error) {
	x.Conn, err = xconn.Dial(display)
	if err != nil {
		return err
	}
	x.own, err = xproto.NewWindowId(x.Server)
	if err != nil {
		return err
	}
	go x.listen()
	xproto.CreateWindow(x.Server, 0, x.own, x.Root, -1, -1, 1, 1, 0, xproto.WindowClassInputOnly, 0, xproto.CwOverrideRedirect, []uint32{1})
	// Toolkits send their answer to a ping with one mask or the other.
	const pongMasks = xproto.EventMaskStructureNotify | xproto.EventMaskSubstructureNotify
	xproto.ChangeWindowAttributes(x.Server, x.Root, xproto.CwEventMask, []uint32{pongMasks})
	for _, extension := range []string{"XTEST", "XKEYBOARD"} {
		if !x.Enable(extension) {
			return errors.New("the display lacks " + extension)
		}
	}
	const xkbMajorVersion = 1
	_, err = x.xkbQuery(xkbUseExtension, xkbMajorVersion, 0, 0)
	return err
}

// listen returns when the connection has ended. Unread events would block xgb.
func (x *xLink) listen() {
	for event := range x.Events {
		if message, ok := event.(xproto.ClientMessageEvent); ok && message.Data.Data32[0] == uint32(x.Atoms.Ping) {
			select {
			case x.pongs <- message.Data.Data32[1]:
			default:
			}
		}
	}
}

// do makes requests with a timeout. Once one has timed out, all later ones fail at once.
func (x *xLink) do(requests func() error) error {
	_, err := ask(x, func() (struct{}, error) { return struct{}{}, requests() })
	return err
}

func ask[T any](x *xLink, requests func() (T, error)) (T, error) {
	var value, none T
	var err error
	noAnswer := surface.Errorf(surface.AppUnresponsive, "the X display does not answer")
	if x.stalled != nil {
		return none, noAnswer
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = requests()
	}()
	select {
	case <-done:
		return value, err
	case <-time.After(xconn.Timeout):
		x.stalled = done
		return none, noAnswer.After(surface.Uncertain)
	}
}

// withServerGrabbed makes requests while the server is grabbed, so that no other client can act between a check and what follows it.
func (x *xLink) withServerGrabbed(requests func() error) error {
	return x.do(func() error {
		xproto.GrabServer(x.Server)
		err := requests()
		ungrabErr := xproto.UngrabServerChecked(x.Server).Check()
		return cmp.Or(err, ungrabErr)
	})
}

// TryLock owns a selection, which every client of the display sees, whatever its user or home folder.
func (x *xLink) TryLock() (bool, error) {
	lock := x.Atoms.InputLock
	err := x.withServerGrabbed(func() error {
		owner, err := xproto.GetSelectionOwner(x.Server, lock).Reply()
		if err != nil {
			return err
		}
		if owner.Owner != xproto.WindowNone {
			return errLocked
		}
		return xproto.SetSelectionOwnerChecked(x.Server, x.own, lock, xproto.TimeCurrentTime).Check()
	})
	if errors.Is(err, errLocked) {
		return false, nil
	}
	return err == nil, err
}

var errLocked = errors.New("locked")

func (x *xLink) Close() {
	disconnect := func() {
		x.undo.Cancel()
		if x.Conn != nil {
			x.Conn.Close()
		}
	}
	if x.stalled == nil {
		disconnect()
		return
	}
	go func() {
		<-x.stalled
		disconnect()
	}()
}

func (x *xLink) target() xproto.Window { return xproto.Window(x.window.ID) }
