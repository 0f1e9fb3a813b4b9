package chrome

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/browser/internal/cookies"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// sessionLife is given to a cookie with no expiry, which Chrome would otherwise drop as the import ends.
const sessionLife = 24 * time.Hour

// cookie is DevTools' own form.
type cookie struct {
	Domain       string    `json:"domain"`
	Name         string    `json:"name"`
	Path         string    `json:"path"`
	Value        string    `json:"value"`
	Expires      float64   `json:"expires"`
	Secure       bool      `json:"secure"`
	HTTPOnly     bool      `json:"httpOnly"`
	SameSite     string    `json:"sameSite,omitempty"`
	Priority     string    `json:"priority,omitempty"`
	SourceScheme string    `json:"sourceScheme,omitempty"`
	SourcePort   int64     `json:"sourcePort,omitempty"`
	PartitionKey partition `json:"partitionKey,omitzero"`
}

type partition struct {
	TopLevelSite         string `json:"topLevelSite"`
	HasCrossSiteAncestor bool   `json:"hasCrossSiteAncestor"`
}

func cookieOf(c cookies.Cookie, value string) cookie {
	if c.Expires.IsZero() {
		c.Expires = time.Now().Add(sessionLife)
	}
	set := cookie{
		Domain: c.Host, Name: c.Name, Path: c.Path, Value: value, Expires: float64(c.Expires.Unix()), Secure: c.Secure, HTTPOnly: c.HTTPOnly,
		SameSite: c.SameSite, Priority: c.Priority, SourcePort: c.Port,
	}
	// Leave the scheme out for a Secure cookie. Chrome refuses to set one from http, though it stores one from http://localhost.
	if !c.Secure {
		set.SourceScheme = c.Scheme
	}
	if c.Partition != "" {
		set.PartitionKey = partition{c.Partition, c.CrossSite}
	}
	return set
}

func (c cookie) is(other cookie) bool {
	return strings.EqualFold(c.Domain, other.Domain) && c.Name == other.Name && c.Path == other.Path && c.Value == other.Value && c.PartitionKey == other.PartitionKey
}

// SetCookies has Chrome itself store cookies in a profile that nothing else is using, and reports which it then holds.
func SetCookies(ctx context.Context, profile string, chosen []cookies.Cookie, values []string) (held []bool, err error) {
	b, err := start(ctx, driver.Launch{Profile: profile, Headless: true})
	if err != nil {
		return nil, err
	}
	defer b.Quit()
	sent := make([]cookie, len(chosen))
	for i, c := range chosen {
		sent[i] = cookieOf(c, values[i])
		// Set one at a time, since Chrome refuses a whole list for one bad cookie. Its error is dropped, as it could
		// quote the value.
		_ = b.Ask(ctx, "Storage.setCookies", map[string]any{"cookies": sent[i : i+1]}, nil)
	}
	var stored struct{ Cookies []cookie }
	if err := b.Ask(ctx, "Storage.getCookies", nil, &stored); err != nil {
		return nil, surface.Errorf(surface.CodeOf(err), "the browser did not say which cookies it has stored").After(surface.Uncertain).Suggest("Run it again.")
	}
	for _, c := range sent {
		held = append(held, slices.ContainsFunc(stored.Cookies, c.is))
	}
	return held, nil
}
