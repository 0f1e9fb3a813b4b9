package cookies

import (
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/action-tui/action/surface"
)

// Allowlist says which cookies may be copied.
type Allowlist struct{ domains, names []string }

// Allow needs a domain. With no names, every name is allowed.
func Allow(domains, names []string) (Allowlist, error) {
	list := Allowlist{names: names}
	if len(domains) == 0 {
		return list, surface.Errorf(surface.InvalidArgs, "name the sites whose cookies may be copied").Suggest("Add --domain example.com.")
	}
	for _, given := range domains {
		domain := bare(strings.TrimSpace(given))
		if !isAddress(domain) && !isHostName(domain) {
			return list, surface.Errorf(surface.InvalidArgs, "%.80q is not a domain", given).
				Suggest("Write it as example.com, which covers its subdomains: no scheme, port or *, and other alphabets as xn--.")
		}
		// The list gives any single label as a suffix, also localhost.
		if suffix, listed := publicsuffix.PublicSuffix(domain); suffix == domain && !isAddress(domain) && (listed || strings.Contains(domain, ".")) {
			return list, surface.Errorf(surface.InvalidArgs, "%s is shared by many sites", domain).Suggest("Name one, such as example.%s.", domain)
		}
		list.domains = append(list.domains, domain)
	}
	return list, nil
}

func bare(host string) string {
	return strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(strings.Trim(host, "[]"), "."), "."))
}

func isAddress(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

func isHostName(host string) bool {
	return len(host) <= 253 && strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") == "" && !slices.Contains(strings.Split(host, "."), "")
}

func (a Allowlist) has(host, name string) bool {
	return a.hasName(name) && slices.ContainsFunc(a.domains, func(domain string) bool { return covers(domain, bare(host)) })
}

func (a Allowlist) hasName(name string) bool {
	return len(a.names) == 0 || slices.Contains(a.names, name)
}

// isUnder reports a cookie that an allowed domain is sent, though it belongs to one above.
func (a Allowlist) isUnder(host, name string) bool {
	return a.hasName(name) && strings.HasPrefix(host, ".") && slices.ContainsFunc(a.domains, func(domain string) bool { return covers(bare(host), domain) })
}

// covers stops where another owner's site begins: amazonaws.com does not cover a bucket of s3.amazonaws.com.
func covers(domain, host string) bool {
	if host == domain {
		return true
	} else if !strings.HasSuffix(host, "."+domain) {
		return false
	}
	site, err := publicsuffix.EffectiveTLDPlusOne(host)
	return err == nil && len(site) <= len(domain)
}
