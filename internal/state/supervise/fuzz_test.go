package supervise

import (
	"io"
	"net"
	"testing"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/testrig"
)

// Whatever a caller sends before it hangs up, no question is left waiting and no action under way.
func FuzzDesk(f *testing.F) {
	f.Add(`{"version":1,"activity":{"id":"a","verb":"click"}}` + "\n" + `{"version":1,"question":{"title":"t","choices":["a"]}}` + "\n")
	f.Fuzz(func(t *testing.T, sent string) {
		server, err := Open(sockets.In(testrig.Dir(t)), true)
		if err != nil {
			t.Fatal(err)
		}
		defer server.Close()
		caller, served := net.Pipe()
		go func() { _, _ = io.Copy(io.Discard, caller) }()
		go func() { _, _ = io.WriteString(caller, sent); _ = caller.Close() }()
		server.serve(served)
		last := map[string]Activity{}
		for _, activity := range server.unread {
			last[activity.ID] = activity
		}
		for _, activity := range last {
			if activity.Delivery == "" {
				t.Fatalf("%+v is still under way", activity)
			}
		}
		if len(server.waiting) > 0 {
			t.Fatal("a question is still waiting")
		}
	})
}
