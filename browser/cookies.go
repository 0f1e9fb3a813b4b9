package browser

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"github.com/action-tui/action/browser/internal/chrome"
	"github.com/action-tui/action/browser/internal/cookies"
	"github.com/action-tui/action/surface"
)

// ImportCookies copies the allowed cookies into a profile that is not open. It only reads the source.
func (a *adapter) ImportCookies(ctx context.Context, request CookieRequest) (CookieImport, error) {
	result := CookieImport{DryRun: request.DryRun}
	list, err := cookies.Allow(request.Domains, request.Names)
	if err != nil {
		return result, err
	}
	source, profile, err := a.sourceAndTarget(request)
	if err != nil {
		return result, err
	}
	found, err := cookies.Select(ctx, source.Cookies, list)
	if err != nil {
		return result, err
	}
	if len(found.Cookies) == 0 {
		return result, noCookiesError(source, found.Parents)
	}
	result.From = source.Folder
	result.Profile = profile.Name
	result.Parents = found.Parents
	for _, c := range found.Cookies {
		result.Cookies = append(result.Cookies, ImportedCookie{Domain: c.Host, Name: c.Name, Path: c.Path, Expires: c.Expires})
	}
	if request.DryRun {
		return result, nil
	}
	return result, storeCookies(ctx, profile, found.Cookies, &cookies.Keyring{App: source.App, System: runtime.GOOS})
}

func (a *adapter) sourceAndTarget(request CookieRequest) (source chrome.Source, profile Profile, err error) {
	profile, err = a.profile("chrome", request.Profile)
	if err == nil {
		err = mustExist(profile)
	}
	if err == nil {
		source, err = chrome.SourceOf(request.Browser, request.From)
	}
	if err == nil && isInProfile(profile, source.Cookies) {
		err = surface.Errorf(surface.InvalidArgs, "the profile %q is the source itself", profile.Name).Suggest("Name another with --profile.")
	}
	return source, profile, err
}

func noCookiesError(source chrome.Source, parents []string) error {
	failure := surface.Errorf(surface.ElementNotFound, "no cookie in %s matches; nothing was copied", source.Folder)
	if len(parents) > 0 {
		return failure.Suggest("The site is sent those of a domain above it. Try --domain %s.", strings.Join(parents, ","))
	}
	return failure.Suggest("%s saves new cookies about every 30 seconds, and when it quits.", source.App)
}

// storeCookies decrypts every value before it writes any, so a wrong key changes nothing.
func storeCookies(ctx context.Context, p Profile, chosen []cookies.Cookie, keyring *cookies.Keyring) error {
	lock, err := holdProfile(p)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	values := make([]string, len(chosen))
	for i, c := range chosen {
		values[i], err = keyring.Open(ctx, c)
		if err != nil {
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
