package input

import (
	"context"
	"errors"
	"image"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/action-tui/action/surface"
)

// serverPatience bounds a request to a server that is stopped or grabbed.
const serverPatience = 2 * time.Second

// xgb logs to stderr, which would corrupt a terminal interface.
var silenceXGB = sync.OnceFunc(func() { xgb.Logger.SetOutput(io.Discard) })

// X11 is the Driver for a display such as ":0": XSendEvent to post, and XTEST for real input.
type X11 struct {
	Display string
	// Wayland says that the display is XWayland's.
	Wayland bool
}

// Real implements Driver. XWayland sees only its own windows, so it cannot say where real input would land.
func (d X11) Real() error {
	if !d.Wayland {
		return nil
	}
	return surface.Errorf(surface.PlatformNotSupported, "Wayland does not tell a program which window is under the pointer or has the keys, so real input could land anywhere").
		Suggest("Do it by hand, or log in to an X11 session. If DISPLAY is an X server of its own, unset WAYLAND_DISPLAY.")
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
	conn   *xgb.Conn
	window Window
	root   xproto.Window
	// own is a window that is never shown. It holds the lock.
	own   xproto.Window
	atoms map[string]xproto.Atom
	xkb   byte
	// pongs carries the stamps of the app's answers to pings.
	pongs chan uint32
	pings uint32
	// stalled is closed when the request that got no answer has ended.
	stalled chan struct{}
	// at is where the pointer was last sent.
	at   image.Point
	undo *Undo
}

// Open implements Driver.
func (d X11) Open(ctx context.Context, window Window) (Link, error) {
	if err := ctx.Err(); err != nil {
		return nil, surface.AsError(err)
	}
	x := &xLink{window: window, atoms: map[string]xproto.Atom{}, pongs: make(chan uint32, 16)}
	if err := x.do(func() error { return x.connect(d.Display) }); err != nil {
		x.Close()
		return nil, surface.Errorf(surface.PlatformNotSupported, "input cannot be sent: %s", surface.AsError(err).Message).
			Suggest("It needs an X11 display with the XTEST and XKEYBOARD extensions.")
	}
	return x, nil
}

func (x *xLink) connect(display string) error {
	if display == "" {
		return errors.New("DISPLAY is not set")
	}
	silenceXGB()
	conn, err := xgb.NewConnDisplay(display)
	if err != nil {
		return err
	}
	x.conn = conn
	setup := xproto.Setup(conn)
	if conn.DefaultScreen >= len(setup.Roots) {
		return errors.New("the display has no such screen")
	}
	x.root = setup.DefaultScreen(conn).Root
	for name := range strings.FieldsSeq(`_ACTION_INPUT_LOCK _NET_ACTIVE_WINDOW _NET_WM_PID WM_PROTOCOLS _NET_WM_PING _NET_WM_WINDOW_TYPE
		_NET_WM_WINDOW_TYPE_TOOLTIP _NET_WM_WINDOW_TYPE_DND _NET_WM_WINDOW_TYPE_NOTIFICATION`) {
		reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
		if err != nil {
			return err
		}
		x.atoms[name] = reply.Atom
	}
	x.own, err = xproto.NewWindowId(conn)
	if err != nil {
		return err
	}
	go x.listen()
	xproto.CreateWindow(conn, 0, x.own, x.root, -1, -1, 1, 1, 0, xproto.WindowClassInputOnly, 0, xproto.CwOverrideRedirect, []uint32{1})
	// Toolkits differ in whom they address their answer to a ping.
	const pongMasks = xproto.EventMaskStructureNotify | xproto.EventMaskSubstructureNotify
	xproto.ChangeWindowAttributes(conn, x.root, xproto.CwEventMask, []uint32{pongMasks})
	return errors.Join(xtest.Init(conn), x.useXKB())
}

// listen returns when the connection has ended. Unread events would block xgb.
func (x *xLink) listen() {
	for {
		event, err := x.conn.WaitForEvent()
		if event == nil && err == nil {
			return
		}
		if message, ok := event.(xproto.ClientMessageEvent); ok && message.Data.Data32[0] == uint32(x.atoms["_NET_WM_PING"]) {
			select {
			case x.pongs <- message.Data.Data32[1]:
			default:
			}
		}
	}
}

// do runs requests aside, because xgb has no deadlines. After one has got no answer, none is made.
func (x *xLink) do(requests func() error) error {
	_, err := ask(x, func() (struct{}, error) { return struct{}{}, requests() })
	return err
}

func ask[T any](x *xLink, requests func() (T, error)) (T, error) {
	var value, none T
	var err error
	silent := surface.Errorf(surface.AppUnresponsive, "the X display does not answer")
	if x.stalled != nil {
		return none, silent
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = requests()
	}()
	select {
	case <-done:
		return value, err
	case <-time.After(serverPatience):
		x.stalled = done
		return none, silent.After(surface.Uncertain)
	}
}

// alone keeps every other client waiting, so that what was checked still holds when it is acted on.
func (x *xLink) alone(requests func() error) error {
	return x.do(func() error {
		xproto.GrabServer(x.conn)
		err := requests()
		if ungrabbed := xproto.UngrabServerChecked(x.conn).Check(); err == nil {
			return ungrabbed
		}
		return err
	})
}

// TryLock owns a selection, which every client of the display sees, whatever its user or home folder.
func (x *xLink) TryLock() (bool, error) {
	lock := x.atoms["_ACTION_INPUT_LOCK"]
	err := x.alone(func() error {
		owner, err := xproto.GetSelectionOwner(x.conn, lock).Reply()
		if err != nil {
			return err
		}
		if owner.Owner != xproto.WindowNone {
			return errLocked
		}
		return xproto.SetSelectionOwnerChecked(x.conn, x.own, lock, xproto.TimeCurrentTime).Check()
	})
	if errors.Is(err, errLocked) {
		return false, nil
	}
	return err == nil, err
}

var errLocked = errors.New("locked")

func (x *xLink) Close() {
	hangUp := func() {
		x.undo.Cancel()
		if x.conn != nil {
			x.conn.Close()
		}
	}
	if x.stalled == nil {
		hangUp()
		return
	}
	go func() {
		<-x.stalled
		hangUp()
	}()
}

func (x *xLink) numbers(window xproto.Window, property string) []uint32 {
	const most = 64
	reply, err := xproto.GetProperty(x.conn, false, window, x.atoms[property], xproto.GetPropertyTypeAny, 0, most).Reply()
	if err != nil || reply.Format != 32 {
		return nil
	}
	numbers := make([]uint32, len(reply.Value)/4)
	for i := range numbers {
		numbers[i] = xgb.Get32(reply.Value[4*i:])
	}
	return numbers
}

func (x *xLink) target() xproto.Window { return xproto.Window(x.window.ID) }
