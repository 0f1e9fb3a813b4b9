package console

import (
	"fmt"
	"strings"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// Explain returns the status with all that it rests on.
func (f *Frame) Explain() surface.Explanation {
	v := f.judge()
	s := f.Describe()
	f = f.innermost()
	e := surface.Explanation{Status: v.status, Because: v.because, Screen: f.save(v)}
	e.Add("failure", s.Failure)
	e.Add("program", f.program())
	if f.program() != f.Surface.App {
		e.Add("process", f.Surface.App)
	}
	e.Add("title", s.Title)
	e.Add("modes", f.modesInWords())
	e.Add("cursor", f.cursorInWords())
	e.Add("activity", f.activityInWords())
	if asked := f.prompt(); asked != nil {
		e.Add("prompt", string(asked.Kind))
		e.Add("question", s.Question)
		for i, choice := range asked.Choices {
			e.Add("choice", plain.Quote(choice.Name)+when(choice.Key != "", ", key "+keyName(choice.Key))+when(choice.Disabled, ", disabled")+when(choice.Checked, ", checked")+when(i == asked.Marked, ", marked"))
		}
	}
	if f.ended != nil {
		e.Add("last command", f.ended.command)
	}
	if s.ExitCode != nil {
		e.Add("exit code", fmt.Sprint(*s.ExitCode))
		e.Add("duration", when(s.DurationMS > 0, fmt.Sprint(s.DurationMS, " ms")))
	}
	if match, found := f.matchRunning(); found && f.ended == nil && match.Because() != v.because {
		e.Add("overruled", fmt.Sprintf("%s, because %s", match.Status, match.Because()))
	}
	return e
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func (f *Frame) modesInWords() string {
	var words []string
	switch {
	case f.Line == nil:
		words = append(words, "the device cannot be read")
	case f.Line.Canonical:
		words = append(words, "reads whole lines")
	default:
		words = append(words, "reads single keys")
	}
	if f.Line != nil && f.Line.Echo {
		words = append(words, "echo on")
	} else if f.Line != nil {
		words = append(words, "echo off")
	}
	return strings.Join(words, ", ") + when(f.FullScreen, ", full screen")
}

func (f *Frame) cursorInWords() string {
	capture := f.Page.Capture()
	place := fmt.Sprintf("row %d, column %d, after %s", capture.Cursor.Row, capture.Cursor.Col, plain.Quote(f.Page.Cursor().Before))
	return place + when(f.CursorGuessed, ", guessed") + when(capture.CursorHidden && !f.CursorGuessed, ", hidden")
}

func (f *Frame) activityInWords() string {
	words := "the system does not say what it waits for"
	switch activity := f.activity(); {
	case f.Dead:
		return "it has exited"
	case activity == process.ReadingTerminal:
		words = "reading the terminal"
	case activity == process.Busy:
		words = "running, sleeping or waiting for a child"
	}
	return words + when(f.Active, "; it has just printed")
}

func keyName(key string) string {
	return strings.NewReplacer("\r", "Enter", "\x1b", "Escape").Replace(key)
}
