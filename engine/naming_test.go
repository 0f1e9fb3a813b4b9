package engine_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

func actsOn(t testing.TB, s surface.Surface, name string) bool {
	r := newRig(t)
	r.app.Remove(r.on.Surface)
	s.ID = "fake:only"
	r.app.Put(surface.Observation{Surface: s, Tree: n("window", "", button("Go", "x"))})
	r.on.Surface = name
	return r.click("Go") == "x"
}

func TestAnActionsSurfaceIsNamedInWholeWords(t *testing.T) {
	for title, names := range map[string]map[string]bool{
		"deploy@production: ~/latest": {"test": false, "latest": true, "prod": false, "PRODUCTION": true, "deploy@production": true},
		"contest, then test":          {"test": true},
		"my_test web-10 v1.2.3":       {"test": false, "web-1": false, "web": true, "v1.2": false, "2.3": false, "v1.2.3": true},
		"~/app-old - vim":             {"~/app": false, "~/app-old": true},
		"Übertest":                    {"test": false, "bertest": false},
	} {
		for name, want := range names {
			if got := actsOn(t, surface.Surface{Title: title}, name); got != want {
				t.Errorf("-s %q on %q: acted %t", name, title, got)
			}
		}
	}
	const address = "http://shop.example.com:3000/Orders/41?order=123&tab=2#top"
	for name, want := range map[string]bool{
		"shop": true, "sho": false, "shop.example": false, "SHOP.example.com": true, "shop.example.com:300": false, "shop.example.com:3000": true,
		"shop.example.com:3000/": true, "shop.example.com:3000/Orders": true, "shop.example.com:3000/orders": false, "shop.example.com:3000/Orders/4": false,
		"http://shop.example.com:3000/Orders/41?order=12": false, "http://shop.example.com:3000/Orders/41?order=": false,
		"http://shop.example.com:3000/Orders/41?order=123": true,
	} {
		if got := actsOn(t, surface.Surface{URL: address}, name); got != want {
			t.Errorf("-s %q: acted %t", name, got)
		}
	}
}

func TestAPartOfAWordNeverNamesASurfaceToActOn(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[abé1]{1,4}`), 1, 4).Draw(r, "words")
		name := rapid.StringMatching(`[abé1]{1,3}`).Draw(r, "name")
		title := strings.Join(words, " ")
		if got := actsOn(t, surface.Surface{Title: title}, name); got != strings.Contains(" "+title+" ", " "+name+" ") {
			r.Fatalf("acted: %t", got)
		}
	})
}

func TestReadingTakesPartOfAWord(t *testing.T) {
	r := newRig(t)
	r.app.Window("Deploys", text("ready"))
	if got, err := r.Read(t.Context(), engine.Scope{Surface: "Depl"}, ""); got != "ready" {
		t.Errorf("read %q, %v", got, err)
	}
}
