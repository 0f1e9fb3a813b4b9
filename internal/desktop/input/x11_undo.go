package input

import (
	"errors"
	"image"
	"net"
	"os"
	"reflect"
	"slices"
	"syscall"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// undoDelay is in milliseconds. An app needs it to see that a drag is back where it began.
const undoDelay = 60

// ifKilled queues requests to be sent if this process dies before Close. The undo shell shares the link's
// connection, so it needs no X authority of its own, and the lock stays held until it is done.
func (x *xLink) ifKilled(requests ...[]byte) error {
	if x.undo == nil {
		socket, err := socketOf(x.Server)
		if err != nil {
			return noUndo(err)
		}
		defer socket.Close()
		// The server drops what it has not read from a client that hangs up.
		x.undo, err = StartUndo(socket, "cat; sleep 1")
		if err != nil {
			return err
		}
		const ungrabServer = 37
		if err := x.undo.Add([]byte{ungrabServer, 0, 1, 0}); err != nil {
			return err
		}
	}
	return x.undo.Add(slices.Concat(requests...))
}

// socketOf returns a copy of the connection's socket, which xgb does not export.
func socketOf(conn *xgb.Conn) (*os.File, error) {
	field := reflect.ValueOf(conn).Elem().FieldByName("conn")
	if !field.IsValid() || field.Type() != reflect.TypeFor[net.Conn]() {
		return nil, errors.New("this version of xgb keeps its socket elsewhere")
	}
	socket, ok := (*(*net.Conn)(field.Addr().UnsafePointer())).(syscall.Conn)
	if !ok {
		return nil, errors.New("the display is not reached by a socket")
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return nil, err
	}
	// The File method would make the socket block, for xgb too.
	var copied int
	var copyErr error
	err = raw.Control(func(fd uintptr) {
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
		copied, copyErr = syscall.Dup(int(fd))
		syscall.CloseOnExec(copied)
	})
	if err := errors.Join(err, copyErr); err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), "X11"), nil
}

// fakeRequest is XTEST's FakeInput. The server ignores the release of what is not down.
func (x *xLink) fakeRequest(kind, detail byte, at image.Point, delay uint32) []byte {
	const size, fakeInput = 36, 2
	request := make([]byte, size)
	request[0] = x.Server.Extensions["XTEST"]
	request[1] = fakeInput
	xgb.Put16(request[2:], size/4)
	request[4] = kind
	request[5] = detail
	xgb.Put32(request[8:], delay)
	xgb.Put32(request[12:], uint32(x.Root))
	xgb.Put16(request[24:], uint16(at.X))
	xgb.Put16(request[26:], uint16(at.Y))
	return request
}

// postRequest is the SendEvent that post makes.
func (x *xLink) postRequest(event []byte) []byte {
	const head, sendEvent = 12, 25
	request := append(make([]byte, head), event...)
	request[0] = sendEvent
	xgb.Put16(request[2:], uint16(len(request)/4))
	xgb.Put32(request[4:], x.window.ID)
	return request
}

// releaseIfKilled lets go of the button where it is about to be pressed, so that a drag drops nothing elsewhere.
func (x *xLink) releaseIfKilled(button byte) error {
	// Toolkits find the drop target on the movement after the one that reaches it.
	return x.ifKilled(
		x.fakeRequest(xproto.MotionNotify, 0, x.at.Add(image.Pt(1, 0)), 0),
		x.fakeRequest(xproto.MotionNotify, 0, x.at, undoDelay),
		x.fakeRequest(xproto.ButtonRelease, button, image.Point{}, undoDelay),
	)
}
