package codex

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"path/filepath"

	"github.com/coder/websocket"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	maxPacket = 32 << 20
	// probeName is the client name of Codex's own status checks.
	// The server would put any other name into every thread's requests to the model.
	probeName = "codex_app_server_daemon"
)

// client speaks JSON-RPC over a WebSocket to the app server, one call at a time.
type client struct {
	socket      *websocket.Conn
	pid, lastID int
	// unread holds the requests and notifications that arrived during a call.
	unread []packet
}

type packet struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct{ Message string }
}

type object = map[string]any

// connect returns sockets.ErrNobody if no server runs.
func connect(ctx context.Context, home string) (*client, error) {
	conn, pid, err := sockets.DialOwn(ctx, filepath.Join(home, "app-server-control", "app-server-control.sock"))
	if err != nil {
		return nil, err
	}
	direct := &http.Client{
		Transport:     &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	socket, _, err := websocket.Dial(ctx, "ws://localhost/", &websocket.DialOptions{HTTPClient: direct}) //nolint:bodyclose // The socket owns it.
	if err != nil {
		_ = conn.Close()
		return nil, noAnswer(err)
	}
	socket.SetReadLimit(maxPacket)
	c := &client{socket: socket, pid: pid}
	err = c.call(ctx, "initialize", object{
		"clientInfo": object{"name": probeName, "title": "Action", "version": "1"},
		// Without this, the server leaves the permissions that a command would gain out of its request.
		"capabilities": object{"experimentalApi": true},
	}, new(object))
	if err == nil {
		err = c.send(ctx, object{"method": "initialized"})
	}
	if err != nil {
		c.close()
		return nil, surface.AsError(err).After(surface.NotDelivered)
	}
	return c, nil
}

func (c *client) close() { _ = c.socket.CloseNow() }

// noAnswer is for a request that may or may not have arrived.
func noAnswer(err error) *surface.Error {
	return surface.Errorf(surface.AppUnresponsive, "Codex's app server does not answer: %v", err)
}

func notUnderstood(err error) *surface.Error {
	return surface.Errorf(surface.ActionFailed, "Codex's app server answers in a form that Action does not know: %v", err).After(surface.Uncertain)
}

func (c *client) send(ctx context.Context, body object) error {
	data, _ := json.Marshal(body)
	if err := c.socket.Write(ctx, websocket.MessageText, data); err != nil {
		return noAnswer(err).After(surface.Uncertain)
	}
	return nil
}

func (c *client) read(ctx context.Context) (p packet, err error) {
	_, data, err := c.socket.Read(ctx)
	if err != nil {
		return p, noAnswer(err).After(surface.Uncertain)
	}
	if err := json.Unmarshal(data, &p); err != nil {
		return p, notUnderstood(err)
	}
	return p, nil
}

// next returns the server's next request or notification.
func (c *client) next(ctx context.Context) (p packet, err error) {
	if len(c.unread) == 0 {
		return c.read(ctx)
	}
	p = c.unread[0]
	c.unread = c.unread[1:]
	return p, nil
}

// call fails with NotDelivered only if the server itself refuses.
func (c *client) call(ctx context.Context, method string, params object, result any) error {
	c.lastID++
	if err := c.send(ctx, object{"id": c.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		p, err := c.read(ctx)
		switch {
		case err != nil:
			return err
		case p.Method != "":
			c.unread = append(c.unread, p)
			continue
		case p.Error != nil:
			return surface.Errorf(surface.ActionFailed, "Codex refused %s: %s", method, plain.Cut(plain.Line(p.Error.Message), 300))
		}
		if err := json.Unmarshal(p.Result, result); err != nil {
			return notUnderstood(err)
		}
		return nil
	}
}
