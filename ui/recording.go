package ui

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const recordBinding = "record"

// recording is what the person has done on one surface since they pressed the key.
type recording struct {
	*recipe.Recording
	surface surface.Surface
}

func (c *cockpit) toggleRecording() {
	switch v := c.viewer; {
	case c.recording != nil:
		c.endRecording(func() {})
	case c.teacher.library == nil:
		c.inform("There is no folder to keep recipes in")
	case v.document == nil:
		c.inform("No surface is open")
	default:
		started, err := recipe.Record(v.view.Surface)
		if err != nil {
			c.complain(sentence(surface.AsError(err).Message))
			return
		}
		c.recording, c.active = &recording{started, v.view.Surface}, viewerPanel
		c.inform("Recording. Typed text is not kept")
	}
}

// record takes an action that was delivered.
func (c *cockpit) record(s subject, action surface.Action) {
	if c.recording == nil || action.Verb == surface.Focus {
		return
	}
	caveat := "not recorded: the recording is of " + surfaceName(c.recording.surface)
	if s.view == nil {
		caveat = "not recorded: a recipe cannot do that"
	} else if s.view.Surface.ID == c.recording.surface.ID {
		caveat = c.recording.Add(s.view, s.node, action)
	}
	if caveat != "" {
		c.notice = &notice{mark: text(caution, "!"), words: "Sent; " + caveat}
	}
}

func (r *recording) flag() line {
	if r == nil {
		return nil
	}
	return text(bad, "● REC "+strconv.Itoa(r.Len()))
}

// endRecording calls then once the recording has been saved or given up.
func (c *cockpit) endRecording(then func()) {
	taken := c.recording
	discard := func() {
		c.recording = nil
		c.inform("No recipe was saved")
		then()
	}
	if taken.Len() == 0 {
		discard()
		return
	}
	c.offer(&chooser{title: text(heading, "Recording"), note: text(faint, plain.Count(taken.Len(), "step")), choices: []choice{
		{label: "Save as a recipe…", run: func() {
			c.mode = &prompt{c: c, title: "Name the recipe", placeholder: surfaceName(taken.surface), submit: func(label string) {
				c.saveRecording(cmp.Or(strings.TrimSpace(label), surfaceName(taken.surface)), then)
			}}
		}},
		{label: "Go on recording", run: func() {}},
		{label: "Discard", run: discard},
	}})
}

func (c *cockpit) saveRecording(label string, then func()) {
	taken := c.recording
	c.recording = nil
	c.capturing++
	c.background(c.ctx, func(post func(reply)) {
		saved, err := c.teacher.library.Save(taken.Recording, label)
		post(func() {
			if c.capturing--; err != nil {
				c.recording, c.leaving = taken, false
				c.complain(sentence(surface.AsError(err).Message) + " The recording goes on.")
				return
			}
			c.notice = &notice{mark: text(good, "✓"), words: "Saved " + c.shortPath(saved.File) + ". " + c.keys.label("recipes") + " replays it."}
			c.relearn(func(*document) {})
			then()
			c.leaveIfDone()
		})
	})
}
