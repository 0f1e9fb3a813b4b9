package host

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/surface"
)

// replyMargin lets the host's own report of a timeout arrive before the caller gives up.
const replyMargin = 25 * time.Millisecond

// DefaultSession owns the tabs of a caller that names no session.
const DefaultSession = "default"

// Client is the driver of one host. It needs no closing.
type Client struct {
	folder sockets.Folder
	socket string
}

// A method of an optional interface is ActionNotSupported if the browser's own driver lacks it.
var _ interface {
	driver.Driver
	driver.ChooserHolder
	driver.ListenerFinder
	driver.RequestWatcher
} = Client{}

// At returns the client of the host with this key, running or not.
func At(folder sockets.Folder, key string) Client { return Client{folder, socketName(key)} }

// All returns a client for each host that has a socket.
func All(folder sockets.Folder) []Client {
	var clients []Client
	for _, name := range folder.Names(socketPrefix) {
		clients = append(clients, Client{folder, name})
	}
	return clients
}

func (c Client) call(ctx context.Context, r request) (reply, error) {
	r.Version = protocolVersion
	if deadline, ok := ctx.Deadline(); ok {
		r.Timeout = max(time.Until(deadline)-replyMargin, time.Millisecond)
	}
	conn, err := c.send(ctx, r)
	if err != nil {
		return reply{}, err
	}
	spare := context.AfterFunc(ctx, func() { _ = conn.Close() })
	answer, err := readReply(conn.reader)
	if spare() && err == nil {
		c.keepIdle(*conn)
	} else {
		_ = conn.Close()
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return answer, driver.NoAnswer(ctx)
	case err != nil:
		return answer, driver.BrowserGone().After(surface.Uncertain)
	}
	return answer, answer.err()
}

// send writes the request. A host acts only on a whole line, so after a write that fails, nothing has happened.
func (c Client) send(ctx context.Context, r request) (*connection, error) {
	if ctx.Err() != nil {
		return nil, surface.AsError(ctx.Err())
	}
	if kept := c.takeIdle(); kept != nil && kept.write(ctx, r) == nil {
		return kept, nil
	}
	dialled, err := c.folder.Dial(ctx, c.socket)
	if errors.Is(err, sockets.ErrNobody) {
		return nil, driver.BrowserGone()
	}
	if err != nil {
		return nil, surface.AsError(err)
	}
	conn := &connection{Conn: dialled, reader: bufio.NewReader(dialled)}
	switch err := conn.write(ctx, r); {
	case err != nil && ctx.Err() != nil:
		return nil, driver.NoAnswer(ctx)
	case err != nil:
		return nil, driver.BrowserGone()
	}
	return conn, nil
}

// write closes the connection if it fails.
func (conn *connection) write(ctx context.Context, r request) error {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	err := json.NewEncoder(conn).Encode(r)
	if err != nil {
		_ = conn.Close()
	}
	return err
}

func readReply(reader *bufio.Reader) (answer reply, err error) {
	head, err := reader.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(head, &answer)
	}
	if err != nil || answer.Size <= 0 {
		return answer, err
	}
	var body strings.Builder
	// Do not trust the size with more memory than this before the bytes have come.
	body.Grow(min(answer.Size, 16<<20))
	_, err = io.CopyN(&body, reader, int64(answer.Size))
	answer.body = body.String()
	return answer, err
}

func (c Client) do(ctx context.Context, r request) error {
	_, err := c.call(ctx, r)
	return err
}

// ask is call for a method whose result is its reply's Detail.
func ask[T any](ctx context.Context, c Client, r request) (result T, err error) {
	answer, err := c.call(ctx, r)
	if err != nil {
		return result, err
	}
	return decode[T](answer.Detail)
}

// Tabs implements driver.Driver.
func (c Client) Tabs(ctx context.Context) ([]driver.Tab, error) {
	return ask[[]driver.Tab](ctx, c, request{Method: methodTabs})
}

// Tab implements driver.Driver.
func (c Client) Tab(ctx context.Context, tab string, settle time.Duration) (driver.Tab, error) {
	return ask[driver.Tab](ctx, c, request{Method: methodTab, Frame: driver.Frame{Tab: tab}, Settle: settle})
}

// Open implements driver.Driver, for the default session.
func (c Client) Open(ctx context.Context) (string, error) { return c.OpenFor(ctx, DefaultSession) }

// OpenFor opens an empty tab that belongs to a session.
func (c Client) OpenFor(ctx context.Context, session string) (string, error) {
	answer, err := c.call(ctx, request{Method: methodOpen, Text: session})
	return answer.body, err
}

// Navigate implements driver.Driver.
func (c Client) Navigate(ctx context.Context, tab, url string) error {
	return c.do(ctx, request{Method: methodNavigate, Frame: driver.Frame{Tab: tab}, Text: url})
}

// Close implements driver.Driver. After the last tab it returns when the browser has ended, unless that is still downloading.
func (c Client) Close(ctx context.Context, tab string) error {
	return c.do(ctx, request{Method: methodClose, Frame: driver.Frame{Tab: tab}})
}

// Activate implements driver.Driver.
func (c Client) Activate(ctx context.Context, tab string) error {
	return c.do(ctx, request{Method: methodActivate, Frame: driver.Frame{Tab: tab}})
}

// AnswerDialog implements driver.Driver.
func (c Client) AnswerDialog(ctx context.Context, tab string, accept bool, text *string) error {
	return c.do(ctx, request{Method: methodAnswer, Frame: driver.Frame{Tab: tab}, Accept: accept, Detail: encode(text)})
}

// Call implements driver.Driver.
func (c Client) Call(ctx context.Context, at driver.Frame, method, json string) (string, error) {
	answer, err := c.call(ctx, request{Method: methodCall, Frame: at, Script: method, Text: json})
	return answer.body, err
}

// CallBoth implements driver.Pipeliner. If the browser's driver is none, or second is "", it calls only the first.
func (c Client) CallBoth(ctx context.Context, at driver.Frame, first, second, json string) (string, string, error) {
	answer, err := c.call(ctx, request{Method: methodCall, Frame: at, Script: first, Then: second, Text: json})
	return answer.body, answer.Then, err
}

// Read is Tab and then Call on the top frame, in one round trip. The tab's URL and title may be out of date.
func (c Client) Read(ctx context.Context, tab string, settle time.Duration, method, json string) (driver.Tab, string, error) {
	answer, err := c.call(ctx, request{Method: methodRead, Frame: driver.Frame{Tab: tab}, Settle: settle, Script: method, Text: json})
	if err != nil {
		return driver.Tab{}, "", err
	}
	described, err := decode[driver.Tab](answer.Detail)
	return described, answer.body, err
}

// FrameOf implements driver.Driver.
func (c Client) FrameOf(ctx context.Context, element driver.Element) (string, error) {
	answer, err := c.call(ctx, request{Method: methodFrame, Frame: element.Frame, Text: element.JSON})
	return answer.body, err
}

// SetFiles implements driver.Driver.
func (c Client) SetFiles(ctx context.Context, element driver.Element, paths []string) error {
	return c.do(ctx, request{Method: methodFiles, Frame: element.Frame, Text: element.JSON, Detail: encode(paths)})
}

// SendPointer implements driver.Driver.
func (c Client) SendPointer(ctx context.Context, tab string, events []driver.PointerEvent) error {
	return c.do(ctx, request{Method: methodPoint, Frame: driver.Frame{Tab: tab}, Detail: encode(events)})
}

// SendKeys implements driver.Driver.
func (c Client) SendKeys(ctx context.Context, tab string, strokes []driver.Stroke) error {
	return c.do(ctx, request{Method: methodKeys, Frame: driver.Frame{Tab: tab}, Detail: encode(strokes)})
}

// Screenshot implements driver.Driver.
func (c Client) Screenshot(ctx context.Context, tab string, region surface.Rect) ([]byte, error) {
	answer, err := c.call(ctx, request{Method: methodScreenshot, Frame: driver.Frame{Tab: tab}, Detail: encode(region)})
	return []byte(answer.body), err
}

// HoldChoosers implements driver.ChooserHolder.
func (c Client) HoldChoosers(ctx context.Context, at driver.Frame, haveFiles bool) error {
	return c.do(ctx, request{Method: methodHold, Frame: at, Accept: haveFiles})
}

// ReleaseChoosers implements driver.ChooserHolder.
func (c Client) ReleaseChoosers(ctx context.Context, at driver.Frame, paths []string, wait time.Duration) (bool, error) {
	return ask[bool](ctx, c, request{Method: methodRelease, Frame: at, Settle: wait, Detail: encode(paths)})
}

// ListenersAround implements driver.ListenerFinder.
func (c Client) ListenersAround(ctx context.Context, element driver.Element) ([]driver.Listener, error) {
	return ask[[]driver.Listener](ctx, c, request{Method: methodListeners, Frame: element.Frame, Text: element.JSON})
}

// WatchRequests implements driver.RequestWatcher.
func (c Client) WatchRequests(ctx context.Context, at driver.Frame) error {
	return c.do(ctx, request{Method: methodWatchRequests, Frame: at})
}

// AwaitRequests implements driver.RequestWatcher.
func (c Client) AwaitRequests(ctx context.Context, at driver.Frame, wait time.Duration) (driver.Requests, error) {
	return ask[driver.Requests](ctx, c, request{Method: methodAwaitRequests, Frame: at, Settle: wait})
}
