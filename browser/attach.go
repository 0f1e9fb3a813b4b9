package browser

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/chrome"
	"github.com/action-tui/action/browser/internal/companion"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// attachedProfile is the name of the person's own browser, in --profile and in the ids of its tabs.
	attachedProfile = "attached"
	pairingPoll     = 50 * time.Millisecond
)

// ServeCompanion is the process that Chrome starts for the extension: the command "browser-companion" of action-tui.
func ServeCompanion(ctx context.Context, folder string, in io.Reader, out io.Writer) error {
	return companion.Folder(folder).Serve(ctx, in, out)
}

func (a *adapter) companion() companion.Folder {
	return companion.Folder(filepath.Join(a.options.ProfileFolder, attachedProfile))
}

// Attach lets the companion extension in the person's browser pair with Action. If it has not paired yet, Attach calls
// unpaired once, and waits until ctx ends.
func (a *adapter) Attach(ctx context.Context, request AttachRequest, unpaired func(Attachment)) (Attachment, error) {
	pairing, err := a.pairingFor(request)
	if err != nil {
		return Attachment{}, err
	}
	state := a.attachmentOf(pairing)
	state.DryRun = request.DryRun
	if request.DryRun {
		return state, nil
	}
	launch, err := a.launchOf(Profile{})
	if err == nil {
		err = a.companion().Install(pairing, launch.Program)
	}
	if err != nil {
		return state, err
	}
	hasPaired := func() bool {
		tabs, err := host.At(a.folder, attachedProfile).Tabs(ctx)
		state.Paired = err == nil
		state.Tabs = len(tabs)
		return state.Paired
	}
	if hasPaired() {
		return state, nil
	}
	unpaired(state)
	if !wait.Until(ctx, pairingPoll, hasPaired) {
		return state, surface.Errorf(surface.Timeout, "%s has not paired yet; it still can, until `action-tui browser detach`", state.App).
			After(surface.Delivered).With("extension", state.Extension)
	}
	return state, nil
}

func (a *adapter) pairingFor(request AttachRequest) (companion.Pairing, error) {
	pairing := companion.Pairing{Key: attachedProfile, Sockets: string(a.folder)}
	old, err := a.companion().Pairing()
	if err != nil {
		return pairing, err
	}
	pairing.App, pairing.DataDir, err = a.browserFor(request)
	if err != nil {
		return pairing, err
	}
	if old != nil && (old.DataDir == pairing.DataDir || request == AttachRequest{DryRun: request.DryRun}) {
		pairing.App = old.App
		pairing.DataDir = old.DataDir
	} else if old != nil {
		return pairing, surface.Refusef("profile", "the browser in %s is attached already", old.DataDir).Suggest("Run `action-tui browser detach` first.")
	}
	if info, err := os.Stat(pairing.DataDir); err != nil || !info.IsDir() {
		return pairing, surface.Errorf(surface.InvalidArgs, "%s has no folder at %s", pairing.App, pairing.DataDir).
			Suggest("Start it once, or name another with --browser or --data-dir.")
	}
	if _, err := os.Stat(filepath.Join(pairing.DataDir, "Preferences")); err == nil {
		return pairing, surface.Errorf(surface.InvalidArgs, "%s is one profile, and not the folder that holds them", pairing.DataDir).
			Suggest("Use --data-dir %s.", filepath.Dir(pairing.DataDir))
	}
	return pairing, nil
}

func (a *adapter) browserFor(request AttachRequest) (app, dataDir string, err error) {
	switch {
	case request.Profile != "" && request.DataDir != "":
		return "", "", surface.Errorf(surface.InvalidArgs, "--profile and --data-dir each name a browser; give one")
	case request.Profile != "":
		profile, err := a.profile("chrome", request.Profile)
		if err == nil {
			err = mustExist(profile)
		}
		return chrome.App(), profile.Path, err
	case request.DataDir != "":
		dataDir, err = filepath.Abs(request.DataDir)
		if err != nil {
			return "", "", surface.AsError(err)
		}
	}
	brand, err := chrome.BrandOf(request.Browser, dataDir)
	return brand.App, cmp.Or(dataDir, brand.DataDir), err
}

func (a *adapter) attachmentOf(pairing companion.Pairing) Attachment {
	state := Attachment{App: pairing.App, DataDir: pairing.DataDir, HostManifest: pairing.HostManifest()}
	if !strings.HasPrefix(pairing.DataDir, a.options.ProfileFolder+"/") {
		state.Extension = a.companion().Extension()
	}
	return state
}

// Detach undoes Attach, and returns once no tab of that browser is served. It closes none.
func (a *adapter) Detach(ctx context.Context, dryRun bool) (Attachment, error) {
	var state Attachment
	// A pairing that cannot be read is removed all the same.
	if pairing, _ := a.companion().Pairing(); pairing != nil {
		state = a.attachmentOf(*pairing)
	}
	state.DryRun = dryRun
	if dryRun {
		return state, nil
	}
	if err := a.companion().Remove(); err != nil {
		return state, err
	}
	hostEnded := wait.Until(ctx, pairingPoll, func() bool {
		_, err := host.At(a.folder, attachedProfile).Tabs(ctx)
		return surface.CodeOf(err) == surface.SurfaceNotFound
	})
	if !hostEnded {
		return state, surface.Errorf(surface.Timeout, "the pairing is removed, but its host has not ended").After(surface.Uncertain).
			Suggest("Remove Action companion at chrome://extensions.")
	}
	return state, nil
}

// openAttached opens a tab in the person's browser, which Action never starts.
func (a *adapter) openAttached(ctx context.Context, request OpenRequest, url string) (*Opened, error) {
	if engine, err := engineNamed(request.Engine); err != nil || engine.Name() != "chrome" || request.Headless {
		return nil, surface.Errorf(surface.InvalidArgs, "the attached browser is your own Chrome, so it takes neither --engine nor --headless")
	}
	client := host.At(a.folder, attachedProfile)
	_, err := client.Tabs(ctx)
	if surface.CodeOf(err) == surface.SurfaceNotFound {
		return nil, surface.Errorf(surface.SurfaceNotFound, "no attached browser is running").Suggest("Start it, or run `action-tui browser attach`.")
	}
	if err != nil || request.DryRun {
		return &Opened{DryRun: request.DryRun}, driver.Undelivered(err)
	}
	id, err := client.OpenFor(ctx, request.Session)
	if err != nil {
		return nil, driver.Undelivered(err)
	}
	return loadNew(ctx, client, id, url)
}
