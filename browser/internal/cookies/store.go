// Package cookies reads chosen cookies from a Chrome profile. No error of its holds a value.
package cookies

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/sys/sqlite"
	"github.com/action-tui/action/surface"
)

const (
	// hashedSince is the version of the database from which a value starts with the hash of its host.
	hashedSince = 24
	// Chrome counts microseconds from 1601, which is this many seconds before 1970.
	epochGap = 11_644_473_600
)

var columns = strings.Fields(`host_key name path value encrypted_value expires_utc is_secure is_httponly
	samesite priority source_scheme source_port top_frame_site_key has_cross_site_ancestor`)

// Cookie is one that the allowlist has. Its value stays sealed until a Keyring opens it.
type Cookie struct {
	// Host starts with a dot if the cookie also goes to subdomains.
	Host, Name, Path string
	// Expires is zero for one that ends with the browser.
	Expires          time.Time
	Secure, HTTPOnly bool
	// SameSite, Priority and Scheme are in the words of DevTools, or empty.
	SameSite, Priority, Scheme string
	Port                       int64
	// Partition is the top site under which alone it is sent, if any.
	Partition string
	CrossSite bool

	plain, sealed string
	hashed        bool
}

// Selection is what a profile has for an allowlist.
type Selection struct {
	Cookies []Cookie
	// Parents are domains outside the list whose cookies the listed ones are also sent.
	Parents []string
}

// File returns a profile's database, or "" if it has none.
func File(profile string) string {
	for _, path := range []string{filepath.Join(profile, "Network", "Cookies"), filepath.Join(profile, "Cookies")} {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() || errors.Is(err, fs.ErrPermission) {
			return path
		}
	}
	return ""
}

// Select returns the allowed cookies that have not expired.
func Select(ctx context.Context, file string, list Allowlist) (found Selection, err error) {
	err = sqlite.Read(ctx, file, func(db *sqlite.DB) error {
		found = Selection{}
		meta, err := db.Select(ctx, "meta", []string{"value"}, "WHERE key = ?", "version")
		if err != nil {
			return err
		}
		rows, err := db.Select(ctx, "cookies", columns, "")
		for _, row := range rows {
			_, hasHost := row["host_key"]
			_, hasSecure := row["is_secure"]
			if !hasHost || !hasSecure || len(meta) == 0 {
				return surface.Errorf(surface.ActionNotSupported, "%s is not in a format that Action knows", file)
			}
			if found.wants(row, list) {
				found.Cookies = append(found.Cookies, cookieOf(row, meta[0].Int("value") >= hashedSince))
			}
		}
		return err
	})
	slices.SortStableFunc(found.Cookies, func(a, b Cookie) int {
		return cmp.Or(cmp.Compare(bare(a.Host), bare(b.Host)), cmp.Compare(a.Name, b.Name))
	})
	return found, err
}

func (s *Selection) wants(row sqlite.Row, list Allowlist) bool {
	host := row["host_key"]
	name := row["name"]
	switch expires := expiryOf(row); {
	case !expires.IsZero() && expires.Before(time.Now()):
	case list.has(host, name):
		return true
	case list.isUnder(host, name) && !slices.Contains(s.Parents, bare(host)):
		s.Parents = append(s.Parents, bare(host))
	}
	return false
}

func expiryOf(row sqlite.Row) time.Time {
	if row.Int("expires_utc") == 0 {
		return time.Time{}
	}
	const lastSecondOf9999 = 253_402_300_799
	return time.Unix(min(row.Int("expires_utc")/1e6-epochGap, lastSecondOf9999), 0).UTC()
}

func cookieOf(row sqlite.Row, hashed bool) Cookie {
	return Cookie{
		Host: row["host_key"], Name: row["name"], Path: row["path"], Expires: expiryOf(row),
		Secure: row.Int("is_secure") != 0, HTTPOnly: row.Int("is_httponly") != 0,
		SameSite: map[string]string{"0": "None", "1": "Lax", "2": "Strict"}[row["samesite"]],
		Priority: map[string]string{"0": "Low", "1": "Medium", "2": "High"}[row["priority"]],
		Scheme:   map[string]string{"1": "NonSecure", "2": "Secure"}[row["source_scheme"]],
		Port:     row.Int("source_port"), Partition: row["top_frame_site_key"], CrossSite: row.Int("has_cross_site_ancestor") != 0,
		plain: row["value"], sealed: row["encrypted_value"], hashed: hashed,
	}
}
