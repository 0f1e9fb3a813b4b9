package pack_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

const shipRecipe = `{"id": "deploys.ship", "surface": {"kind": "browser-page", "urlMatches": ["https://deploy.example.com/*"]},
	"targets": {"release": "textbox:Release", "ship": "button:Ship", "notice": "status:"},
	"actions": {"ship": [{"setValue": "release"}, {"click": "ship"}, {"verify": "notice", "text": "Shipped"}]}}`

// reader follows the manual with a browser in which its sites are the pages in testdata.
type reader struct {
	*testrig.Tmux
	t   *testing.T
	cli testrig.CLI
}

func TestTheManualsRecipesAndPacks(t *testing.T) {
	t.Parallel()
	sites := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, testrig.Contents("testdata/"+r.Host+".html"))
	})
	server := testrig.StartTmux(t, testrig.PathWithBinary(t), "ACTION_BROWSER="+testrig.ChromiumWithSites(t, sites, "shop.example.com", "deploy.example.com"))
	t.Cleanup(func() { testrig.CLI{T: t, Env: server.Env}.Run("browser", "close") })
	for _, example := range []struct {
		name string
		run  func(reader)
	}{
		{"a recipe", reader.addsAnOrder},
		{"export and import", reader.sharesARecipe},
		{"a manifest and an adapter", reader.writesAPack},
		{"the example pack", reader.approvesAReview},
	} {
		t.Run(example.name, func(t *testing.T) { example.run(reader{server, t, testrig.CLI{T: t, Env: server.Env}}) })
	}
}

func (r reader) prints(want string, args ...string) {
	r.t.Helper()
	if exit := r.cli.Run(append(args, patiently)...); exit.Code != 0 || !strings.Contains(exit.Stdout, want) {
		r.t.Errorf("%q gave %+v, want %q", args, exit, want)
	}
}

// agrees runs an import in a pane, says yes, and returns the question.
func (r reader) agrees(command testrig.Block, dir string) (question string) {
	r.t.Helper()
	pane := r.Pane(command.Text+"exec cat", "new-window", "-c", dir)
	r.Shows(pane, "[y/N]")
	question = r.Screen(pane)
	r.Run("send-keys", "-t", pane, "y", "Enter")
	r.Shows(pane, "installed")
	return question
}

func (r reader) addsAnOrder() {
	recipe := testrig.Example(r.t, "docs/recipes.md", "urlMatches").Text
	content{"orders.json": recipe}.in(r.t, r.Dir)
	r.cli.OK(nil, "browser", "open", "shop.example.com/orders", "--timeout=2m")
	steps := testrig.Example(r.t, "docs/recipes.md", "recipe validate").Steps(5)
	for i, want := range []string{"user.orders", "shop.example.com/orders/Mira", "user.orders", "shop.example.com/orders/Mira", ""} {
		if printed := steps[i].Run(r.Env, r.Dir); !strings.Contains(printed, want) {
			r.t.Errorf("%sprinted %q, want %q", steps[i].Text, printed, want)
		}
		if i == 1 {
			content{"action/recipes/orders.json": recipe}.in(r.t, r.Dir)
		}
	}
	r.prints("Saved Mira", "read", "status:")
	if schema := testrig.Contents(filepath.Join(r.Dir, "recipe.schema.json")); !json.Valid([]byte(schema)) {
		r.t.Errorf("the schema is %.200q", schema)
	}
}

func (r reader) sharesARecipe() {
	author := content{"recipes/ship.json": shipRecipe}.folder(r.t)
	steps := testrig.Example(r.t, "docs/packs.md", "pack export").Steps(2)
	steps[0].Run(append(slices.Clone(r.Env), "ACTION_HOME="+author), r.Dir)
	hash := hashOf(r.cli, filepath.Join(r.Dir, "deploys.zip"))
	testrig.Example(r.t, "docs/packs.md", "Install deploys?").With("sha256:3f9a…", hash).IsIn(r.agrees(steps[1], r.Dir))
	r.ships("v1.4")
	r.cli.OK(nil, "pack", "remove", "deploys")
	r.cli.OK(nil, "browser", "close", "-s", "Deploys")
}

func (r reader) ships(release string) {
	r.t.Helper()
	r.cli.OK(nil, "browser", "open", "https://deploy.example.com/", "--timeout=2m")
	r.cli.OK(nil, "recipe", "run", "deploys.ship", "ship", "--value", "release="+release, patiently)
	r.prints("Shipped "+release, "read", "status:")
}

func (r reader) writesAPack() {
	const declared = `"retry": { "does": ["click"], "backgroundSafe": true, "verification": "postcondition" },`
	content{
		"pack.json":         testrig.Example(r.t, "docs/packs.md", "capabilities").With(`"actions": {`, `"actions": {`+declared).Text,
		"adapter.ts":        testrig.Example(r.t, "docs/packs.md", "satisfies Adapter").Text,
		"recipes/ship.json": shipRecipe,
	}.in(r.t, filepath.Join(r.Dir, "action", "packs", "deploys"))
	r.ships("v2.0")
	r.prints(`[{"job":"lint"}]`, "extract", "failing", "--json")
	r.prints("verified", "pack", "run", "deploys", "retry")
	r.prints("lint\tQueued", "read")
}

func (r reader) approvesAReview() {
	steps := testrig.Example(r.t, "docs/packs.md", "pack run reviews").Steps(4)
	r.agrees(steps[0], testrig.Root())
	steps[1].Run(r.Env, testrig.Root())
	if queue := steps[2].Run(r.Env, r.Dir); !strings.Contains(queue, "Fix login") {
		r.t.Errorf("the queue is %q", queue)
	}
	steps[3].Run(r.Env, r.Dir)
	r.prints("Fix login\t12\tApproved", "read")
}
