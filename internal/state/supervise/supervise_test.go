package supervise

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func openDesk(t *testing.T, folder sockets.Folder, answers bool) *Server {
	t.Helper()
	server, err := Open(folder, answers)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

func await(t *testing.T, server *Server, wanted func([]Activity, []*Asked) bool) []*Asked {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testrig.Timeout)
	defer cancel()
	for {
		reports, waiting, ok := server.Next(ctx)
		if !ok {
			t.Fatal("the server never heard it")
		}
		if wanted(reports, waiting) {
			return waiting
		}
	}
}

func questions(n int) func([]Activity, []*Asked) bool {
	return func(_ []Activity, waiting []*Asked) bool { return len(waiting) == n }
}

func TestWithNoCockpitNothingIsWritten(t *testing.T) {
	dir := testrig.Dir(t)
	link := NewLink(sockets.In(dir), false)
	link.Report(Activity{ID: "a"})
	_, err := link.Ask(t.Context(), Question{})
	if files, _ := os.ReadDir(dir); len(files) > 0 || PauseIn(dir).Holds() || !errors.Is(err, ErrNobody) {
		t.Fatalf("files %v, asking gave %v", files, err)
	}
}

func TestAnActionWhoseProcessEndsIsUncertain(t *testing.T) {
	folder := sockets.In(testrig.Dir(t))
	server, link := openDesk(t, folder, true), NewLink(folder, false)
	link.Report(Activity{ID: "done"})
	link.Report(Activity{ID: "done", Delivery: surface.Verified})
	link.Report(Activity{ID: "lost"})
	link.Close()
	last := map[string]surface.Delivery{}
	await(t, server, func(reports []Activity, _ []*Asked) bool {
		for _, report := range reports {
			last[report.ID] = report.Delivery
		}
		return last["lost"] == surface.Uncertain
	})
	if last["done"] != surface.Verified {
		t.Fatal(last)
	}
}

func TestTheFirstAnswerWithdrawsTheQuestionElsewhere(t *testing.T) {
	folder := sockets.In(testrig.Dir(t))
	one, other, answer := openDesk(t, folder, true), openDesk(t, folder, true), make(chan string, 1)
	openDesk(t, folder, false)
	go func() {
		answer <- fmt.Sprint(NewLink(folder, false).Ask(t.Context(), Question{Choices: []string{"a", "b", "c"}}))
	}()
	await(t, other, questions(1))
	await(t, one, questions(1))[0].Answer(2)
	if got := <-answer; got != "2 <nil>" {
		t.Fatal(got)
	}
	await(t, other, questions(0))
}

func TestAFrozenCockpitHoldsNothingUp(t *testing.T) {
	t.Parallel()
	folder := sockets.In(testrig.Dir(t))
	frozen, err := folder.Listen(socketPrefix + "1-test")
	if err != nil {
		t.Fatal(err)
	}
	defer frozen.Close()
	link, ended := NewLink(folder, false), make(chan error, 1)
	go func() {
		defer link.Close()
		for range 2000 {
			link.Report(Activity{Subject: strings.Repeat("x", 500)})
		}
		_, err := link.Ask(t.Context(), Question{})
		ended <- err
	}()
	testrig.Until(t, "the caller go on", func() bool { return len(ended) > 0 })
	if err := <-ended; !errors.Is(err, ErrNobody) {
		t.Fatal(err)
	}
}
