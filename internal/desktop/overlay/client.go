package overlay

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	// replyTimeout is how long the child may take to answer, on top of any countdown.
	replyTimeout = 3 * time.Second
	// idleLimit ends a child that has nothing to show.
	idleLimit = 30 * time.Second
	// retryPause keeps a child that cannot start from being started for every key.
	retryPause = 10 * time.Second
)

// The ways in which a warning does not run its course.
var (
	ErrCancelled = errors.New("the warning was cancelled")
	// ErrCutShort means that the banner may have been seen, while Escape would have been missed.
	ErrCutShort = errors.New("the overlay stopped during the countdown")
)

// Client shows things through a child process, which it starts when first needed.
// It is safe for concurrent use.
type Client struct {
	command func() (*exec.Cmd, error)
	serial  atomic.Uint64
	// lifetime is cancelled by Close, which also stops any child.
	lifetime    context.Context
	endLifetime context.CancelFunc

	// lock is a lock for the fields below, which a caller can stop waiting for.
	lock     chan struct{}
	child    *child
	failure  error
	failedAt time.Time
}

type child struct {
	requests io.WriteCloser
	replies  *json.Decoder
	idle     *time.Timer
	// stop returns once the process is gone.
	stop    func()
	stopped atomic.Bool
}

// NewClient takes the way to prepare a process that runs Serve. It does no I/O.
func NewClient(command func() (*exec.Cmd, error)) *Client {
	lifetime, end := context.WithCancel(context.Background())
	return &Client{command: command, lifetime: lifetime, endLifetime: end, lock: make(chan struct{}, 1)}
}

// Close removes everything from the screen.
func (c *Client) Close() {
	c.endLifetime()
	c.lock <- struct{}{}
	defer func() { <-c.lock }()
	if c.child != nil {
		c.child.stop()
	}
}

// Outline outlines a target in place of any other, and returns when ctx has ended.
func (c *Client) Outline(ctx context.Context, mark Mark) error {
	serial := c.serial.Add(1)
	if _, err := c.send(ctx, request{Outline: &mark, Serial: serial}); err != nil {
		return err
	}
	select {
	case <-c.lifetime.Done():
		return nil
	case <-ctx.Done():
	}
	_, err := c.send(c.lifetime, request{Serial: serial})
	return err
}

// Preview shows a card in place of any other.
func (c *Client) Preview(ctx context.Context, card Card) error {
	card.shrink()
	_, err := c.send(ctx, request{Card: &card})
	return err
}

// Test draws and removes one dot, and describes the screen.
func (c *Client) Test(ctx context.Context) (string, error) {
	answer, err := c.send(ctx, request{Test: true})
	return answer.Report, err
}

// Warn returns once the banner is gone again. It shortens the countdown to end by the limit.
// After an error other than ErrCancelled and ErrCutShort, nothing was shown.
func (c *Client) Warn(ctx context.Context, warning Warning, limit time.Time) error {
	starting, cancel := context.WithDeadline(ctx, limit)
	defer cancel()
	running, release, err := c.acquire(starting)
	if err != nil {
		return err
	}
	defer release()
	warning.Countdown = min(warning.Countdown, time.Until(limit))
	ctx, cancel = context.WithTimeout(ctx, warning.Countdown+replyTimeout)
	defer cancel()
	switch answer, err := c.exchange(ctx, running, &request{Warning: &warning}); {
	case err != nil:
		return ErrCutShort
	case answer.Cancelled:
		return ErrCancelled
	default:
		return nil
	}
}

// send sends a request, and returns when ctx ends at the latest.
// An exchange that has begun is finished in the background, because abandoning it would cost the child.
func (c *Client) send(ctx context.Context, r request) (reply, error) {
	type outcome struct {
		reply
		err error
	}
	done := make(chan outcome)
	go func() {
		whole, cancel := context.WithTimeout(c.lifetime, replyTimeout)
		defer cancel()
		var o outcome
		running, release, err := c.acquire(whole)
		o.err = err
		if err == nil {
			defer release()
			o.err = ctx.Err()
			if o.err == nil {
				o.reply, o.err = c.exchange(whole, running, &r)
			}
		}
		select {
		case done <- o:
		case <-ctx.Done():
			if r.Outline != nil && o.err == nil {
				_, _ = c.exchange(whole, running, &request{Serial: r.Serial})
			}
		}
	}()
	select {
	case o := <-done:
		return o.reply, o.err
	case <-ctx.Done():
		return reply{}, ctx.Err()
	}
}

// acquire takes the lock, and returns a child that has opened the screen. It starts one if needed.
func (c *Client) acquire(ctx context.Context) (running *child, release func(), err error) {
	select {
	case c.lock <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	if c.child == nil || !c.child.idle.Stop() || c.child.stopped.Load() {
		c.child = nil
		if time.Since(c.failedAt) > retryPause {
			c.child, c.failure = c.start(ctx)
			if c.failure != nil && ctx.Err() == nil {
				c.failedAt = time.Now()
			}
		}
	}
	running = c.child
	err = c.failure
	if running == nil {
		<-c.lock
		return nil, nil, err
	}
	return running, func() {
		running.idle.Reset(idleLimit)
		<-c.lock
	}, nil
}

func (c *Client) start(ctx context.Context) (*child, error) {
	if err := c.lifetime.Err(); err != nil {
		return nil, err
	}
	command, err := c.command()
	if err != nil {
		return nil, err
	}
	// Ctrl-C must reach the caller alone, which then knows that it was cancelled.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	requests, inErr := command.StdinPipe()
	replies, outErr := command.StdoutPipe()
	err = errors.Join(inErr, outErr)
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, surface.Errorf(surface.ActionFailed, "the overlay did not start: %v", err)
	}
	started := &child{requests: requests, replies: json.NewDecoder(replies)}
	started.stop = sync.OnceFunc(func() {
		started.stopped.Store(true)
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	if _, err := c.exchange(ctx, started, nil); err != nil {
		return nil, err
	}
	started.idle = time.AfterFunc(idleLimit, started.stop)
	return started, nil
}

// exchange sends the request, if any, and reads a reply. Any failure ends the child.
func (c *Client) exchange(ctx context.Context, with *child, r *request) (answer reply, err error) {
	defer context.AfterFunc(ctx, with.stop)()
	defer context.AfterFunc(c.lifetime, with.stop)()
	if r != nil {
		err = json.NewEncoder(with.requests).Encode(r)
	}
	if err == nil {
		err = with.replies.Decode(&answer)
	}
	switch {
	case err == nil && answer.Failure == nil:
		return answer, nil
	case err == nil:
		err = answer.Failure
	case ctx.Err() != nil:
		err = surface.Errorf(surface.AppUnresponsive, "the overlay does not answer").Suggest("Check that the display is not frozen.")
	default:
		err = surface.Errorf(surface.ActionFailed, "the overlay's process ended").Suggest("`action-tui overlay < /dev/null` shows why.")
	}
	with.stop()
	return answer, err
}
