package browser_test

import (
	"path/filepath"
	"strings"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const echoedPassword = `Zq7"x  y'😀/Kw9`

func (r *rig) saysWithoutThePassword(wanted string, command ...string) {
	r.T.Helper()
	exit := r.Run(append([]string{longTimeout}, command...)...)
	if said := exit.Stdout + exit.Stderr; !strings.Contains(said, wanted) || strings.Contains(said, "Zq7") || strings.Contains(said, "Kw9") {
		r.T.Errorf("%q said %s", command, said)
	}
}

func concealsAnEchoedPassword(r *rig) {
	r.visit("echoes.html")
	r.follow([]string{"fill", "Password", echoedPassword}, "Typed …", "!Zq7", "!Kw9")
	r.follow(clickOn("Echo"), `"title":"For …"`, "?q=…", "Sent", "!Zq7", "!Kw9")
	r.follow(clickOn("Refuse"), "Wrong: …", "!Zq7", "!Kw9")
	var asked struct{ Dialog surface.Dialog }
	r.OK(&asked, "fill", "Again", echoedPassword)
	r.do("browser", "dialog", "dismiss")
	if asked.Dialog.Text != "Use …?" {
		r.T.Errorf("the dialog says %q", asked.Dialog.Text)
	}
}

func concealsAPasswordBeyondItsPage(r *rig) {
	r.visit("echoes.html")
	r.do("fill", "Password", echoedPassword)
	r.saysWithoutThePassword("Not …", "click", "Alert")
	r.saysWithoutThePassword("Not …", "surfaces", "--json")
	r.saysWithoutThePassword("Not …", "snapshot")
	r.do("browser", "dialog", "accept")
	for _, tab := range r.follow(clickOn("Aside"), `"tabs"`, "!Zq7").Effects.Tabs {
		testrig.Until(r.T, "the new tab's dialog", func() bool { return strings.Contains(r.Run("surfaces", "--json").Stdout, `"Not `) })
		r.saysWithoutThePassword("Not …", "surfaces", "--json")
		r.do("browser", "dialog", "accept", "-s", tab.Surface)
		r.do("browser", "close", "-s", tab.Surface)
	}

	r.visit("echoes.html")
	r.do("fill", "Password", echoedPassword)
	r.follow(clickOn("Leave"), "?said=…", `"title":"Got …"`, "!Zq7", "!Kw9")
	r.saysWithoutThePassword("?said=…", "click", "Onward")
	r.saysWithoutThePassword("Bad …", "click", "Throw")
	r.saysWithoutThePassword("Bad …", "surfaces", "--json")
	r.saysWithoutThePassword(`"Got …"`, "click", "Nothing of the kind", "--timeout=1s")
	r.saysWithoutThePassword("reload", "browser", "reload")

	r.do("fill", "Password", "admin")
	r.do("click", "Ask and leave")
	r.follow([]string{"browser", "dialog", "accept"}, "?said=…", "!admin")
	r.saysWithoutThePassword("?said=…", "surfaces", "--json")
	// On a later page it is an ordinary word again.
	r.follow(clickOn("Help"), "Ask the admin")
}

func concealsAPasswordThatAnErrorWouldQuote(r *rig) {
	const brief = "--timeout=300ms"
	refusals := func() {
		r.T.Helper()
		r.saysWithoutThePassword(`"label":"Retry …"`, "click", "Retry", brief, "--json")
		r.saysWithoutThePassword("Refused. …", "read", "Refused", "--json")
		r.saysWithoutThePassword(`"selector":"@`, "click", "button:Retry*", "--json")
		r.saysWithoutThePassword("Wrong! …", "click", "Help", brief)
		r.saysWithoutThePassword("are: Retry …", "select", "Hint", "None", brief, "--json")
		r.saysWithoutThePassword("…....", "wait", "--text", "Welcome", brief, "--json")
		r.saysWithoutThePassword("Retry …", "wait", "--element", "button:Retry*", "--json")
	}
	r.visit("echoes.html")
	// As if the person had typed it: only the page knows it.
	r.snapshot()
	r.do("browser", "eval", `secret.value = 'Zq7 "own" é Kw9'; secret.dispatchEvent(new Event("input", { bubbles: true }))
		nag(secret.value); for (const field of document.querySelectorAll("[type=password]")) field.remove()`)
	refusals()

	r.visit("echoes.html")
	r.do("fill", "Password", echoedPassword)
	r.do("click", "Nest")
	r.do("browser", "eval", `secret.remove(); nag(new URLSearchParams(location.search).get("next").slice(7).replaceAll("+", " ").replace(/.*/, decodeURIComponent))`)
	refusals()
	r.saysWithoutThePassword(`"within":"Wrong!`, "click", "OK", "--json")
	r.saysWithoutThePassword(`Retry … in "Wrong!`, "click", "button:Retry*")
	r.saysWithoutThePassword(`"selector":"button:Retry*[2]"`, "click", "button:Retry*[2]", "--json")
	recipe := testrig.Write(r.T, filepath.Join(r.dir, "retry.json"), `{"version": 1, "id": "user.retry",
		"surface": {"kind": "browser-page", "urlMatches": ["`+r.URL+`/*"]}, "targets": {"retry": "button:Retry*"}, "actions": {"retry": [{"click": "retry"}]}}`)
	r.saysWithoutThePassword("Retry …", "recipe", "run", recipe, "retry", "--json")
	r.saysWithoutThePassword("Refused. …", "wait", "--text", "Refused")
	r.saysWithoutThePassword("p%3D…", "surfaces", "--json")

	r.visit("echoes.html")
	r.do("fill", "Password", echoedPassword)
	r.saysWithoutThePassword("reset/…", "click", "Path")
	r.saysWithoutThePassword("reset/…", "surfaces", "--json")

	// A word that the caller has named is no secret from them.
	r.visit("echoes.html")
	r.do("fill", "Password", "leave")
	r.saysWithoutThePassword("button:Ask and leave", "click", "Ask and leave", "--dry-run", "--json")

	// Nor is the user's name.
	r.visit("echoes.html")
	r.do("fill", "User", "tester1")
	r.do("fill", "Password", "tester1")
	r.follow(clickOn("Leave"), `"title":"Got tester1"`)
}
