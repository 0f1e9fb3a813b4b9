// Package safari drives windows of Action's in the person's own Safari, through Apple events.
package safari

import (
	"context"
	_ "embed"
	"runtime"
	"sync"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/desktop/osascript"
	"github.com/action-tui/action/surface"
)

var (
	//go:embed app/safari.js
	appScript string
	//go:embed page/bridge.js
	bridgeScript string
)

// Name is what --engine takes.
const Name = "safari"

// Engine implements driver.Engine. It never starts Safari, and never quits it.
type Engine struct {
	// Osascript replaces the system's program.
	Osascript string
}

// Name implements driver.Engine.
func (Engine) Name() string { return Name }

func (e Engine) app() osascript.App {
	return osascript.Safari.Through(e.Osascript)
}

// Supported fails where there is no Safari.
func (e Engine) Supported() error {
	if runtime.GOOS != "darwin" && e.Osascript == "" {
		return surface.Errorf(surface.PlatformNotSupported, "Safari runs only on macOS").Suggest("Use --engine chrome or --engine firefox.")
	}
	return nil
}

// Diagnose implements driver.Engine. It sends no Apple event, since the first one asks for the person's consent.
func (e Engine) Diagnose(ctx context.Context) surface.Finding {
	if !e.app().Running() {
		return surface.Finding{Name: Name, Health: surface.Absent, Detail: "Safari is not running"}
	}
	if err := e.app().Permitted(ctx); err != nil {
		// Only those who choose this engine need it.
		finding := surface.FindingOf(Name, err)
		finding.Health = surface.Absent
		return finding
	}
	return surface.Finding{Name: Name, Health: surface.Healthy, Detail: "Safari is running"}
}

// Start implements driver.Engine.
func (Engine) Start(ctx context.Context, launch driver.Launch) (driver.Browser, error) {
	b := &browser{app: Engine{launch.Osascript}.app(), tabs: map[string]*tab{}, ended: make(chan struct{})}
	if err := b.app.Read(ctx, appScript, request{Do: "list", Windows: []wantedWindow{}}, nil); err != nil {
		return nil, err
	}
	return b, nil
}

// request is what app/safari.js takes.
type request struct {
	Do      string         `json:"do"`
	Windows []wantedWindow `json:"windows"`
	Pinned  int            `json:"pinned"`
	Window  int            `json:"window"`
	URL     string         `json:"url"`
	Bridge  string         `json:"bridge"`
	Script  string         `json:"script"`
	Method  string         `json:"method"`
	JSON    string         `json:"json"`
}

// browser implements driver.Browser.
type browser struct {
	app    osascript.App
	ended  chan struct{}
	ending sync.Once

	mu   sync.Mutex
	tabs map[string]*tab
}

// Ended implements driver.Browser. When Safari itself quits, no tab is left, and so the host calls Quit.
func (b *browser) Ended() <-chan struct{} { return b.ended }

// Quit implements driver.Browser.
func (b *browser) Quit() { b.ending.Do(func() { close(b.ended) }) }
