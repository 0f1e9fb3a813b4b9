package recipe

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

// Where says which surfaces a recipe is for. Every list that is given must have a pattern that fits.
type Where struct {
	Kind         surface.Kind `json:"kind" required:""`
	URLMatches   []string     `json:"urlMatches,omitempty"`
	AppMatches   []string     `json:"appMatches,omitempty"`
	TitleMatches []string     `json:"titleMatches,omitempty"`

	At *jsonc.Value `json:"-"`
}

// Matches reports whether the surface is one of them.
func (w Where) Matches(s surface.Surface) bool {
	anyFits := func(patterns []string, text string, fits func(pattern, text string) bool) bool {
		return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool { return fits(pattern, text) })
	}
	return strings.EqualFold(string(w.Kind), string(s.Kind)) &&
		anyFits(w.URLMatches, s.URL, urlFits) && anyFits(w.AppMatches, s.App, nameFits) && anyFits(w.TitleMatches, s.Title, nameFits)
}

// String words it for people.
func (w Where) String() string {
	text := string(w.Kind)
	for i, patterns := range [][]string{w.URLMatches, w.AppMatches, w.TitleMatches} {
		if len(patterns) > 0 {
			text += []string{" at ", " of ", " titled "}[i] + strings.Join(patterns, " or ")
		}
	}
	return text
}

// Check refuses what could match nothing, or everything by an oversight. It is for a Where that jsonc has decoded.
func (w *Where) Check() error {
	kind, err := oneOf(w.At.Get("kind"), "kind of surface", string(surface.KindPage), string(surface.KindWindow), string(surface.KindTerminal))
	if err != nil {
		return err
	}
	w.Kind = surface.Kind(kind)
	for _, list := range w.At.Items {
		if list.Kind == jsonc.List && (len(list.Items) == 0 || slices.ContainsFunc(list.Items, func(v *jsonc.Value) bool { return v.Text == "" })) {
			return list.Errorf("%s needs patterns that are not empty", list.Key.Text).Suggest(`A * stands for any run of characters.`)
		}
	}
	switch {
	case w.Kind == surface.KindPage && w.URLMatches == nil:
		return w.At.Errorf("a recipe for pages must say which").Suggest(`Add "urlMatches": ["https://example.com/*"].`)
	case w.Kind != surface.KindPage && w.URLMatches != nil:
		return w.At.Get("urlMatches").Key.Errorf("a %s has no URL", w.Kind).Suggest("Use appMatches or titleMatches.")
	case w.Kind != surface.KindPage && w.AppMatches == nil && w.TitleMatches == nil:
		return w.At.Errorf("a recipe for a %s must say which", w.Kind).Suggest(`Add "appMatches" or "titleMatches".`)
	}
	for i, pattern := range w.URLMatches {
		if scheme, _, whole := strings.Cut(pattern, "://"); !whole || scheme == "" {
			return w.At.Get("urlMatches").Items[i].Errorf("%.60q does not start with a scheme", pattern).Suggest(`Write it as in "https://example.com/*".`)
		}
	}
	return nil
}

func nameFits(pattern, name string) bool {
	return fits(surface.FoldText(pattern), surface.FoldText(name))
}

// urlFits compares scheme, host and path each on its own, so that no page passes for another by mentioning it.
func urlFits(pattern, address string) bool {
	scheme, host, _ := strings.Cut(strings.TrimSpace(pattern), "://")
	host, path, hasPath := strings.Cut(host, "/")
	if !hasPath {
		path = "*"
	}
	u, err := url.Parse(address)
	if err != nil || !fits(strings.ToLower(scheme), u.Scheme) || !fits(strings.ToLower(host), strings.ToLower(u.Host)) {
		return false
	}
	// A pattern need not mention the query or the fragment, nor escape what an address bar shows plain.
	escaped := cmp.Or(u.EscapedPath(), "/")
	query := ""
	if u.RawQuery != "" {
		query = "?" + u.RawQuery
	}
	forms := []string{escaped, u.Path, escaped + query, escaped + query + "#" + u.EscapedFragment()}
	return slices.ContainsFunc(forms, func(form string) bool { return fits("/"+path, form) })
}

// fits lets a * stand for any run of characters.
func fits(pattern, text string) bool {
	run, pattern, wild := strings.Cut(pattern, "*")
	if !wild {
		return run == text
	}
	text, found := strings.CutPrefix(text, run)
	for found {
		run, pattern, wild = strings.Cut(pattern, "*")
		if !wild {
			return strings.HasSuffix(text, run)
		}
		_, text, found = strings.Cut(text, run)
	}
	return false
}
