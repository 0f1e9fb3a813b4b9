package browser_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

const (
	repository = "https://github.com/acme/tools"
	document   = "https://docs.google.com/document/d/1/edit"
)

// sitePages gives the files in testdata/sites that make each page. Any other is a page that has been redesigned.
var sitePages = map[string]string{
	"github.com/acme/tools": "github repository", "github.com/acme/tools/issues": "github", "github.com/search": "github",
	"github.com/acme/tools/issues/7": "github issue", "github.com/acme/tools/pull/42": "github pull conversation",
	"github.com/acme/tools/pull/42/files": "github pull files", "github.com/acme/tools/pull/43/files": "github pull",
	"gist.github.com/acme/tools": "github repository",
	"www.google.com/":            "google", "www.google.com/search": "google results", "docs.google.com/document/d/1/edit": "document",
}

// newSitesRig has a browser to which the sites' names mean a local server, and every other name nothing.
func newSitesRig(t *testing.T) *rig {
	r := newRig(t)
	pages := http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if strings.HasPrefix(request.URL.Path, "/tell") {
			r.routes.ServeHTTP(w, request)
			return
		}
		w.Header().Set("Content-Type", "text/html")
		switch parts := sitePages[request.Host+request.URL.Path]; {
		case request.URL.Query().Get("q") == "nothing":
			_, _ = io.WriteString(w, `<main><div role="heading" aria-level="3">Your search - <em>nothing</em> - did not match any documents.</div><p>Suggestions:</p></main>`)
		case parts == "", request.URL.Query().Get("q") == "redesigned":
			_, _ = io.WriteString(w, "<main><h1>A new look</h1><a href=/>Home</a></main>")
		default:
			for part := range strings.FieldsSeq(parts) {
				_, _ = io.WriteString(w, testrig.Contents("testdata/sites/"+part+".html"))
			}
		}
	})
	r.Env = append(r.Env, "ACTION_BROWSER="+testrig.ChromiumWithSites(t, pages, "github.com", "gist.github.com", "www.google.com", "docs.google.com"))
	r.tab = r.open("content.html").Surface.ID
	return r
}

// at goes to an address, and forgets what has been told so far.
func (r *rig) at(url string) {
	r.T.Helper()
	r.do("browser", "goto", url)
	r.in(r.T)
}

// extracted compares as JSON, in which the repository's address is "~".
func (r *rig) extracted(kind, want string) {
	r.T.Helper()
	var result struct{ Items json.RawMessage }
	r.OK(&result, "extract", kind)
	if got := strings.ReplaceAll(string(result.Items), repository, "~"); got != want {
		r.T.Errorf("%s gave\n%s, want\n%s", kind, got, want)
	}
}

func (r *rig) describedAs(adapter, want string) {
	r.T.Helper()
	page := r.snapshot()
	if got, _ := json.Marshal(page.Semantic["site"]); string(got) != want || page.Surface.Adapter != adapter || page.Semantic["url"] == nil {
		r.T.Errorf("%s describes it as %s, want %s and %s", page.Surface.Adapter, got, adapter, want)
	}
}

func TestSites(t *testing.T) {
	t.Parallel()
	r := newSitesRig(t)
	for name, test := range map[string]func(*rig){
		"GitHub": readsGitHub, "Google": readsGoogle, "redesigned": refusesRedesignedSites,
		"GitHub's actions": actsOnGitHub, "Google's actions": actsOnGoogle, "the manual": actsOnGitHubAsTheManualShows,
	} {
		t.Run(name, func(t *testing.T) { test(r.in(t)) })
	}
}

func readsGitHub(r *rig) {
	r.at(repository + "#100%")
	r.describedAs("github", `{"branch":"main","name":"github","page":"repository","repository":"acme/tools"}`)
	r.extracted("repository", `[{"branch":"main","repository":"acme/tools"}]`)
	r.extracted("files", `[{"name":"docs","type":"directory","url":"~/tree/main/docs"},{"name":"a, b.txt","type":"file","url":"~/blob/main/a,%20b.txt"}]`)
	r.Refused(surface.ActionNotSupported, "extract", "checks")
	if pages := r.pages(); len(pages) != 1 || pages[0].Adapter != "github" {
		r.T.Errorf("the pages are %v", pages)
	}

	r.at(repository + "/issues/7")
	r.extracted("issue", `[{"number":7,"repository":"acme/tools","state":"closed","title":"Open"}]`)

	r.at(repository + "/pull/42")
	r.extracted("pull-request", `[{"base":"main","head":"retry","number":42,"repository":"acme/tools","state":"open","tab":"conversation","title":"Retry failed uploads"}]`)
	r.Refused(surface.ElementNotFound, "extract", "checks")
	r.do("click", "Expand checks")
	r.extracted("checks", `[{"detail":"Failing after 12s","name":"Successful lint","status":"failed","url":"~/actions/runs/1"},`+
		`{"detail":"Successful in 2m","name":"test","status":"passed","url":"~/actions/runs/2"},{"detail":"Nothing is failing","name":"deploy","status":"unknown"}]`)

	r.at(repository + "/pull/42/files")
	r.extracted("changed-files", `[{"path":"net/http/retry/retry.go"},{"path":"net/upload.go"},{"path":"README.md"}]`)
	r.do("click", "button:net")
	if failure := r.Refused(surface.ElementNotFound, "extract", "changed-files"); !strings.Contains(failure.Message, "1 of the 3") {
		r.T.Errorf("with a folder shut it said %q", failure.Message)
	}

	r.at("https://gist.github.com/acme/tools")
	r.describedAs("browser", "null")
}

func readsGoogle(r *rig) {
	r.at("https://www.google.com/search?q=green+tea")
	r.describedAs("google", `{"name":"google","page":"results","query":"green tea","results":3}`)
	r.extracted("results", `[{"snippet":"Steep green leaves briefly.","text":"Green tea","url":"https://tea.example/green"},{"snippet":"","text":"Leaves","url":"https://leaf.example/?a=1"},`+
		`{"site":"https://pots.example","snippet":"","text":"Pots","url":"https://www.google.com/goto?url=CAESbQHuR6pN"}]`)
	r.at("https://www.google.com/search?q=nothing")
	r.extracted("results", `[]`)
	r.at("https://www.google.com/sorry/index")
	r.Refused(surface.PermDenied, "extract", "results")
	r.at(document)
	r.extracted("document", `[{"text":"Day one\nFly out","title":"Trip plan"}]`)
	r.do("fill", "Document content", "")
	r.Refused(surface.ElementNotFound, "extract", "document")
}

func refusesRedesignedSites(r *rig) {
	for url, kinds := range map[string]string{
		"https://github.com/acme/other": "repository files", repository + "/issues/8": "issue", repository + "/pull/43": "pull-request checks",
		repository + "/pull/43/files": "changed-files", repository + "/pull/44/changes": "changed-files",
		"https://www.google.com/search?q=redesigned": "results", "https://docs.google.com/document/d/2/edit": "document",
	} {
		r.at(url)
		for kind := range strings.FieldsSeq(kinds) {
			if failure := r.Refused(surface.ElementNotFound, "extract", kind); !strings.Contains(failure.Message, "structure") {
				r.T.Errorf("%s at %s said %q", kind, url, failure.Message)
			}
		}
		if site, _ := r.snapshot().Semantic["site"].(object); site["problem"] == nil {
			r.T.Errorf("%s is described as %v", url, site)
		}
	}
}

func actsOnGitHub(r *rig) {
	r.at(repository)
	r.do("recipe", "run", "github", "issues")
	r.heard("/acme/tools/issues")
	r.do("recipe", "run", "github", "search", "--value", "query=a b")
	r.heard("/acme/tools/issues", "/search?q=a+b")
	r.Refused(surface.SurfaceNotFound, "recipe", "run", "github.comment", "post", "--value", "comment=x", "-s", r.tab)

	for _, page := range []string{"/issues/7", "/pull/42"} {
		r.at(repository + page)
		r.do("recipe", "run", "github.comment", "draft", "--value", "comment=Not yet")
		r.verified("recipe", "run", "github.comment", "post", "--value", "comment=**Thanks**")
		r.heard("comment **Thanks**")
	}
	r.do("recipe", "run", "github.pull", "files")
	r.heard("comment **Thanks**", "/acme/tools/pull/42/files")

	r.at(repository + "/pull/43")
	r.refused(surface.ElementNotFound, "recipe", "run", "github.comment", "post", "--value", "comment=x")
}

func actsOnGoogle(r *rig) {
	r.at("https://www.google.com/")
	r.do("recipe", "run", "google.search", "search", "--value", "query=green tea")
	r.heard("/search?q=green+tea")
	r.at(document)
	r.do("recipe", "run", "google.docs", "rename", "--value", "title=Lisbon")
	r.do("recipe", "run", "google.docs", "insert", "--value", "text= at nine")
	r.do("click", "Report")
	r.heard("title Lisbon", "Day one/Fly out at nine")
}
