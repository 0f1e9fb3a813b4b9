// Package chrome starts Chrome or Chromium on a profile of Action's, with DevTools on a pipe and no port.
package chrome

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/cdp"
	"github.com/action-tui/action/browser/internal/child"
	"github.com/action-tui/action/browser/internal/companion"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/journal"
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/surface"
)

// companionDelay keeps the extension's own process from slowing the first page.
const companionDelay = 3 * time.Second

// Engine implements driver.Engine.
type Engine struct{}

// Name implements driver.Engine.
func (Engine) Name() string { return "chrome" }

// command prepares the browser with what every start of it shares.
func command(launch driver.Launch, driven bool, more ...string) (*exec.Cmd, error) {
	program, err := installed.Find()
	if err != nil {
		return nil, err
	}
	removeLeftovers(launch.Profile)
	writePreferences(launch.Profile, driven)
	flags := []string{
		"--user-data-dir=" + launch.Profile, "--no-first-run", "--no-default-browser-check", "--hide-crash-restore-bubble",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
		"--disable-search-engine-choice-screen", "--disable-features=Translate,MediaRouter,OptimizationHints,DeferRendererTasksAfterInput",
	}
	if runtime.GOOS == "linux" {
		// A keyring would ask for its password in a window that takes the focus.
		flags = append(flags, "--password-store=basic")
	}
	if os.Geteuid() == 0 {
		// Chrome refuses to start its sandbox as root.
		flags = append(flags, "--no-sandbox")
	}
	browser := exec.Command(program, append(flags, more...)...)
	// Whatever the profile, Chrome would keep its crash reports in the folder of the person's own.
	browser.Env = append(os.Environ(), "BREAKPAD_DUMP_LOCATION="+filepath.Join(launch.Profile, "Crash Reports"))
	return browser, nil
}

// SignIn implements driver.SignInEngine.
func (Engine) SignIn(launch driver.Launch, url string) (*exec.Cmd, error) {
	extension, err := writeCompanion(launch)
	if err != nil {
		return nil, err
	}
	// Chrome splits the flag at commas, and shows an error for each half. Branded Chrome ignores it.
	if strings.Contains(extension, ",") {
		return command(launch, false, "--", url)
	}
	return command(launch, false, "--load-extension="+extension, "--", url)
}

func writeCompanion(launch driver.Launch) (folder string, err error) {
	folder = filepath.Join(launch.Profile, "Action companion")
	return folder, companion.WriteExtension(folder)
}

// Start implements driver.Engine.
func (Engine) Start(ctx context.Context, launch driver.Launch) (driver.Browser, error) {
	b, err := start(ctx, launch)
	if err != nil {
		return nil, err
	}
	// The pipe does the driving, so nothing is lost if Chrome refuses the extension.
	time.AfterFunc(companionDelay, func() {
		select {
		case <-b.Ended():
		default:
			if folder, err := writeCompanion(launch); err == nil {
				_ = b.Ask(context.Background(), "Extensions.loadUnpacked", map[string]any{"path": folder}, nil)
			}
		}
	})
	return b, nil
}

func start(ctx context.Context, launch driver.Launch) (*browser, error) {
	flags := []string{
		// A first window of Chrome's own would take the focus.
		"--remote-debugging-pipe", "--no-startup-window",
		// Chrome before mid-2026 loads the companion only with this, which gives nothing to anyone but the pipe.
		"--enable-unsafe-extension-debugging",
		// Pages are worked on behind other windows, where Chrome would slow them down.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		// Until a page has first been drawn, which is late in such a tab, Chrome would drop presses and keys but not moves.
		"--allow-pre-commit-input",
	}
	if launch.Headless {
		flags = append(flags, "--headless", "--window-size=1280,900", "--mute-audio")
	}
	program, err := command(launch, true, flags...)
	if err != nil {
		return nil, err
	}
	program.Env = append(program.Env, companion.StandBy+"=1")
	wire, err := newPipe(program)
	if err != nil {
		return nil, err
	}
	process, err := child.Start(program)
	for _, file := range program.ExtraFiles {
		_ = file.Close()
	}
	if err != nil {
		return nil, err
	}
	b := &browser{process: process, pid: program.Process.Pid}
	if !launch.Headless {
		b.display = child.XDisplay()
	}
	if b.display != "" {
		b.guard = display.GuardFocus(b.display, b.pid)
	}
	options := cdp.Options{App: appName(program.Path), PID: b.pid, Headless: launch.Headless, TakesFocus: b.guard.Expect}
	if child.IsMac {
		options.HandOver = func(address string) error { return child.HandOver(program.Path, address) }
	}
	b.Driver, err = cdp.Connect(ctx, wire, options)
	if err != nil {
		return nil, process.FailedToStart()
	}
	if !launch.Headless {
		b.refuseClipboardReads(ctx)
	}
	return b, nil
}

// refuseClipboardReads answers as a headless browser does. A page that asks in a tab behind would wait for ever, and an
// editor may ask at each paste.
func (b *browser) refuseClipboardReads(ctx context.Context) {
	_ = b.Ask(ctx, "Browser.setPermission", map[string]any{"permission": map[string]any{"name": "clipboard-read"}, "setting": "denied"}, nil)
}

type browser struct {
	*cdp.Driver
	process *child.Process
	pid     int
	// display is the X display that it has windows on, if any.
	display string
	guard   *display.FocusGuard
}

// Open implements driver.Driver.
func (b *browser) Open(ctx context.Context) (string, error) {
	if b.display != "" {
		defer display.KeepBehind(b.display, b.pid)()
	}
	return b.Driver.Open(ctx)
}

// Quit asks first, so that Chrome writes its cookies.
func (b *browser) Quit() {
	b.process.End(func(ctx context.Context) { _ = b.Ask(ctx, "Browser.close", nil, nil) })
}

// pipe implements cdp.Transport. Chrome reads descriptor 3 and writes 4, with a NUL after each
// message, and exits when they close: so it cannot outlive its host.
type pipe struct {
	out *os.File
	in  *bufio.Reader
}

func newPipe(program *exec.Cmd) (*pipe, error) {
	itsIn, out, err := os.Pipe()
	if err != nil {
		return nil, surface.AsError(err)
	}
	in, itsOut, err := os.Pipe()
	if err != nil {
		return nil, surface.AsError(err)
	}
	program.ExtraFiles = []*os.File{itsIn, itsOut}
	return &pipe{out: out, in: bufio.NewReaderSize(in, 1<<16)}, nil
}

func (p *pipe) Send(message []byte) error {
	_, err := p.out.Write(append(message, 0))
	return err
}

func (p *pipe) Receive() ([]byte, error) {
	var intake journal.Intake
	for {
		part, err := p.in.ReadSlice(0)
		_, _ = intake.Write(bytes.TrimSuffix(part, []byte{0}))
		if !errors.Is(err, bufio.ErrBufferFull) {
			return intake.Message, err
		}
	}
}
