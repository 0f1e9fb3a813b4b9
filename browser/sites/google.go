package sites

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	docsHost       = "docs.google.com"
	longestSnippet = 400
)

func newGoogle(pages browser.Adapter) *site {
	return &site{
		Adapter: pages, name: "google", hosts: []string{"www.google.com", "google.com", docsHost}, describe: describeGoogle,
		kinds: map[string]func(page) ([]surface.Item, error){"results": results, "document": document},
	}
}

func isSearch(p page) bool { return p.url.Host != docsHost && p.url.Path == "/search" }

func isDocument(p page) bool {
	return p.url.Host == docsHost && strings.HasPrefix(p.url.Path, "/document/") && strings.Contains(p.url.Path, "/d/")
}

func describeGoogle(p page) (surface.Item, error) {
	switch {
	case isSearch(p):
		facts := surface.Item{"page": "results", "query": p.url.Query().Get("q")}
		found, err := results(p)
		if err == nil {
			facts["results"] = len(found)
		}
		return facts, err
	case isDocument(p):
		title := first(p.tree, surface.RoleTextbox, "Rename")
		if title == nil {
			return surface.Item{"page": "document"}, unexpected(`textbox "Rename"`)
		}
		return surface.Item{"page": "document", "title": title.Value}, nil
	default:
		return surface.Item{"page": "other"}, nil
	}
}

func results(p page) ([]surface.Item, error) {
	if strings.HasPrefix(p.url.Path, "/sorry/") {
		return nil, surface.Errorf(surface.PermDenied, "Google wants proof that a person is searching").Suggest("Answer it yourself, in the browser's window.")
	}
	if !isSearch(p) {
		return nil, notOn("a page of search results")
	}
	main := first(p.tree, "main", "")
	if items := resultsIn(main, nil); items != nil {
		return items, nil
	}
	if saysNothingMatched(main) {
		return []surface.Item{}, nil
	}
	return nil, unexpected("link with a heading in its main part")
}

// saysNothingMatched finds Google's sentence, which may be a heading or plain text.
func saysNothingMatched(main *surface.Node) bool {
	const sentence = "did not match any documents"
	return strings.Contains(textOutside(main, nil), sentence) ||
		slices.ContainsFunc(shown(main, "heading"), func(heading *surface.Node) bool { return strings.Contains(heading.Name, sentence) })
}

// isResult reports a link that holds a heading.
func isResult(node *surface.Node) bool {
	return node.Role == surface.RoleLink && first(node, "heading", "") != nil
}

// resultsIn leaves out advertisements. Boxes are the nodes around this one, innermost last.
func resultsIn(node *surface.Node, boxes []*surface.Node) (items []surface.Item) {
	if node == nil || node.Is(surface.StateHidden) || node.Role == "region" && (node.Name == "Ads" || strings.HasPrefix(node.Name, "Sponsored")) {
		return nil
	}
	if isResult(node) {
		item := surface.Item{"text": first(node, "heading", "").Name, "url": destination(node.URL), "snippet": snippet(node, boxes)}
		if site := shownSite(node); site != "" && isRedirect(destination(node.URL)) {
			item["site"] = site
		}
		return []surface.Item{item}
	}
	for _, child := range node.Children {
		items = append(items, resultsIn(child, append(boxes, node))...)
	}
	return items
}

// snippet is the text of the nearest box that has some, unless that is the whole list.
func snippet(link *surface.Node, boxes []*surface.Node) string {
	for _, box := range slices.Backward(boxes[1:]) {
		if slices.ContainsFunc(shown(box), func(other *surface.Node) bool { return other != link && isResult(other) }) {
			break
		}
		if text := textOutside(box, link); text != "" {
			return plain.Cut(text, longestSnippet)
		}
	}
	return ""
}

func isRedirect(link string) bool {
	through, err := url.Parse(link)
	return err == nil && strings.TrimPrefix(through.Host, "www.") == "google.com" && (through.Path == "/url" || through.Path == "/goto")
}

// destination sees through Google's own redirect, unless that holds only a code, which Google alone can resolve.
func destination(link string) string {
	if through, _ := url.Parse(link); isRedirect(link) {
		if to := cmp.Or(through.Query().Get("url"), through.Query().Get("q")); strings.HasPrefix(to, "http://") || strings.HasPrefix(to, "https://") {
			return plain.WithoutPassword(to)
		}
	}
	return link
}

// shownSite is the address that a result shows under its title, as in "https://tea.example › green".
func shownSite(link *surface.Node) string {
	beside := strings.Replace(link.Name, first(link, "heading", "").Name, "", 1) + " " + textOutside(link, first(link, "heading", ""))
	for word := range strings.FieldsSeq(beside) {
		if strings.HasPrefix(word, "http://") || strings.HasPrefix(word, "https://") {
			return word
		}
	}
	return ""
}

func document(p page) ([]surface.Item, error) {
	if !isDocument(p) {
		return nil, notOn("a document")
	}
	facts, err := describeGoogle(p)
	switch content := first(p.tree, surface.RoleTextbox, "Document content"); {
	case err != nil:
		return nil, err
	case content == nil:
		return nil, unexpected(`textbox "Document content"`)
	case strings.Trim(content.Value, " \n\u200b") == "":
		return nil, surface.Errorf(surface.ElementNotFound, "the editor gives no text: the document is empty, or only drawn as a picture").
			Suggest("In Tools > Accessibility, turn on screen reader and braille support.")
	default:
		return []surface.Item{{"title": facts["title"], "text": content.Value}}, nil
	}
}
