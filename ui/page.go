package ui

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// openPatience allows for a browser's first start.
const openPatience = 45 * time.Second

// urlOf returns the web address that a node is, or leads to.
func urlOf(s subject) string {
	url := s.node.URL
	if s.node.Role == surface.RoleURL {
		url = s.node.Name
	}
	if scheme, _, _ := strings.Cut(strings.ToLower(url), "://"); scheme != "http" && scheme != "https" && scheme != "file" {
		return ""
	}
	return url
}

func (c *cockpit) openSelection() {
	v := c.viewer
	selected := v.document != nil && v.selected != nil && c.active != surfacesPanel
	switch s := (subject{v.view, v.selected}); {
	case selected && s.node.Role == surface.RolePath:
		c.openFile(s)
	case c.openURL == nil:
		c.inform("There is no browser to open it in")
	case selected && urlOf(s) != "":
		c.openPage(urlOf(s))
	default:
		p := &prompt{c: c, title: "Open in the browser", placeholder: "an address", submit: c.openPage}
		// An IP address may be any kind of server, so it is only proposed.
		if c.mode = p; selected && s.node.Role == "ip" {
			p.field.set(s.node.Name)
		}
	}
}

// openPage shows the new page, unless the person has gone on to something else meanwhile.
func (c *cockpit) openPage(url string) {
	shown := plain.WithoutPassword(url)
	e := c.activity.add(&event{summary: "open " + plain.Cut(shown, 80), command: "action-tui browser open " + plain.ShellWord(shown)})
	c.say(text(faint, "…"), e.summary)
	from := c.viewer
	c.background(c.ctx, func(post func(reply)) {
		ctx, cancel := context.WithTimeout(c.ctx, openPatience)
		defer cancel()
		page, err := c.openURL(ctx, url)
		post(func() {
			if e.settle(&engine.Result{Channel: surface.ChannelDOM, Risk: surface.RiskBackground, Delivery: surface.Verified}, err); err == nil {
				e.word = "done"
				if c.viewer == from && c.mode == nil {
					c.enter(page)
				}
			}
			c.report(e)
		})
	})
}

func dialogWords(dialog *surface.Dialog) string { return cmp.Or(dialog.Text, "Leave this page?") }

// answerDialog offers the two answers as Yes and No are, with the cursor on the harmless one.
func (c *cockpit) answerDialog(page surface.Surface) {
	answer := func(verb surface.Verb, reply string) {
		if v := c.viewer; v.latest != nil && (v.latest.err == nil || !asks(v.latest.err, page.Question)) {
			c.complain("The dialog has changed, so it was not answered.")
			return
		}
		action := surface.Action{Verb: verb, Text: reply}
		e := c.activity.add(&event{summary: string(verb) + " " + plain.Cut(page.Question, 80), command: c.commandLine(ops.Equivalent{Surface: page.ID, Action: action})})
		c.enqueue(&job{request: engine.Request{Scope: c.scope(page.ID), Action: action}, event: e, done: func(*engine.Result, error) { c.report(e) }})
	}
	accept := func() {
		if dialog := c.viewer.dialog(); dialog != nil && dialog.Type == "prompt" {
			c.mode = &prompt{c: c, title: page.Question, placeholder: "the answer", submit: func(reply string) { answer(surface.Accept, reply) }}
		} else {
			answer(surface.Accept, "")
		}
	}
	menu := &chooser{title: text(heading, plain.Line(page.Question)), scroller: scroller{at: 1}, choices: []choice{
		{label: "Accept", run: accept}, {label: "Dismiss", run: func() { answer(surface.Dismiss, "") }},
	}}
	c.offer(menu)
	menu.unread = true
	menu.rows[0].answers, menu.rows[1].answers = []string{"1", "y"}, []string{"2", "n"}
	c.after(c.ctx, readingTime, func() { menu.unread = false })
}

func asks(err error, question string) bool {
	dialog := surface.AsError(err).Dialog()
	return dialog != nil && dialogWords(dialog) == question
}

// fullPath reads a path as a shell would.
func (c *cockpit) fullPath(typed string) string {
	if rest, ok := strings.CutPrefix(typed, "~/"); ok {
		typed = filepath.Join(c.home, rest)
	}
	path, _ := filepath.Abs(typed)
	return path
}
