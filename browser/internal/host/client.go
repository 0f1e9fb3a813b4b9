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

// replyMargin lets the host's own account of a timeout arrive before the caller gives up.
const replyMargin = 25 * time.Millisecond

// Client is the driver of one host. It holds no connection between calls.
type Client struct {
	folder sockets.Folder
	socket string
}

var _ driver.Driver = Client{}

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
	conn, err := c.folder.Dial(ctx, c.socket)
	if errors.Is(err, sockets.ErrNobody) {
		return reply{}, driver.Gone()
	} else if err != nil {
		return reply{}, surface.AsError(err)
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	r.Version = protocolVersion
	if deadline, ok := ctx.Deadline(); ok {
		r.Patience = max(time.Until(deadline)-replyMargin, time.Millisecond)
	}
	var answer reply
	err = json.NewEncoder(conn).Encode(r)
	if err == nil {
		answer, err = readReply(conn)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return answer, driver.Silent(ctx)
	case err != nil:
		return answer, driver.Gone().After(surface.Uncertain)
	case answer.Dialog != nil:
		return answer, answer.Error.With("dialog", answer.Dialog)
	case answer.Error != nil:
		return answer, answer.Error
	}
	return answer, nil
}

func readReply(from io.Reader) (answer reply, err error) {
	reader := bufio.NewReader(from)
	head, err := reader.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(head, &answer)
	}
	if err != nil || answer.Size <= 0 {
		return answer, err
	}
	var body strings.Builder
	// The size is only a claim until the bytes have come.
	body.Grow(min(answer.Size, 16<<20))
	_, err = io.CopyN(&body, reader, int64(answer.Size))
	answer.body = body.String()
	return answer, err
}

func (c Client) do(ctx context.Context, r request) error {
	_, err := c.call(ctx, r)
	return err
}

// Tabs implements driver.Driver.
func (c Client) Tabs(ctx context.Context) ([]driver.Tab, error) {
	answer, err := c.call(ctx, request{Method: "tabs"})
	return answer.Tabs, err
}

// Tab implements driver.Driver.
func (c Client) Tab(ctx context.Context, tab string, settle time.Duration) (driver.Tab, error) {
	answer, err := c.call(ctx, request{Method: "tab", Frame: driver.Frame{Tab: tab}, Settle: settle})
	if err != nil {
		return driver.Tab{}, err
	}
	return answer.Tabs[0], nil
}

// Open implements driver.Driver, for the default session.
func (c Client) Open(ctx context.Context) (string, error) { return c.OpenFor(ctx, "default") }

// OpenFor opens an empty tab that belongs to a session.
func (c Client) OpenFor(ctx context.Context, session string) (string, error) {
	answer, err := c.call(ctx, request{Method: "open", Text: session})
	return answer.body, err
}

// Navigate implements driver.Driver.
func (c Client) Navigate(ctx context.Context, tab, url string) error {
	return c.do(ctx, request{Method: "navigate", Frame: driver.Frame{Tab: tab}, Text: url})
}

// Close implements driver.Driver. After the last tab it returns when the browser has ended.
func (c Client) Close(ctx context.Context, tab string) error {
	return c.do(ctx, request{Method: "close", Frame: driver.Frame{Tab: tab}})
}

// Activate implements driver.Driver.
func (c Client) Activate(ctx context.Context, tab string) error {
	return c.do(ctx, request{Method: "activate", Frame: driver.Frame{Tab: tab}})
}

// AnswerDialog implements driver.Driver.
func (c Client) AnswerDialog(ctx context.Context, tab string, accept bool, text string) error {
	return c.do(ctx, request{Method: "answer", Frame: driver.Frame{Tab: tab}, Accept: accept, Text: text})
}

// Call implements driver.Driver.
func (c Client) Call(ctx context.Context, at driver.Frame, method, json string) (string, error) {
	answer, err := c.call(ctx, request{Method: "call", Frame: at, Script: method, Text: json})
	return answer.body, err
}

// Read is Tab and then Call on the top frame, for less. The tab's URL and title may be out of date.
func (c Client) Read(ctx context.Context, tab string, settle time.Duration, method, json string) (driver.Tab, string, error) {
	answer, err := c.call(ctx, request{Method: "read", Frame: driver.Frame{Tab: tab}, Settle: settle, Script: method, Text: json})
	if err != nil {
		return driver.Tab{}, "", err
	}
	return answer.Tabs[0], answer.body, nil
}

// FrameOf implements driver.Driver.
func (c Client) FrameOf(ctx context.Context, element driver.Element) (string, error) {
	answer, err := c.call(ctx, request{Method: "frame", Frame: element.Frame, Text: element.JSON})
	return answer.body, err
}

// SetFiles implements driver.Driver.
func (c Client) SetFiles(ctx context.Context, element driver.Element, paths []string) error {
	return c.do(ctx, request{Method: "files", Frame: element.Frame, Text: element.JSON, Paths: paths})
}

// Point implements driver.Driver.
func (c Client) Point(ctx context.Context, tab string, events []driver.PointerEvent) error {
	return c.do(ctx, request{Method: "point", Frame: driver.Frame{Tab: tab}, Events: events})
}

// Strike implements driver.Driver.
func (c Client) Strike(ctx context.Context, tab string, strokes []driver.Stroke) error {
	return c.do(ctx, request{Method: "strike", Frame: driver.Frame{Tab: tab}, Strokes: strokes})
}

// Screenshot implements driver.Driver.
func (c Client) Screenshot(ctx context.Context, tab string, region surface.Rect) ([]byte, error) {
	answer, err := c.call(ctx, request{Method: "screenshot", Frame: driver.Frame{Tab: tab}, Region: region})
	return []byte(answer.body), err
}
