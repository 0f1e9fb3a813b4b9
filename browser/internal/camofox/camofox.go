// Package camofox drives tabs of Action's in a Camofox service on this machine, through its REST routes.
package camofox

import (
	"context"
	"sync"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// Name is what --engine takes.
const Name = "camofox"

// Engine implements driver.Engine. It never starts the service, and never stops it.
type Engine struct {
	// Service is the one that Diagnose asks. Start uses the one in its Launch.
	Service driver.Service
}

// Name implements driver.Engine.
func (Engine) Name() string { return Name }

// Diagnose implements driver.Engine.
func (e Engine) Diagnose(ctx context.Context) surface.Finding {
	if _, err := newClient(e.Service).list(ctx); err != nil {
		return surface.FindingOf(Name, err)
	}
	return surface.Finding{Name: Name, Health: surface.Healthy, Detail: "Camofox answers at " + e.Service.Address}
}

// Start implements driver.Engine.
func (Engine) Start(ctx context.Context, launch driver.Launch) (driver.Browser, error) {
	b := &browser{client: newClient(launch.Service), tabs: map[string]*tab{}, ended: make(chan struct{})}
	if _, err := b.client.list(ctx); err != nil {
		return nil, err
	}
	return b, nil
}

// browser implements driver.Browser.
type browser struct {
	client client
	ended  chan struct{}
	ending sync.Once

	mu   sync.Mutex
	tabs map[string]*tab
}

// Ended implements driver.Browser.
func (b *browser) Ended() <-chan struct{} { return b.ended }

// Quit implements driver.Browser. It tells the service nothing.
func (b *browser) Quit() { b.ending.Do(func() { close(b.ended) }) }

func cannot(what string) *surface.Error { return driver.Unsupported("Camofox", what) }

// Activate implements driver.Driver.
func (*browser) Activate(context.Context, string) error { return cannot("bring a tab to the front") }

// AnswerDialog implements driver.Driver.
func (*browser) AnswerDialog(context.Context, string, bool, *string) error {
	return cannot("answer a dialog: it dismisses each by itself")
}

// FrameOf implements driver.Driver.
func (*browser) FrameOf(context.Context, driver.Element) (string, error) {
	return "", cannot("reach into a frame")
}

// SetFiles implements driver.Driver. The service's own route picks the page's first file input, whichever was meant.
func (*browser) SetFiles(context.Context, driver.Element, []string) error {
	return cannot("give files to a chosen input")
}

// SendPointer implements driver.Driver.
func (*browser) SendPointer(context.Context, string, []driver.PointerEvent) error {
	return cannot("move its pointer to a point").Suggest("Use --engine chrome or --engine firefox.")
}
