//go:build darwin && realmac

package app_test

import (
	"os"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func findings(t *testing.T, args ...string) []surface.Finding {
	var report struct{ Findings []surface.Finding }
	dir := testrig.Dir(t)
	testrig.CLI{T: t, Env: append(os.Environ(), "ACTION_HOME="+dir, "ACTION_TMUX_SOCKET="+dir+"/no-tmux")}.OK(&report, args...)
	return report.Findings
}

// This one needs no permission.
func TestRealMacLoadsEverySymbol(t *testing.T) {
	all := findings(t, "doctor")
	for _, finding := range all {
		if finding.Name == "frameworks" && finding.Health == surface.Healthy {
			return
		}
	}
	t.Fatalf("found %+v", all)
}

func TestRealMacPassesTheSelfTest(t *testing.T) {
	for _, finding := range findings(t, "doctor", "--self-test") {
		if t.Logf("%+v", finding); finding.Health == surface.Broken {
			t.Fail()
		}
	}
}
