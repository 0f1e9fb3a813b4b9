package browser

import (
	"context"
	"path/filepath"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/browser/internal/safari"
	"github.com/action-tui/action/surface"
)

func (a *adapter) safari() safari.Engine { return safari.Engine{Osascript: a.options.Osascript} }

// openInSafari opens a window in the person's Safari, which Action never starts.
func (a *adapter) openInSafari(ctx context.Context, request OpenRequest, url string) (*Opened, error) {
	if err := a.safari().Supported(); err != nil {
		return nil, err
	}
	if request.Profile != "" || request.Headless {
		return nil, surface.Errorf(surface.InvalidArgs, "Safari is your own, so it takes neither --profile nor --headless")
	}
	// The folder holds only the host's lock.
	launch, err := a.launchOf(Profile{Path: filepath.Join(a.options.ProfileFolder, safari.Name)})
	if err != nil || request.DryRun {
		return &Opened{DryRun: true}, err
	}
	launch.Osascript = a.options.Osascript
	client := host.At(a.folder, safari.Name)
	id, err := openTab(ctx, client, host.Spec{Key: safari.Name, Engine: safari.Name, Launch: launch}, request.Session)
	if err != nil {
		return nil, err
	}
	opened, err := loadNew(ctx, client, id, url)
	if err != nil {
		return nil, err
	}
	_, err = client.Call(ctx, driver.Frame{Tab: id}, "documentFacts", "{}")
	if err != nil && surface.AsError(err).Check() == safari.SettingCheck {
		opened.Warnings = []string{warningOf(surface.AsError(err))}
	}
	return opened, nil
}
