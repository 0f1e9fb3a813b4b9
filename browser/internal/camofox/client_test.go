package camofox

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// These are values, and nothing is dialled.
func TestOnlyLoopbackAddressesPass(t *testing.T) {
	for address, passes := range map[string]bool{
		"127.0.0.1:1": true, "127.8.0.1:1": true, "[::1]:1": true,
		"192.0.2.1:1": false, "0.0.0.0:1": false, "[::]:1": false, "[::ffff:192.0.2.1]:1": false, "localhost:1": false,
	} {
		if err := checkLoopback(address); (err == nil) != passes {
			t.Errorf("%s gives %v", address, err)
		}
	}
	if newClient(driver.Service{}).http.Transport.(*http.Transport).Proxy != nil {
		t.Error("the client would use a proxy")
	}
}

func TestAConnectionThatFailsDeliversNothing(t *testing.T) {
	for cause, want := range map[error]surface.Code{errNotLoopback: surface.PolicyDenied, net.ErrClosed: surface.SurfaceNotFound} {
		if got := (client{}).noReplyError(context.Background(), &net.OpError{Op: "dial", Err: cause}); got.Code != want || got.Delivery != surface.NotDelivered {
			t.Errorf("%v gives %#v", cause, got)
		}
	}
}

func TestOnlyTheReasonOfAFailedLoadIsRepeated(t *testing.T) {
	got := explain(500, []byte(`{"error":"page.goto: NS_ERROR_UNKNOWN_HOST\nnavigating to https://me:hidden@shop.example/"}`))
	if !strings.HasSuffix(got.Message, ": NS_ERROR_UNKNOWN_HOST") {
		t.Errorf("it says %q", got.Message)
	}
}

func TestDiagnoseTriesTheKey(t *testing.T) {
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer right" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, `{"tabs":[]}`)
	}))
	defer service.Close()
	for key, want := range map[string]surface.Health{"right": surface.Healthy, "wrong": surface.Broken} {
		if got := (Engine{driver.Service{Address: service.Listener.Addr().String(), Key: key}}).Diagnose(t.Context()); got.Health != want {
			t.Errorf("with the %s key it found %+v", key, got)
		}
	}
}
