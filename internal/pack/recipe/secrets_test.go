package recipe

import (
	"math/rand"
	"strings"
	"testing"
	"testing/quick"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/internal/text/sensitive"
	"github.com/action-tui/action/surface"
)

func TestARecordingKeepsNoSecretOfANameOrAnAddress(t *testing.T) {
	const key = "k9Xw2Lq7Rt5Zp3Vb8N"
	r := newRig(t)
	card := fake.Node(surface.RoleTextbox, "API key")
	card.Value = "prefilled"
	show := func(nodes ...*surface.Node) {
		r.apps.Put(surface.Observation{
			Surface: surface.Surface{ID: "fake:page", Kind: surface.KindPage, URL: "https://bob:hunter2@example.com/app/" + key + "/reset/hunter2?t=hunter2"},
			Tree:    fake.Node("document", "", append(nodes, card, fake.Node(surface.RoleTextbox, "Note"))...), Source: surface.ChannelDOM,
		})
	}
	recording, _ := Record(surface.Surface{Kind: surface.KindPage})
	did := func(target string, action surface.Action) string {
		view, nodes, err := r.engine.Matches(t.Context(), engine.Scope{Surface: "fake:page"}, target, false)
		if err != nil || len(nodes) == 0 {
			t.Fatal(target, err)
		}
		return recording.Add(view, nodes[0], action)
	}
	show()
	did("Note", surface.Action{Verb: surface.Fill, Text: "the merger with Initech, room 4417"})
	for _, name := range []string{
		"Clone https://bob:hunter2@example.com/a.git", "Open example.com/a?t=hunter2", "Copy " + key, "Set TOKEN=hunter2", "Use prefilled",
		"Post the merger wit…", "Join 3f2b8c1e-9d4a-4e7b-a1c6-52d0f8e9b7a3", "Book 4417",
	} {
		show(button(name))
		if caveat := did("button:", surface.Action{Verb: surface.Click}); caveat != "" {
			t.Errorf("%s: %s", name, caveat)
		}
	}
	show(item(key), item("another"))
	if caveat := did("button:Delete[1]", surface.Action{Verb: surface.Click}); !strings.HasPrefix(caveat, "not recorded") {
		t.Errorf("a row that only its key tells apart gave %q", caveat)
	}
	saved, err := r.library.Save(recording, "example.com/app?t=hunter2")
	if err != nil {
		t.Fatal(err)
	}
	kept := saved.File + testrig.Contents(saved.File)
	for _, secret := range []string{"hunter2", key[:8], "prefilled", "merger", "4417", "3f2b8c1e"} {
		if strings.Contains(strings.ToLower(kept), strings.ToLower(secret)) {
			t.Errorf("%s is in %s", secret, kept)
		}
	}
}

func TestOrdinaryNamesAndPathsAreKept(t *testing.T) {
	for _, name := range []string{
		"Order 1234567", "Internationalisation", "Why? Because", "and/or", "release-candidate-2026", "getElementsByTagName", "2026-01-31 10:15",
		"a = b", "DATABASE_CONNECTION_URL", "ORDER-2026-000123",
	} {
		if got := sensitive.Masked(name); got != name {
			t.Errorf("%q became %q", name, got)
		}
	}
	for _, path := range []string{"/", "/acme/web-app/pull/1234", "/api/v2/p.html", "/wiki/Main_Page", "/@mira/注文/"} {
		if got := pathPattern(path); got != path {
			t.Errorf("%q became %q", path, got)
		}
	}
}

func TestAPathFitsItsOwnPattern(t *testing.T) {
	holds := func(a, b string) bool {
		path := "/orders/" + a + "/" + b
		return fits(pathPattern(path), path)
	}
	if err := quick.Check(holds, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}
