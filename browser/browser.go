// Package browser shows the tabs of browsers as surfaces, and acts on their pages.
//
// An action passes through three layers. This package decides what to do and whether it is safe. It runs in the
// command's own process, and calls a host (internal/host): a process that keeps one browser between commands. The host
// calls a driver (internal/driver), of which there is one for each kind of browser. In every browser, the same script
// (internal/page) reads the page and checks the target.
package browser

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/browser/internal/camofox"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	scheme = "page"
	// listTimeout keeps a frozen browser from holding up the list.
	listTimeout = time.Second
)

// Options configure the adapter.
type Options struct {
	// SocketFolder is where running browsers are found, and ProfileFolder where their profiles are kept.
	SocketFolder, ProfileFolder string
	// Executable finds action-tui, which holds each browser between commands.
	Executable func() (string, error)
	// Desktop and Windows, if set, add the browser's own window to a page.
	Desktop surface.Desktop
	Windows surface.WindowSystem
	// Osascript replaces the system's program, through which Safari is reached.
	Osascript string
	// Camofox, if set, replaces the defaults of that engine, and has Diagnose ask the service.
	Camofox *Camofox
}

// Adapter serves the surfaces whose ids start with "page:". The command `browser open` adds to them.
type Adapter interface {
	surface.Actor
	surface.Refresher
	surface.Placer
	surface.Watcher
	surface.FocusSensor
	Manager
}

var _ interface {
	surface.Lister
	surface.Diagnoser
} = (*adapter)(nil)

type adapter struct {
	options Options
	folder  sockets.Folder
}

// New returns the adapter. It does no I/O.
func New(options Options) Adapter {
	return &adapter{options: options, folder: sockets.Folder(options.SocketFolder)}
}

// Info implements surface.Adapter.
func (a *adapter) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: "browser", Scheme: scheme, Priority: 50}
}

// ServeHost is the process that holds one browser: the command "browser-host" of action-tui.
func ServeHost(ctx context.Context, in io.Reader, out io.WriteCloser) {
	host.Run(ctx, in, out, hostedEngine)
}

// Diagnose implements surface.Diagnoser.
func (a *adapter) Diagnose(ctx context.Context) []surface.Finding {
	var findings []surface.Finding
	for _, engine := range engines() {
		findings = append(findings, engine.Diagnose(ctx))
	}
	if a.safari().Supported() == nil {
		findings = append(findings, a.safari().Diagnose(ctx))
	}
	if a.options.Camofox != nil {
		findings = append(findings, camofox.Engine{Service: a.options.Camofox.service()}.Diagnose(ctx))
	}
	return findings
}

// List implements surface.Lister.
func (a *adapter) List(ctx context.Context) ([]surface.Surface, error) {
	tabs, err := a.tabs(ctx)
	surfaces := make([]surface.Surface, len(tabs))
	for i, tab := range tabs {
		surfaces[i] = surfaceOf(tab)
	}
	return surfaces, err
}

// tabs returns the tabs of all browsers. It fails only if there are none and some browser did not answer.
func (a *adapter) tabs(ctx context.Context) ([]driver.Tab, error) {
	tabs, err := a.askForTabs(ctx)
	if len(tabs) > 0 {
		return tabs, nil
	}
	return nil, err
}

// askForTabs returns the tabs of the browsers that answer, and the failure of one that does not.
func (a *adapter) askForTabs(ctx context.Context) ([]driver.Tab, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	hosts := host.All(a.folder)
	tabs := make([][]driver.Tab, len(hosts))
	failures := make([]error, len(hosts))
	var group sync.WaitGroup
	for i, client := range hosts {
		group.Go(func() {
			tabs[i], failures[i] = client.Tabs(ctx)
			if surface.CodeOf(failures[i]) == surface.SurfaceNotFound {
				failures[i] = nil
			}
		})
	}
	group.Wait()
	return slices.Concat(tabs...), driver.Undelivered(cmp.Or(failures...))
}

// locate splits an id into its host and its tab.
func (a *adapter) locate(id string) (host.Client, string) {
	rest := strings.TrimPrefix(id, scheme+":")
	cut := strings.LastIndexByte(rest, '-')
	return host.At(a.folder, rest[:max(cut, 0)]), rest[cut+1:]
}

func surfaceOf(tab driver.Tab) surface.Surface {
	s := surface.Surface{
		ID: scheme + ":" + tab.Host + "-" + tab.ID, Kind: surface.KindPage, Adapter: "browser",
		App: tab.App, Title: tab.Title, PID: tab.PID, URL: plain.WithoutPassword(tab.URL), Errors: tab.Errors,
	}
	switch {
	case tab.Crashed:
		s.Status = surface.StatusFailed
		s.Problem = "crashed"
	case tab.Dialog != nil:
		s.Status = surface.StatusWaiting
		s.Question = cmp.Or(tab.Dialog.Text, "Leave this page?")
	case tab.SignIn:
		s.Status = surface.StatusWaiting
		s.Question = "The server asks for a sign-in"
	case tab.Loading:
		s.Status = surface.StatusWorking
		s.Conditions = []surface.Condition{"loading"}
	}
	if tab.Headless {
		s.Conditions = append(s.Conditions, "headless")
	}
	return s
}
