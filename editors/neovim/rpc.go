package neovim

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"io"
	"net"
	"strings"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/action-tui/action/surface"
)

//go:embed neovim.lua
var script string

const (
	// maxRead bounds all that one connection reads.
	maxRead    = 64 << 20
	pendingKey = "Neovim is waiting for a key, and answers nothing until it has one"
)

func errPendingKey() error {
	return surface.Refusef("pending", pendingKey).Suggest("Finish the keys in its pane, or press Escape there.")
}

type mode struct {
	Name     string `msgpack:"mode"`
	Blocking bool   `msgpack:"blocking"`
}

// takesText reports insert, replace, select, command-line and terminal mode.
func (m mode) takesText() bool { return m.Name != "" && strings.Contains("iRsS\x13ct", m.Name[:1]) }

// client speaks msgpack-rpc to one Neovim, one call at a time.
type client struct {
	conn    net.Conn
	answers *msgpack.Decoder
	socket  string
	pid     int
	// mode is as it was before the last call.
	mode mode
}

func newClient(conn net.Conn, socket string, pid int) *client {
	return &client{conn: conn, socket: socket, pid: pid, answers: msgpack.NewDecoder(bufio.NewReader(io.LimitReader(conn, maxRead)))}
}

func (c *client) close() { _ = c.conn.Close() }

// lua runs a method of neovim.lua. Arguments travel as data, never as code.
func (c *client) lua(ctx context.Context, method string, arguments map[string]any, result any) error {
	// This is the one call that Neovim answers while a key is pending.
	if err := c.call(ctx, &c.mode, "nvim_get_mode"); err != nil {
		return surface.AsError(err).After(surface.NotDelivered)
	}
	if c.mode.Blocking {
		return errPendingKey()
	}
	var value any
	if err := c.call(ctx, &value, "nvim_exec_lua", script, []any{method, arguments}); err != nil {
		return err
	}
	// Going through JSON uses the tags of workbench.State, and repairs text that is not UTF-8.
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, result)
	}
	if err != nil {
		return surface.Errorf(surface.ActionFailed, "Neovim's answer could not be read").After(surface.Uncertain)
	}
	return nil
}

func (c *client) call(ctx context.Context, result any, method string, arguments ...any) error {
	const request, response = 0, 1
	defer context.AfterFunc(ctx, c.close)()
	message, err := msgpack.Marshal([]any{request, 1, method, append([]any{}, arguments...)})
	if err == nil {
		_, err = c.conn.Write(message)
	}
	for err == nil {
		// The library allocates whatever length is claimed, so nothing is decoded until all of it has come.
		var whole msgpack.RawMessage
		var parts []msgpack.RawMessage
		var kind int
		whole, err = c.answers.DecodeRaw()
		if err == nil {
			err = msgpack.Unmarshal(whole, &parts)
		}
		if err != nil || len(parts) != 4 || msgpack.Unmarshal(parts[0], &kind) != nil || kind != response {
			continue
		}
		var failure []any
		_ = msgpack.Unmarshal(parts[2], &failure)
		if len(failure) == 2 {
			return surface.Errorf(surface.ActionFailed, "Neovim says: %.300v", failure[1]).After(surface.Uncertain).Suggest("Action needs Neovim 0.7 or later.")
		}
		err = msgpack.Unmarshal(parts[3], result)
		if err == nil {
			return nil
		}
	}
	if ctx.Err() != nil {
		return surface.Errorf(surface.AppUnresponsive, "Neovim did not answer in time").After(surface.Uncertain).
			Suggest("Look at its pane: it may be busy, or asking something.")
	}
	return surface.Errorf(surface.SurfaceNotFound, "Neovim has quit").After(surface.Uncertain)
}
