package browser

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/chrome"
	"github.com/action-tui/action/browser/internal/cookies"
	"github.com/action-tui/action/surface"
)

// CookieRequest asks for some cookies of the person's Chrome in a profile of Action's.
type CookieRequest struct {
	// From is the source profile's name or path. Browser, "chrome" or "chromium", is optional.
	From, Browser string
	// Domains is required, and each covers its subdomains. Names, if any, narrows it.
	Domains, Names []string
	// Profile is "default" unless it is set.
	Profile string
	// DryRun lists the cookies. It asks for no key, and writes nothing.
	DryRun bool
}

// CookieImport says what was copied, and never holds a value.
type CookieImport struct {
	From    string           `json:"from"`
	Profile string           `json:"profile"`
	Cookies []ImportedCookie `json:"cookies"`
	// Parents are domains that were not allowed, and whose cookies the allowed ones are also sent.
	Parents []string `json:"parents,omitempty"`
	DryRun  bool     `json:"dry_run,omitempty"`
}

// ImportedCookie names a cookie.
type ImportedCookie struct {
	Domain string `json:"domain"`
	Name   string `json:"name"`
	Path   string `json:"path"`
	// Expires is zero for a session cookie, whose copy lasts a day.
	Expires time.Time `json:"expires,omitzero"`
}

// ImportCookies copies the allowed cookies into a profile that is not open. It only reads the source.
func (a *Adapter) ImportCookies(ctx context.Context, request CookieRequest) (CookieImport, error) {
	result := CookieImport{DryRun: request.DryRun}
	list, err := cookies.Allow(request.Domains, request.Names)
	if err != nil {
		return result, err
	}
	source, profile, err := a.endsOf(request)
	if err != nil {
		return result, err
	}
	found, err := cookies.Select(ctx, source.Cookies, list)
	if err != nil {
		return result, err
	}
	if len(found.Cookies) == 0 {
		return result, noCookies(source, found.Parents)
	}
	result.From, result.Profile, result.Parents = source.Folder, profile.Name, found.Parents
	for _, c := range found.Cookies {
		result.Cookies = append(result.Cookies, ImportedCookie{Domain: c.Host, Name: c.Name, Path: c.Path, Expires: c.Expires})
	}
	if request.DryRun {
		return result, nil
	}
	return result, profile.store(ctx, found.Cookies, &cookies.Keyring{App: source.App, System: runtime.GOOS})
}

func (a *Adapter) endsOf(request CookieRequest) (source chrome.Source, profile Profile, err error) {
	if profile, err = a.profile("chrome", request.Profile); err == nil {
		err = profile.mustExist()
	}
	if err == nil {
		source, err = chrome.SourceOf(request.Browser, request.From)
	}
	if err == nil && profile.holds(source.Cookies) {
		err = surface.Errorf(surface.InvalidArgs, "the profile %q is the source itself", profile.Name).Suggest("Name another with --profile.")
	}
	return source, profile, err
}

func noCookies(source chrome.Source, parents []string) error {
	failure := surface.Errorf(surface.ElementNotFound, "no cookie in %s matches; nothing was copied", source.Folder)
	if len(parents) > 0 {
		return failure.Suggest("The site is sent those of a domain above it. Try --domain %s.", strings.Join(parents, ","))
	}
	return failure.Suggest("%s saves new cookies about every 30 seconds, and when it quits.", source.App)
}

// store opens every value before it writes one.
func (p Profile) store(ctx context.Context, chosen []cookies.Cookie, keyring *cookies.Keyring) error {
	lock, err := p.hold()
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	values := make([]string, len(chosen))
	for i, c := range chosen {
		if values[i], err = keyring.Open(ctx, c); err != nil {
			return err
		}
	}
	held, err := chrome.SetCookies(ctx, p.Path, chosen, values)
	if err != nil || !slices.Contains(held, false) {
		return err
	}
	var missing []string
	for i, c := range chosen {
		if !held[i] {
			missing = append(missing, c.Name+" of "+c.Host)
		}
	}
	return surface.Errorf(surface.VerifyFailed, "%d of %d cookies were copied; the browser would not keep %.300q",
		len(chosen)-len(missing), len(chosen), strings.Join(missing, ", ")).After(surface.Delivered)
}
