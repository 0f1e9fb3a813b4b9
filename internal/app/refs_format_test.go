package app

import (
	"os"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// asScheme serves a fake's surfaces under the ids that a sample has.
type asScheme struct {
	*fake.Adapter
	scheme string
}

func (a asScheme) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: a.scheme, Scheme: a.scheme}
}

func engineOnSample(t *testing.T, sample string, shown surface.Observation) (*engine.Engine, *fake.Adapter) {
	dir, adapter := testrig.Dir(t), fake.New()
	if err := os.CopyFS(dir, os.DirFS(sample)); err != nil {
		t.Fatal(err)
	}
	adapter.Put(shown)
	return engine.New(engine.Options{Adapters: []surface.Adapter{asScheme{adapter, surface.Scheme(shown.Surface.ID)}}, StateDir: dir}), adapter
}

func TestARefOfVersion1Resolves(t *testing.T) {
	path := fake.Node(surface.RolePath, "main.go:41")
	path.Handle = "path0,4"
	e, _ := engineOnSample(t, "testdata/formats/1/home/state", surface.Observation{
		Surface: surface.Surface{ID: "tmux:%0", Instance: "26460.1798219456.26464"}, Tree: fake.Node(surface.RoleTerminal, "notes", path),
	})
	if text, err := e.Read(t.Context(), engine.Scope{}, "@simaiitq:e2"); text != "main.go:41" {
		t.Errorf("read %q, %v", text, err)
	}
}

// In the sample, the caller took a snapshot of "staging" and then changed its owner from Mira to Noor.
func TestARefOfVersion2KeepsItsSubjectAndItsCallersEdit(t *testing.T) {
	heading, owner, remove := fake.Node(surface.RoleHeading, "staging"), fake.Node(surface.RoleTextbox, "Owner"), fake.Node(surface.RoleButton, "Delete")
	owner.Value, remove.Handle = "Noor", "208p9ek43"
	e, adapter := engineOnSample(t, "testdata/formats/2", surface.Observation{
		Surface: surface.Surface{ID: "page:chrome.headless-r5hga", Instance: "208p9ek4", URL: "http://localhost/p.html"},
		Tree:    fake.Node("document", "Databases", heading, owner, remove),
	})
	request := engine.Request{Scope: engine.Scope{Session: "run-em6monpu", Terminal: " %9"}, Target: "@e2", Action: surface.Action{Verb: surface.Click}}
	if _, err := e.Act(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	heading.Name = "production"
	if _, err := e.Act(t.Context(), request); surface.CodeOf(err) != surface.StaleRef || len(adapter.Received()) != 1 {
		t.Errorf("with another record: %v", err)
	}
}
