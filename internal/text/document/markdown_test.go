package document

import (
	"testing"

	"github.com/action-tui/action/surface"
)

func TestTextNeverBecomesMarkup(t *testing.T) {
	type runs = []surface.Inline
	link := &surface.Node{Role: surface.RoleLink, URL: "https://example.com/a b(c)"}
	script := &surface.Node{Role: surface.RoleLink, URL: "javascript:go()"}
	secret := &surface.Node{Role: surface.RoleTextbox, Value: "hunter2", States: []surface.State{surface.StateSecure}}
	for want, given := range map[string]runs{
		"1\\. one\\\n\\- two\\\n\\===":                   {{Text: "1. one\n- two\n==="}},
		`snake_case \_word\_ \&amp; R & D \<b>`:          {{Text: "snake_case _word_ &amp; R & D <b>"}},
		`Look\![here\]](https://example.com/a%20b\(c\))`: {{Text: "Look!"}, {Text: "here]", Target: link}},
		"run":           {{Text: "run", Target: script}},
		"`` `a` ``":     {{Text: "`a`", Style: surface.StyleCode}},
		"**bold** then": {{Text: "bold ", Style: surface.StyleStrong}, {Text: "then"}},
		"Note:then":     {{Text: "Note:", Style: surface.StyleStrong}, {Text: "then"}},
		`\[\]`:          {{Kind: surface.InlineField, Target: secret}},
	} {
		if got := Markdown([]*surface.TextBlock{{Runs: given}}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	code := &surface.TextBlock{Kind: surface.BlockCode, Runs: runs{{Text: "```\n# x"}}}
	if got := Markdown([]*surface.TextBlock{code}); got != "````\n```\n# x\n````" {
		t.Errorf("code is %q", got)
	}
}
