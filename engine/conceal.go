package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// A site may repeat a password anywhere, so what an error or a result quotes of a page goes through its Conceal.

// quotes collects the texts that come from a surface, so that one call conceals them all.
type quotes struct {
	texts []*string
	// then runs once they are concealed.
	then []func()
}

// addSentence takes only the part that is in quotes. A password may be one of Action's own words.
func (q *quotes) addSentence(sentence *string) {
	start := strings.IndexByte(*sentence, '"') + 1
	end := strings.LastIndexByte(*sentence, '"')
	if end < start {
		return
	}
	quoted := (*sentence)[start:end]
	q.texts = append(q.texts, &quoted)
	q.then = append(q.then, func() { *sentence = (*sentence)[:start] + quoted + (*sentence)[end:] })
}

// addCandidate replaces a selector that would no longer match, with the ref or else with the target that the caller gave.
func (q *quotes) addCandidate(c *surface.Candidate, given string) {
	whole := c.Selector
	q.texts = append(q.texts, &c.Label, &c.Within, &c.Selector, &given)
	q.then = append(q.then, func() {
		if c.Selector != whole {
			c.Selector = cmp.Or(c.Ref, given, c.Selector)
		}
	})
}

func (q *quotes) addObserved(seen *Observed, given string) {
	q.addSentence(&seen.Detail)
	q.texts = append(q.texts, &seen.Text)
	if seen.Value != nil {
		q.texts = append(q.texts, seen.Value)
	}
	if seen.Target != nil {
		q.addCandidate(seen.Target, given)
	}
}

func (q *quotes) addError(failure *surface.Error) {
	details := failure.Details
	q.addSentence(&failure.Message)
	if candidates, ok := details["candidates"].([]surface.Candidate); ok {
		for i := range candidates {
			q.addCandidate(&candidates[i], "")
		}
	}
	if now, ok := details["now"].(string); ok {
		q.texts = append(q.texts, &now)
		q.then = append(q.then, func() { details["now"] = now })
	}
	options, listsOptions := details["options"].([]string)
	for i := range options {
		q.texts = append(q.texts, &options[i])
	}
	if listsOptions {
		q.texts = append(q.texts, &failure.Suggestion)
	} else {
		q.addSentence(&failure.Suggestion)
	}
}

func (q *quotes) conceal(ctx context.Context, view *View) {
	if view.Conceal == nil || !slices.ContainsFunc(q.texts, func(text *string) bool { return *text != "" }) {
		return
	}
	view.Conceal(ctx, q.texts)
	for _, step := range q.then {
		step()
	}
}

// WithoutPasswords returns an error that quotes the view without the passwords that its surface repeats. The view may be nil.
func (v *View) WithoutPasswords(ctx context.Context, err error) error {
	if err == nil || v == nil || v.Conceal == nil {
		return err
	}
	failure := *surface.AsError(err)
	failure.Details = maps.Clone(failure.Details)
	var q quotes
	q.addError(&failure)
	q.conceal(ctx, v)
	return &failure
}

// hidesFrom reports whether a result could tell its caller a password. One that the caller has named, as with a link
// "admin users" after the password "admin", is left in.
func (v *View) hidesFrom(ctx context.Context, named string) bool {
	if !v.HasSecrets {
		return false
	}
	concealed := named
	v.Conceal(ctx, []*string{&concealed})
	return concealed == named
}

func (a *action) concealResult(ctx context.Context) {
	if a.plan.at == 0 || !a.plan.view.hidesFrom(ctx, a.request.Target) {
		return
	}
	var q quotes
	q.addCandidate(&a.result.Target, a.request.Target)
	if seen := a.result.Verification; seen != nil {
		q.addSentence(&seen.Detail)
	}
	for i := range a.result.Warnings {
		q.addSentence(&a.result.Warnings[i])
	}
	q.conceal(ctx, a.plan.view)
}
