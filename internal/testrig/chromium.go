package testrig

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// Chromium returns a value for ACTION_BROWSER: the machine's Chrome, able to reach nothing but loopback.
func Chromium(t testing.TB) string {
	t.Helper()
	script := filepath.Join(Root(), "internal", "testrig", "testdata", "chromium")
	if exec.Command(script, "--installed").Run() != nil {
		Missing(t, "chromium")
	}
	return script
}
