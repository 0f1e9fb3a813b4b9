package companion

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"time"

	"github.com/action-tui/action/browser/internal/cdp"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// StandBy is set in the environment of a browser that is driven through its pipe. The native host inherits it and
// serves nothing, or each tab would be listed twice.
const StandBy = "ACTION_COMPANION_STANDS_BY"

const pairingCheck = 200 * time.Millisecond

// Serve is the native host. It returns when the browser hangs up or the person detaches it.
func (f Folder) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	pairing, err := f.Pairing()
	if err != nil {
		return err
	}
	if pairing == nil {
		return surface.Errorf(surface.PolicyDenied, "no browser is attached").Suggest("Run `action-tui browser attach`.")
	}
	if os.Getenv(StandBy) != "" {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		f.awaitChange(ctx, *pairing)
		cancel()
	}()
	// Take the socket first, so that the extension in a second profile is not told that it is paired.
	server := &host.Server{Key: pairing.Key, KeepWhenEmpty: true}
	if err := server.Listen(sockets.Folder(pairing.Sockets)); err != nil {
		return surface.Errorf(surface.ActionFailed, "cannot serve this browser, as when another of its profiles is attached: %v", err)
	}
	wire := port{in, out}
	options := cdp.Options{App: pairing.App, PID: os.Getppid(), Lazy: true}
	options.Headless, err = greet(wire)
	if err != nil {
		return err
	}
	driver, err := cdp.Connect(ctx, wire, options)
	if err != nil {
		return err
	}
	server.Browser = attached{driver}
	server.Serve(ctx)
	return nil
}

func greet(wire port) (headless bool, err error) {
	if err := wire.Send([]byte(`{"id":1,"method":"Companion.hello"}`)); err != nil {
		return false, err
	}
	data, err := wire.Receive()
	var answer struct{ Result struct{ Headless bool } }
	if err == nil {
		err = json.Unmarshal(data, &answer)
	}
	return answer.Result.Headless, err
}

func (f Folder) awaitChange(ctx context.Context, was Pairing) {
	wait.Until(ctx, pairingCheck, func() bool {
		now, _ := f.Pairing()
		return now == nil || *now != was
	})
}

// attached implements driver.Browser.
type attached struct{ *cdp.Driver }

// Quit leaves the browser alone, since it is the person's.
func (attached) Quit() {}
