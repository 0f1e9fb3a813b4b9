package vscode

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// protocol is the version that extension/main.js speaks.
const protocol = 1

type request struct {
	Protocol int    `json:"protocol"`
	Method   string `json:"method"`
	// Until is when the caller stops waiting, in milliseconds since 1970.
	Until int64 `json:"until"`
	// Interrupt says that the caller has accepted the risk "focus".
	Interrupt bool `json:"interrupt,omitempty"`

	WithText  bool              `json:"with_text,omitempty"`
	Path      string            `json:"path,omitempty"`
	Line      int               `json:"line"`
	Column    int               `json:"column"`
	Tab       string            `json:"tab,omitempty"`
	Revision  string            `json:"revision,omitempty"`
	Text      string            `json:"text"`
	Whole     bool              `json:"whole,omitempty"`
	Command   string            `json:"command,omitempty"`
	Arguments []json.RawMessage `json:"arguments,omitempty"`
}

// answer has one of its fields. The first two come only during a run.
type answer struct {
	Started bool
	Output  string
	Result  json.RawMessage
	Error   *surface.Error
}

// ask sends one request to an editor, and decodes its result.
func (a *adapter) ask(ctx context.Context, id string, r request, run *surface.Step, result any) error {
	conn, err := a.sockets.Dial(ctx, strings.Replace(id, ":", "-", 1))
	switch {
	case err != nil && ctx.Err() != nil:
		return a.errNoAnswer()
	case errors.As(err, new(*surface.Error)):
		return err
	case errors.Is(err, sockets.ErrNobody):
		return surface.Errorf(surface.SurfaceNotFound, "no window of %s is %q", a.app, id).Suggest("A reload changes the id; `action-tui surfaces` lists them.")
	case err != nil:
		return surface.Errorf(surface.ActionFailed, "cannot reach %s: %v", id, err)
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	r.Protocol = protocol
	r.Until = math.MaxInt64
	if deadline, ok := ctx.Deadline(); ok {
		r.Until = deadline.UnixMilli()
	}
	started := false
	err = json.NewEncoder(conn).Encode(r)
	for answers := json.NewDecoder(conn); err == nil; {
		var next answer
		err = answers.Decode(&next)
		switch {
		case err != nil:
		case next.Error != nil:
			next.Error.Message = plain.Line(next.Error.Message)
			return next.Error
		case next.Result != nil:
			if json.Unmarshal(next.Result, result) != nil {
				return surface.Errorf(surface.ActionFailed, "the extension's answer could not be read").After(surface.Uncertain).Suggest(installAdvice)
			}
			return nil
		case next.Started:
			started = true
			if run != nil {
				run.ReportStart()
			}
		case run != nil && run.Action.Output != nil:
			_, _ = io.WriteString(run.Action.Output, next.Output)
		}
	}
	switch {
	case ctx.Err() == nil:
		return surface.Errorf(surface.SurfaceNotFound, "the window of %s closed or reloaded before it answered", a.app).After(surface.Uncertain)
	case started:
		return surface.Errorf(surface.Timeout, "the command is still running").After(surface.Delivered).Suggest("%s", stopAdvice(id))
	}
	return a.errNoAnswer().After(surface.Uncertain)
}

func (a *adapter) errNoAnswer() *surface.Error {
	return surface.Errorf(surface.AppUnresponsive, "%s did not answer in time", a.app).Suggest("Another extension may be keeping it busy.")
}

func stopAdvice(id string) string {
	return "`action-tui press ctrl+c --into terminal:Action -s " + id + "` stops it."
}
