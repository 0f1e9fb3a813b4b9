package cookies

import (
	"strings"
	"testing"
)

func TestADomainCoversOnlyItsOwnSite(t *testing.T) {
	for domain, hosts := range map[string][2]string{
		" .Example.COM. ": {"example.com .example.com a.b.example.com", "notexample.com example.com.evil.org com .com"},
		"app.example.com": {"app.example.com .eu.app.example.com", ".example.com myapp.example.com"},
		"amazonaws.com":   {"amazonaws.com", "bucket.s3.amazonaws.com"},
		"me.github.io":    {"me.github.io", "you.github.io"},
		"localhost":       {"localhost", "app.localhost"},
		"internal":        {"internal", "wiki.internal"},
		"127.0.0.1":       {"127.0.0.1", "127.0.0.10"},
		"0.1":             {"", "127.0.0.1"},
		"::1":             {"[::1]", "[::2]"},
	} {
		list, err := Allow([]string{domain}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range []bool{true, false} {
			for host := range strings.FieldsSeq(hosts[i]) {
				if list.has(host, "a") != want {
					t.Errorf("%q has %s: %v", domain, host, !want)
				}
			}
		}
	}
}

func TestAWildcardIsRefusedInEveryForm(t *testing.T) {
	for _, domain := range []string{"", ".", "*", "%", "*.example.com", "com", ".COM", "co.uk", "github.io", "a..b", "https://example.com", "example.com:80", "exämple.com"} {
		if _, err := Allow([]string{"example.com", domain}, nil); err == nil {
			t.Errorf("%q was taken", domain)
		}
	}
}
