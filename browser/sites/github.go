package sites

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/surface"
)

// The kinds of page on GitHub. Each is also the kind that `extract` takes for the page's description.
const (
	repositoryPage = "repository"
	issuePage      = "issue"
	pullPage       = "pull-request"
)

func newGitHub(pages browser.Adapter) *site {
	description := func(kind, what string) func(page) ([]surface.Item, error) {
		return func(p page) ([]surface.Item, error) {
			if routeOf(p).kind != kind {
				return nil, notOn(what)
			}
			facts, err := describeGitHub(p)
			delete(facts, "page")
			return single(facts, err)
		}
	}
	return &site{Adapter: pages, name: "github", hosts: []string{"github.com"}, describe: describeGitHub, kinds: map[string]func(page) ([]surface.Item, error){
		repositoryPage: description(repositoryPage, "a repository's code"), issuePage: description(issuePage, "an issue"), pullPage: description(pullPage, "a pull request"),
		"files": repositoryFiles, "checks": checks, "changed-files": changedFiles,
	}}
}

// route is what an address on GitHub says.
type route struct {
	kind, repository string
	number           int
	// tab is a pull request's.
	tab string
}

func routeOf(p page) route {
	parts := append(strings.Split(strings.Trim(p.url.Path, "/"), "/"), "", "", "", "")
	// Paths under these look like OWNER/NAME, but are GitHub's own pages.
	const reserved = " about account apps codespaces collections copilot enterprises features issues login marketplace notifications orgs organizations pulls resources search sessions settings solutions sponsors topics trending users "
	if parts[1] == "" || strings.Contains(reserved, " "+parts[0]+" ") {
		return route{kind: "other"}
	}
	r := route{kind: "other", repository: parts[0] + "/" + parts[1]}
	switch number, _ := strconv.Atoi(parts[3]); {
	case parts[2] == "", parts[2] == "tree":
		r.kind = repositoryPage
	case parts[2] == "issues" && number > 0:
		r.kind = issuePage
		r.number = number
	case parts[2] == "pull" && number > 0:
		r.kind = pullPage
		r.number = number
		r.tab = cmp.Or(strings.Replace(parts[4], "changes", "files", 1), "conversation")
	}
	return r
}

func describeGitHub(p page) (surface.Item, error) {
	r := routeOf(p)
	facts := surface.Item{"page": r.kind}
	if r.repository != "" {
		facts["repository"] = r.repository
	}
	switch r.kind {
	case repositoryPage:
		for _, button := range shown(p.tree, surface.RoleButton) {
			if words := strings.Fields(button.Name); len(words) == 2 && (words[1] == "branch" || words[1] == "tag") && !strings.HasPrefix(words[0], "Switch") {
				facts[words[1]] = words[0]
				return facts, nil
			}
		}
		return facts, unexpected(`button "NAME branch"`)
	case issuePage, pullPage:
		facts["number"] = r.number
		return facts, readHeader(p, r, facts)
	default:
		return facts, nil
	}
}

// readHeader reads from the title to the next heading or row of tabs, so that no comment can pass for a part of it.
func readHeader(p page, r route, facts surface.Item) error {
	nodes := shown(p.tree)
	number := "#" + strconv.Itoa(r.number)
	at := slices.IndexFunc(nodes, func(n *surface.Node) bool { return n.Role == "heading" && strings.HasSuffix(n.Name, number) })
	if at < 0 {
		return unexpected("heading that ends in " + number)
	}
	facts["title"] = strings.TrimSuffix(strings.TrimSpace(strings.TrimSuffix(nodes[at].Name, number)), " -")
	var branches []string
	for _, node := range nodes[at+len(shown(nodes[at])):] {
		if node.Role == "heading" || node.Role == "navigation" || node.Role == "tablist" {
			break
		}
		state, _, _ := strings.Cut(strings.TrimPrefix(node.Name, "Status: "), " as ")
		if node.Role == surface.RoleLink && strings.Contains(node.URL, "/tree/") {
			branches = append(branches, node.Name)
		} else if !node.IsTarget() && facts["state"] == nil && slices.Contains([]string{"Open", "Closed", "Merged", "Draft", "Queued"}, state) {
			facts["state"] = strings.ToLower(state)
		}
	}
	if r.kind == pullPage {
		// A branch that has been deleted has no link.
		facts["tab"] = r.tab
		if len(branches) == 2 {
			facts["base"] = branches[0]
			facts["head"] = branches[1]
		}
	}
	if facts["state"] == nil {
		return unexpected("state, such as Open, under its title")
	}
	return nil
}

func repositoryFiles(p page) (items []surface.Item, err error) {
	if routeOf(p).kind != repositoryPage {
		return nil, notOn("a repository's code")
	}
	for _, link := range shown(first(p.tree, "table", "Folders and files"), surface.RoleLink) {
		// The name is as in "docs, (Directory)".
		if at := strings.LastIndex(link.Name, ", ("); at > 0 {
			if kind := strings.ToLower(strings.TrimSuffix(link.Name[at+3:], ")")); slices.Contains([]string{"file", "directory", "submodule", "symlink to file", "symlink to directory"}, kind) {
				items = append(items, surface.Item{"name": link.Name[:at], "type": kind, "url": link.URL})
			}
		}
	}
	if items == nil {
		return nil, unexpected(`table "Folders and files" with entries`)
	}
	return items, nil
}
