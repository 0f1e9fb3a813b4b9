package tmux

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/console"
	"github.com/action-tui/action/terminals/internal/tty"
)

// activeFor is how long a pane counts as working after it has printed something.
const activeFor = 2 * time.Second

func (a *adapter) frameOf(p *pane) *console.Frame {
	frame := a.plainFrameOf(p)
	frame.LookInside(a.paneFinder(p))
	return frame
}

func (a *adapter) plainFrameOf(p *pane) *console.Frame {
	frame := &console.Frame{
		Surface: a.surfaceOf(p), Source: surface.ChannelTmux, Page: p.page, Line: p.line, Modes: p.keyModes(),
		FullScreen: p.alternate, Active: a.screens.isActive(p), Dead: p.dead, Patterns: a.patterns, Rules: a.rules,
		Scrollback: p.scrollback, Foreground: p.foreground, At: p.capturedAt, AsksForPastes: p.bracketedPaste == "1", ScrolledBack: p.mode != "",
	}
	frame.Onsets = &a.onsets
	frame.Brief = p.brief
	if p.line != nil {
		frame.Device = p.device
	}
	if p.windowPanes == 1 {
		// tmux dates output by the window.
		frame.Printed = time.Unix(int64(p.activity), 0)
	}
	status := p.commandStatus
	if p.dead {
		status = p.exitStatus
	}
	if code, err := strconv.Atoi(status); err == nil {
		frame.ExitCode = &code
	}
	return frame
}

// inspect adds what the system knows of a pane's device and program.
func (p *pane) inspect() {
	if p.remote != "" {
		return
	}
	pid, _ := strconv.Atoi(p.pid)
	info, _ := process.Find(pid)
	if p.dead {
		if p.exitStatus == "" && info.FailedWith != 0 {
			// tmux 3.3 sometimes misses a program's end, and learns its exit code only when another ends.
			p.exitStatus = strconv.Itoa(info.FailedWith)
		}
		// Its device may belong to another terminal by now.
		return
	}
	if state, err := tty.Read(p.device); err == nil {
		p.line = &state
	}
	p.foreground = info.Foreground
}

// remoteState prints a device's settings, and "foreign" if another user's process is in front on it.
const remoteState = `stty -a <"$0"; ps -t "${0#/dev/}" -o stat= -o uid= 2>/dev/null | awk -v me="$(id -u)" '$1 ~ /\+/ && $2 != me {print "foreign"}'`

// frameForInput adds the state of a remote pane's device, which costs a round trip of its own.
func (a *adapter) frameForInput(ctx context.Context, p *pane) (*console.Frame, error) {
	frame := a.frameOf(p)
	if a.client.remote == "" || p.dead {
		return frame, nil
	}
	r, err := a.client.execute(ctx, nil, "sh", "-c", remoteState, p.device)
	if err != nil {
		return nil, surface.AsError(err).After(surface.NotDelivered)
	}
	if state, ok := tty.FromStty(r.out); ok {
		frame.Line = &state
	}
	frame.Foreign = slices.Contains(strings.Fields(r.out), "foreign")
	return frame, nil
}

// paneConsole is one pane, for as long as it is not restarted.
type paneConsole struct {
	adapter *adapter
	pane    *pane
}

func (c paneConsole) Look(ctx context.Context) (*console.Frame, error) {
	now, err := c.adapter.client.capture(ctx, c.pane.id, false)
	if err != nil {
		return nil, err
	}
	if now.instance() != c.pane.instance() {
		return nil, restartedError(c.pane)
	}
	return c.adapter.frameForInput(ctx, now)
}

func (c paneConsole) Send(ctx context.Context, data string, bracketed bool) error {
	return c.adapter.client.paste(ctx, c.pane, data, bracketed)
}

func (c paneConsole) Command(ctx context.Context, args ...string) *exec.Cmd {
	return c.adapter.client.command(ctx, args...)
}

// Tap reports false if the user already pipes the pane, since a second pipe-pane would replace theirs. With -I, tmux
// also reads from the pipe, and so notices at once when it ends.
func (c paneConsole) Tap(ctx context.Context, dir string) (bool, error) {
	pipe := fmt.Sprintf(`pipe-pane -IO -t %s 'echo $$ >%[2]s/pid; exec cat >%[2]s/out' ; display-message -p tapped`, c.pane.id, dir)
	r, err := c.adapter.client.run(ctx, nil, "if-shell", "-F", "-t", c.pane.id, "#{==:#{pane_id}.#{pane_pipe},"+c.pane.id+".0}", pipe)
	return strings.Contains(r.out, "tapped"), err
}
