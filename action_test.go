package action_test

import (
	"strings"
	"testing"

	"github.com/action-tui/action"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

type renamed struct {
	*fake.Adapter
	info surface.AdapterInfo
}

func (r renamed) Info() surface.AdapterInfo { return r.info }

func TestOpenRefusesWhatCouldNeverWork(t *testing.T) {
	scheme := func(scheme string) surface.Adapter {
		return renamed{fake.New(), surface.AdapterInfo{Name: "mine", Scheme: scheme}}
	}
	for cause, option := range map[string]action.Option{
		"is nil":                    action.WithAdapters(nil),
		"neither a surface.Lister":  action.WithAdapters(struct{ surface.Adapter }{fake.New()}),
		"has no name":               action.WithAdapters(renamed{Adapter: fake.New()}),
		`the scheme ""`:             action.WithAdapters(scheme("")),
		`the scheme "a:b"`:          action.WithAdapters(scheme("a:b")),
		`"tmux" is taken`:           action.WithAdapters(scheme("tmux")),
		`"fake" is taken`:           action.WithAdapters(fake.New(), fake.New()),
		"cannot use the executable": action.WithExecutable(t.TempDir() + "/missing"),
	} {
		if _, err := action.Open(action.WithHome(t.TempDir()), option); surface.CodeOf(err) != surface.InvalidArgs || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v; want INVALID_ARGS and %q", err, cause)
		}
	}
}
