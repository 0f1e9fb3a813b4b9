package shell

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"syscall"
	"time"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/surface"
)

const (
	// These can be short: a host greets at once whatever its program is doing, unless the host itself is suspended.
	listTimeout  = 400 * time.Millisecond
	greetTimeout = 1500 * time.Millisecond
	replyTimeout = 5 * time.Second
)

// client reaches one host.
type client struct {
	folder sockets.Folder
	name   string
	// instance, if set, is the only host that it will talk to.
	instance string
	timeout  time.Duration
}

// connection is the stream that follows a reply. It closes when the request's context ends.
type connection struct {
	*bufio.Reader
	conn    net.Conn
	unwatch func() bool
}

func (c connection) close() {
	c.unwatch()
	_ = c.conn.Close()
}

func (c connection) receive(into any) error {
	line, err := c.ReadBytes('\n')
	if err != nil {
		return err
	}
	return json.Unmarshal(line, into)
}

func (c client) id() string { return scheme + ":" + c.name }

func (c client) ask(ctx context.Context, asked request) (reply, error) {
	answer, rest, err := c.open(ctx, asked)
	if err == nil {
		rest.close()
	}
	return answer, err
}

func (c client) open(ctx context.Context, asked request) (reply, connection, error) {
	began := time.Now()
	conn, err := c.folder.Dial(ctx, socketPrefix+c.name)
	if err != nil {
		return reply{}, connection{}, c.explain(ctx, err, began)
	}
	link := connection{bufio.NewReaderSize(conn, 64<<10), conn, context.AfterFunc(ctx, func() { _ = conn.Close() })}
	answer, err := c.exchange(ctx, link, asked, began)
	if err != nil {
		link.close()
	}
	return answer, link, err
}

func (c client) exchange(ctx context.Context, link connection, asked request, began time.Time) (reply, error) {
	var hello greeting
	var answer reply
	_ = link.conn.SetDeadline(began.Add(c.timeout))
	switch err := link.receive(&hello); {
	case err != nil:
		return answer, c.explain(ctx, err, began)
	case hello.Version != protocolVersion:
		return answer, surface.Errorf(surface.ActionNotSupported, "%s speaks version %d of the shell protocol, and this action-tui speaks %d", c.id(), hello.Version, protocolVersion).
			Suggest("Use the action-tui that started it, or start the shell again.")
	case c.instance != "" && hello.Instance != c.instance:
		return answer, surface.Errorf(surface.StaleRef, "%s has been replaced by another shell", c.id()).Suggest("Look at it again first.")
	}
	asked.Expires = time.Now().Add(replyTimeout)
	_ = link.conn.SetDeadline(asked.Expires)
	if deadline, ok := ctx.Deadline(); ok && deadline.Before(asked.Expires) {
		asked.Expires = deadline
	}
	err := json.NewEncoder(link.conn).Encode(asked)
	if err == nil {
		err = link.receive(&answer)
	}
	switch {
	case err != nil && asked.Op == opSend:
		return answer, c.explain(ctx, err, began).After(surface.Uncertain)
	case err != nil:
		return answer, c.explain(ctx, err, began)
	case answer.Error != nil:
		return answer, answer.Error
	}
	_ = link.conn.SetDeadline(time.Time{})
	return answer, nil
}

func (c client) explain(ctx context.Context, err error, began time.Time) *surface.Error {
	if known, ok := errors.AsType[*surface.Error](err); ok {
		return known
	}
	// If the caller's time ran out soon after the request, the host may have been about to answer, and is not to blame.
	waitedLong := errors.Is(ctx.Err(), context.DeadlineExceeded) && time.Since(began) > listTimeout/2
	switch {
	case ctx.Err() != nil && !waitedLong:
		return surface.AsError(ctx.Err())
	case waitedLong, errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, syscall.EAGAIN):
		return surface.Errorf(surface.AppUnresponsive, "the shell does not answer").With("surface", c.id()).
			Suggest("If it is suspended, resume it with fg in its terminal.")
	case errors.As(err, new(*json.SyntaxError)), errors.As(err, new(*json.UnmarshalTypeError)):
		return surface.Errorf(surface.ActionFailed, "%s gave an answer that cannot be read", c.id()).Suggest("Start the shell again.")
	default:
		return surface.Errorf(surface.SurfaceNotFound, "there is no shell %q", c.id()).Suggest("It may have exited. `action-tui surfaces` lists the shells.")
	}
}
