package pack

import "testing"

func TestASourceIsKeptWithoutItsCredentials(t *testing.T) {
	for source, want := range map[string]string{
		"https://token@example.com/a.git":               "https://example.com/a.git",
		"https://bob:p/w@example.com/a.git":             "https://example.com/a.git",
		"ssh://bob:pw@example.com/a.git":                "ssh://example.com/a.git",
		"https://example.com/a.git?access_token=t#main": "https://example.com/a.git#main",
		"ssh://git@example.com:22/a.git#v1":             "ssh://git@example.com:22/a.git#v1",
		"https://example.com:8443/@team/a.git":          "https://example.com:8443/@team/a.git",
	} {
		if got := withoutCredentials(source); got != want {
			t.Errorf("%s is kept as %s", source, got)
		}
	}
}
