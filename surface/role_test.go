package surface

import (
	"os"
	"strings"
	"testing"
)

func TestEveryRoleIsPublished(t *testing.T) {
	page, err := os.ReadFile("../docs/targets.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, role := range Roles() {
		if !strings.Contains(string(page), "`"+string(role)+"`") {
			t.Errorf("docs/targets.md does not list %s", role)
		}
	}
}
