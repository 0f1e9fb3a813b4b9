package rules

import (
	"regexp"
	"slices"
	"testing"
)

func TestBundledRulesAreValid(t *testing.T) {
	all := slices.Concat(bundledForRunning(), bundledForEnded())
	for i, r := range all {
		if r.Name == "" || isNamed(all[:i], r.Name) || !slices.Contains(places, string(r.Where)) || !slices.Contains(statuses, string(r.Status)) {
			t.Errorf("%+v needs a name of its own, a place and a status", r)
		}
		if (r.Where == Output) != isNamed(bundledForEnded(), r.Name) {
			t.Errorf("%s: the rules for output, and no others, belong in %s", r.Name, endingsFile)
		}
		if len(r.Contains) == 0 && (len(r.Match) == 0 || len(r.Programs) == 0 && r.Where != Title) {
			t.Errorf("%s needs contains, or it slows down every listing", r.Name)
		}
		for _, pattern := range slices.Concat(r.Match, r.Also, r.Unless, r.Telling) {
			if _, err := regexp.Compile(pattern); err != nil {
				t.Errorf("%s: %v", r.Name, err)
			}
		}
	}
}
