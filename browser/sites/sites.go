// Package sites reads the pages of well-known sites by role and name. It only reads: their actions are bundled recipes.
package sites

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/surface"
)

// page is one of a site's, or the part of it that a target names.
type page struct {
	url  *url.URL
	tree *surface.Node
}

// site is the page adapter, with more to say about the pages of some hosts. It overrides
// nothing that acts, so the engine asks the page adapter's own Forbid, Check and Act.
type site struct {
	browser.Adapter

	name  string
	hosts []string
	// describe returns the facts that it could read even when it fails.
	describe func(page) (surface.Item, error)
	kinds    map[string]func(page) ([]surface.Item, error)
}

// New returns an adapter for each site. They work beside the given one, which must be in the same engine.
func New(pages browser.Adapter) []surface.Adapter {
	return []surface.Adapter{newGitHub(pages), newGoogle(pages)}
}

// Info implements surface.Adapter.
func (s *site) Info() surface.AdapterInfo {
	info := s.Adapter.Info()
	info.Name = s.name
	info.Priority++
	return info
}

// Match implements surface.Matcher.
func (s *site) Match(on surface.Surface) bool {
	return surface.Scheme(on.ID) == s.Info().Scheme && s.address(on) != nil
}

// address is nil unless the page is the site's.
func (s *site) address(on surface.Surface) *url.URL {
	// A browser leaves a bare % in a fragment, which Go's parser does not take.
	text, _, _ := strings.Cut(on.URL, "#")
	if address, err := url.Parse(text); err == nil && address.Scheme == "https" && slices.Contains(s.hosts, address.Host) {
		return address
	}
	return nil
}

// Refine implements surface.Refiner.
func (s *site) Refine(observation *surface.Observation) {
	if !observation.Semantic.Available() {
		return
	}
	facts, err := s.describe(page{s.address(observation.Surface), observation.Tree})
	facts["name"] = s.name
	if err != nil {
		facts["problem"] = surface.AsError(err).Message
	}
	observation.Semantic.Fields["site"] = facts
}

// ExtractKinds implements surface.Extractor.
func (s *site) ExtractKinds(*surface.Observation) []string { return slices.Sorted(maps.Keys(s.kinds)) }

// Extract implements surface.Extractor.
func (s *site) Extract(_ context.Context, observation *surface.Observation, node *surface.Node, kind string) ([]surface.Item, error) {
	return s.kinds[kind](page{s.address(observation.Surface), node})
}

// unexpected reports a page that lacks what its address promises.
func unexpected(missing string) *surface.Error {
	return surface.Errorf(surface.ElementNotFound, "the page does not have the structure that Action knows: it shows no %s", missing).
		Suggest("It may be loading, signed out or not in English, or the site has changed. `action-tui snapshot` shows what is there.")
}

func notOn(what string) *surface.Error {
	return surface.Errorf(surface.ActionNotSupported, "this page is not %s", what).Suggest("Go to one with `action-tui browser goto URL`.")
}

// single returns a description as an extraction of one item.
func single(item surface.Item, err error) ([]surface.Item, error) {
	if err != nil {
		return nil, err
	}
	return []surface.Item{item}, nil
}
