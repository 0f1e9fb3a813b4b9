package task

import (
	"net/url"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// Validate refuses, without I/O, a URL or an origin that is not one, and a URL outside the origins.
func (p Page) Validate() error {
	// No message repeats an address, which may hold a password.
	if originOf(p.URL) == "" {
		return surface.Errorf(surface.InvalidArgs, "the page's URL is not a whole address").Suggest("Start it with https://, http:// or file:///.")
	}
	for i, text := range p.Origins {
		parsed, err := url.Parse(text)
		if err != nil || originOf(text) == "" || strings.Contains(parsed.Host, "*") || parsed.Scheme != "file" && strings.Trim(parsed.Path, "/")+parsed.RawQuery != "" {
			return surface.Errorf(surface.InvalidArgs, "origin %d is not an origin", i+1).
				Suggest("Write a scheme and a host with no path and no *, such as https://example.com or http://localhost:3000.")
		}
	}
	if !p.allows(p.URL) {
		return surface.Errorf(surface.InvalidArgs, "the origins leave out the page's own").Suggest("Add %s.", originOf(p.URL))
	}
	return nil
}

func (p Page) allows(address string) bool {
	origin := originOf(address)
	if len(p.Origins) == 0 {
		return origin != "" && origin == originOf(p.URL)
	}
	return origin != "" && slices.ContainsFunc(p.Origins, func(allowed string) bool { return originOf(allowed) == origin })
}

// admits reports whether a frame may be read, or a link followed. A frame that was not read has no URL.
func (p Page) admits(node *surface.Node) bool {
	switch node.Role {
	case "iframe":
		// The page itself writes a srcdoc. Anyone may have written into an about:blank.
		return node.URL == "about:srcdoc" || p.allows(node.URL)
	case surface.RoleLink:
		return node.URL == "" || strings.HasPrefix(node.URL, "javascript:") || p.allows(node.URL)
	default:
		return true
	}
}

// originOf returns "" for an address that has none. As in a browser, each file is an origin of its own.
func originOf(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	parsed, err := url.Parse(address)
	if err != nil {
		// A browser takes a bare % in a path, which Go's parser does not.
		parsed, err = url.Parse(strings.ReplaceAll(address, "%", "%25"))
		if err != nil {
			return ""
		}
	}
	host := strings.ToLower(parsed.Host)
	switch usual := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]; {
	case parsed.Scheme == "file" && parsed.Path != "":
		return "file://" + host + parsed.Path
	case usual == "" || parsed.Hostname() == "":
		return ""
	default:
		return parsed.Scheme + "://" + strings.TrimSuffix(host, usual)
	}
}
