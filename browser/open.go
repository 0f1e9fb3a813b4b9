package browser

import (
	"cmp"
	"context"
	"os"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/camofox"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/browser/internal/safari"
	"github.com/action-tui/action/internal/desktop/aqua"
	"github.com/action-tui/action/surface"
)

// loadWait is the most that opening waits for a document to arrive whole.
const loadWait = 15 * time.Second

// Open shows a page in a browser of Action's own, which it starts if need be. It takes no focus.
func (a *adapter) Open(ctx context.Context, request OpenRequest) (*Opened, error) {
	url, err := address(request.URL)
	if err != nil {
		return nil, err
	}
	request.Session = cmp.Or(request.Session, host.DefaultSession)
	if request.Beside != "" {
		return a.openBeside(ctx, request, url)
	}
	if strings.EqualFold(request.Engine, safari.Name) {
		return a.openInSafari(ctx, request, url)
	}
	if strings.EqualFold(request.Engine, camofox.Name) {
		return a.openInCamofox(ctx, request, url)
	}
	if strings.EqualFold(request.Profile, attachedProfile) {
		return a.openAttached(ctx, request, url)
	}
	spec, err := a.specFor(request)
	if err != nil || request.DryRun {
		return &Opened{DryRun: true}, err
	}
	var focus string
	if !spec.Headless {
		focus, _ = a.FocusOwner(ctx)
	}
	client := host.At(a.folder, spec.Key)
	id, err := openTab(ctx, client, spec, request.Session)
	if err != nil {
		return nil, driver.Undelivered(err)
	}
	opened, err := loadNew(ctx, client, id, url)
	if err == nil {
		opened.Warnings = append(opened.Warnings, a.giveFocusBack(ctx, focus, opened.Surface, opened.Surface.Status == surface.StatusWaiting)...)
	}
	return opened, err
}

func (a *adapter) openBeside(ctx context.Context, request OpenRequest, url string) (*Opened, error) {
	if request.DryRun {
		return &Opened{DryRun: true}, nil
	}
	client, _ := a.locate(request.Beside)
	id, err := client.OpenFor(ctx, request.Session)
	if err != nil {
		return nil, driver.Undelivered(err)
	}
	return loadNew(ctx, client, id, url)
}

// loadNew loads a page in a new tab, and closes the tab again if that fails.
func loadNew(ctx context.Context, client host.Client, id, url string) (*Opened, error) {
	query := host.SequelQuery{Since: time.Now()}
	tab, err := load(ctx, client, id, url)
	if err != nil {
		// The caller gets no id with which to close it.
		cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), 800*time.Millisecond)
		defer cancel()
		_ = client.Close(cleanup, id)
		return nil, err
	}
	opened := &Opened{Surface: surfaceOf(tab), Dialog: tab.Dialog, Warnings: signInWarnings(tab)}
	if heard, err := client.Sequel(ctx, id, query); err == nil {
		opened.Effects = new(effectsOf(heard, query))
	}
	return opened, nil
}

func (a *adapter) specFor(request OpenRequest) (host.Spec, error) {
	if request.Profile == "" && request.Headless {
		// Use another profile, since one cannot be open headless and in a window at once.
		request.Profile = headlessProfile
	}
	profile, err := a.profile(request.Engine, request.Profile)
	if err == nil {
		err = mustExist(profile)
	}
	if err != nil {
		return host.Spec{}, err
	}
	launch, err := a.launchOf(profile)
	launch.Headless = request.Headless || !hasDisplay()
	return host.Spec{Key: keyOf(profile), Engine: profile.Engine, Launch: launch}, err
}

func (a *adapter) launchOf(profile Profile) (driver.Launch, error) {
	if a.options.Executable == nil {
		return driver.Launch{}, surface.Errorf(surface.ActionNotSupported, "a browser needs action-tui to hold it, and none was named")
	}
	program, err := a.options.Executable()
	return driver.Launch{Profile: profile.Path, Program: program, Sockets: string(a.folder)}, err
}

func hasDisplay() bool {
	return aqua.InUse || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// openTab opens an empty tab. It starts the browser if there is none, or if the one that was there has just ended.
func openTab(ctx context.Context, client host.Client, spec host.Spec, session string) (id string, err error) {
	if tabs, _ := client.Tabs(ctx); len(tabs) > 0 && tabs[0].Headless != spec.Headless {
		way := "in a window"
		if tabs[0].Headless {
			way = "headless"
		}
		return "", surface.Refusef("profile", "that profile is already open %s", way).Suggest("Close its tabs first, or use another --profile.")
	}
	for range 3 {
		id, err = client.OpenFor(ctx, session)
		if surface.CodeOf(err) != surface.SurfaceNotFound {
			break
		}
		if err := host.Spawn(ctx, spec); err != nil {
			return "", err
		}
	}
	return id, err
}

// load goes to an address and waits for the page. A dialog that it raises is part of the result.
func load(ctx context.Context, d driver.Driver, id, url string) (driver.Tab, error) {
	return awaitLoad(ctx, d, id, d.Navigate(ctx, id, url))
}

// awaitLoad waits for the page of a navigation that has begun, unless that failed with this error.
func awaitLoad(ctx context.Context, d driver.Driver, id string, err error) (driver.Tab, error) {
	switch {
	case err == nil, raisedDialog(err) != nil:
	case surface.CodeOf(err) == surface.AppUnresponsive:
		return driver.Tab{}, surface.Errorf(surface.Timeout, "the page's server did not answer in time").After(surface.Delivered).
			Suggest("Allow more with --timeout.")
	default:
		return driver.Tab{}, err
	}
	tab, err := d.Tab(ctx, id, driver.CapWait(ctx, loadWait))
	if tab.LoadError != "" && !tab.SignIn && tab.Dialog == nil {
		return driver.Tab{}, driver.Unreachable(tab.LoadError)
	}
	return tab, err
}

// session returns the session that owns the tabs which this tab's links open.
func (v *view) session() string { return cmp.Or(v.tab.Session, host.DefaultSession) }

// openBehind opens a link's address in a tab that is not selected.
func (v *view) openBehind(ctx context.Context, url string) error {
	id, err := v.driver.OpenFor(ctx, v.session())
	if err != nil {
		return surface.Errorf(surface.ActionFailed, "the link was clicked, but its tab did not open: %s", surface.AsError(err).Message).After(surface.Delivered)
	}
	v.opened = append(v.opened, id)
	limited, cancel := context.WithTimeout(ctx, driver.CapWait(ctx, time.Second))
	defer cancel()
	// If the page is slow or missing, the tab itself shows that.
	_ = v.driver.Navigate(limited, id, url)
	return nil
}

// TabsOf returns the ids of the tabs that a session has opened. If a browser does not answer, the rest come with the error.
func (a *adapter) TabsOf(ctx context.Context, session string) ([]string, error) {
	tabs, err := a.askForTabs(ctx)
	var ids []string
	for _, tab := range tabs {
		if tab.Session == cmp.Or(session, host.DefaultSession) {
			ids = append(ids, surfaceOf(tab).ID)
		}
	}
	return ids, err
}

// signInWarnings returns the warning for a page that has stopped at its server's request for a name and a password.
func signInWarnings(tab driver.Tab) []string {
	if !tab.SignIn {
		return nil
	}
	return []string{warningOf(driver.SignInNeeded(tab.Headless))}
}

func warningOf(failure *surface.Error) string { return failure.Message + ". " + failure.Suggestion }
