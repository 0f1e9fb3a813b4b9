package app

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const browserGroup = "Browser"

func (a *App) newBrowser(desktop surface.Desktop, windows surface.WindowSystem) browser.Adapter {
	return browser.New(browser.Options{
		SocketFolder: string(sockets.In(a.Folders.State)), ProfileFolder: filepath.Join(a.Folders.State, "browsers"),
		Executable: a.executable, Desktop: desktop, Windows: windows, Camofox: a.Config.Camofox,
	})
}

type openArgs struct {
	URL      string `json:"url" arg:"" help:"An address, or the path of a file."`
	Profile  string `json:"profile,omitempty" placeholder:"P" help:"One of Action's profiles, or attached for your own Chrome. Default: default, or headless with --headless."`
	Headless bool   `json:"headless,omitempty" help:"Show no window."`
	Engine   string `json:"engine,omitempty" placeholder:"E" help:"chrome, firefox, safari or camofox. Default: chrome."`
}

type gotoArgs struct {
	URL string `json:"url" arg:"" help:"An address, or the path of a file."`
}

type acceptArgs struct {
	Text string `json:"text,omitempty" arg:"" optional:"" help:"The answer to a prompt."`
}

func (a *App) browserOps() []ops.Op {
	spec := func(name, summary string, examples ...string) ops.Spec {
		return ops.Spec{Name: "browser " + name, Summary: summary, Examples: examples, Group: browserGroup, Effect: ops.Acts, Timeout: ops.ReadTimeout}
	}
	accept := spec("dialog accept", "Accept a page's dialog.", "browser dialog accept", "browser dialog accept 'New name'")
	dismiss := spec("dialog dismiss", "Dismiss a page's dialog.", "browser dialog dismiss")
	// A dialog that is not there is waited for only as long as any other target.
	accept.Timeout = ops.ActTimeout
	dismiss.Timeout = ops.ActTimeout
	open := spec("open", "Open a page in Action's own browser.", "browser open localhost:3000", "browser open https://example.com --headless")
	open.NoSurface = true
	return append([]ops.Op{
		ops.Define(open, a.openPage, writeOpened),
		pageOp(spec("goto", "Take a tab to another address.", "browser goto localhost:3000/orders"), surface.Goto,
			func(args *gotoArgs) string { return args.URL }),
		ops.Define(spec("close", "Close one tab, or all that this session opened.", "browser close", "browser close -s localhost:3000"),
			a.closePages, writeClosed),
		pageOp(accept, surface.Accept, func(args *acceptArgs) string { return args.Text }),
		pageOp(dismiss, surface.Dismiss, func(*struct{}) string { return "" }),
	}, slices.Concat(a.profileOps(), a.attachOps(), a.cookieOps())...)
}

func pageOp[A any](spec ops.Spec, verb surface.Verb, text func(*A) string) ops.Op {
	spec.Verifies = true
	return ops.Define(spec, func(ctx context.Context, call ops.Call, args *A) (*engine.Result, error) {
		return call.Engine.Act(ctx, call.Request("", surface.Action{Verb: verb, Text: text(args)}))
	}, func(w io.Writer, result *engine.Result) { ops.WriteResult(w, verb, result) })
}

func (a *App) openPage(ctx context.Context, call ops.Call, args *openArgs) (*browser.Opened, error) {
	// This refuses a session that cannot be written before there is a tab to lose.
	if _, err := a.Store.Latest(call.Caller()); surface.CodeOf(err) == surface.InvalidArgs {
		return nil, err
	}
	opened, err := a.browser.Open(ctx, browser.OpenRequest{
		URL: args.URL, Engine: args.Engine, Profile: args.Profile, Headless: args.Headless, Session: call.Session, DryRun: call.DryRun,
	})
	if err != nil || opened.DryRun {
		return opened, err
	}
	// It becomes the session's default. Bare refs belong to the surface before it, so they no longer resolve.
	if err := a.Store.SetLatest(call.Caller(), session.Latest{Surface: opened.Surface.ID}); err != nil {
		failure := surface.AsError(err).After(surface.Delivered)
		failure.Message = opened.Surface.ID + " is open, but " + failure.Message
		return nil, failure
	}
	return opened, nil
}

// PageOpener returns `browser open` for a front end that has a session of its own.
func (a *App) PageOpener(own string) func(ctx context.Context, url string) (surface.Surface, error) {
	return func(ctx context.Context, url string) (surface.Surface, error) {
		arguments, _ := json.Marshal(openArgs{URL: url})
		reply := ops.Invoke(ctx, a.browserOps(), a.Call(ops.Common{Session: own}), "browser open", arguments)
		if !reply.OK {
			return surface.Surface{}, reply.Error
		}
		return reply.Data.(*browser.Opened).Surface, nil
	}
}

func writeOpened(w io.Writer, opened *browser.Opened) {
	if opened.DryRun {
		fmt.Fprintln(w, "dry run: nothing was opened")
		return
	}
	fmt.Fprintf(w, "%s  %s  %s\n", opened.Surface.ID, plain.Line(opened.Surface.Title), plain.Line(opened.Surface.URL))
	ops.WriteDialog(w, opened.Dialog)
	for _, warning := range opened.Warnings {
		fmt.Fprintln(w, "warning:", warning)
	}
}
