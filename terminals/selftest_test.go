package terminals_test

import (
	"testing"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals"
)

// On a Mac this tries the kernel's real answers. With the tag macfacts, Linux gives only what a Mac's would.
func TestStatusOfTheSelfTestsSample(t *testing.T) {
	for _, finding := range terminals.SelfTest(t.Context()) {
		if finding.Health != surface.Healthy {
			t.Errorf("%s: %s", finding.Name, finding.Detail)
		}
	}
}
