package phrase

import (
	"testing"

	"github.com/action-tui/action/surface"
)

func TestEffectsPutTroubleFirstAndLeaveOutQueries(t *testing.T) {
	words, isTrouble := Effects(&surface.Effects{
		URL: "https://shop.test/cart?id=fixture", Status: 200, Alerts: []string{"Added"},
		FailedRequests: []surface.FailedRequest{{Method: "GET", URL: "https://shop.test/prices?id=fixture", Status: 500}},
	})
	if want := "500 from GET shop.test/prices; now at shop.test/cart; Added"; words != want || !isTrouble {
		t.Errorf("got %q, %t", words, isTrouble)
	}
}
