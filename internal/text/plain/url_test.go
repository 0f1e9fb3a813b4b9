package plain

import "testing"

func TestAURLLosesItsPassword(t *testing.T) {
	for url, want := range map[string]string{"http://me:p@ss@host/a@b": "http://host/a@b", "http://host?to=a@b": "http://host?to=a@b"} {
		if got := WithoutPassword(url); got != want {
			t.Errorf("%s gave %s", url, got)
		}
	}
}
