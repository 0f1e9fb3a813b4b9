package browser_test

import (
	"strings"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// articleMarkdown has ' for each backtick, and SITE for the server's address.
const articleMarkdown = `- [Alpha](SITE/a)
- [Beta](SITE/b)
- [Gamma](SITE/c)

# Guide

Press 'Enter', then read [the **long** notes](SITE/notes\(1\)). *Stars* \* and \[brackets\] \<stay>.\
\# No heading

3. Three
   - Inner
4. Four

> Said once.

'''go
if ok {
	go()

}
'''

| Name | Size | Note |
| --- | --- | --- |
| a\|b | 1 | first |
|  | 2 | second |

Laid out

Side by side

![A chart](SITE/chart.png)

Shadow and **slotted**

In a frame

\[ ▸ More \]

Email \[mira@example.com\]

Password \[••••••\]

\[x\] Remember \[large ▾\] \[ Send \]`

func readsMarkdown(r *rig) {
	read := func(target ...string) string {
		var result struct{ Text string }
		r.OK(&result, append([]string{"read", "--markdown", longTimeout}, target...)...)
		return result.Text
	}
	want := strings.NewReplacer("'", "`", "SITE", r.URL).Replace(articleMarkdown)
	if got := read(); got != want {
		r.T.Errorf("it read:\n%s\n\nwant:\n%s", got, want)
	}
	if got := read("css=blockquote"); got != "> Said once." {
		r.T.Errorf("the quote is %q", got)
	}
	r.refused(surface.ActionNotSupported, "read", "--markdown", "textbox:Password")
	testrig.Example(r.T, "docs/reading.md", "--markdown").Run(r.Env, r.dir)
}

func usesDropDownsThatHoldTheirLists(r *rig) {
	shows := func(want string) {
		r.T.Helper()
		var result struct{ Text string }
		r.OK(&result, "read", "--markdown", longTimeout)
		if !strings.Contains(result.Text, want) {
			r.T.Errorf("it read:\n%s\n\nwithout:\n%s", result.Text, want)
		}
	}
	shows(`\[ ▸ Sort \]`)
	shows(`[\[mira\]](`)
	r.do("select", "combobox:Labels", "bug")
	r.heard("bug")
	r.do("click", "combobox:Labels")
	if got := r.named(surface.RoleCombobox, "Labels")[0].Value; got != "None" {
		r.T.Errorf("the open box has the value %q", got)
	}
	shows("None\n\n[bug It is broken](")
}
