package graphics

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"

	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/action-tui/action/surface"
)

// Diagnose says how the terminal on standard input and output draws pictures.
func Diagnose(ctx context.Context) surface.Finding {
	finding := surface.Finding{Name: "pictures", Health: surface.Absent}
	input := int(os.Stdin.Fd())
	// A job in the background would be stopped if it read.
	front, err := unix.IoctlGetInt(input, unix.TIOCGPGRP)
	var before *term.State
	if err == nil && front == unix.Getpgrp() && term.IsTerminal(int(os.Stdout.Fd())) {
		before, _ = term.MakeRaw(input)
	}
	if before == nil {
		finding.Detail = "there is no terminal to ask"
		finding.Fix = "Run `action-tui doctor` in a terminal, with no pipe."
		return finding
	}
	defer func() { _ = term.Restore(input, before) }()
	f := finder{link: standardLink{}}
	defer f.pane.close()
	t := f.find(ctx)
	if t.Protocol == "" {
		finding.Detail = t.Why + ", so the cockpit shows coloured blocks"
		finding.Fix = t.Fix
		return finding
	}
	finding.Health = surface.Healthy
	finding.Detail = fmt.Sprintf("%s draws them by %s", cmp.Or(t.Name, "this terminal"), t.Protocol)
	if t.Protocol == Sixel && t.colours < usualColours {
		finding.Detail += fmt.Sprintf(", in %d colours", t.colours)
	}
	if t.underTmux {
		finding.Detail += ", through tmux"
	}
	return finding
}

// CellOf returns the size of a terminal's cells in pixels, or zero if the kernel has not been told.
func CellOf(terminal *os.File) image.Point {
	size, err := unix.IoctlGetWinsize(int(terminal.Fd()), unix.TIOCGWINSZ)
	if err != nil || size.Col == 0 || size.Row == 0 {
		return image.Point{}
	}
	return image.Pt(int(size.Xpixel/size.Col), int(size.Ypixel/size.Row))
}

// standardLink is standard input and output, while nothing else reads them.
type standardLink struct{}

func (standardLink) Cell() image.Point { return CellOf(os.Stdout) }

func (standardLink) Exchange(ctx context.Context, text string) []uv.Event {
	input, err := uv.NewCancelReader(os.Stdin)
	if err != nil {
		return nil
	}
	defer input.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { input.Cancel() })
	events := make(chan uv.Event)
	go func() {
		defer close(events)
		_ = uv.NewTerminalReader(input, os.Getenv("TERM")).StreamEvents(ctx, events)
	}()
	_, _ = os.Stdout.WriteString(text)
	var replies []uv.Event
	for event := range events {
		replies = append(replies, event)
		if _, isLast := event.(uv.PrimaryDeviceAttributesEvent); isLast {
			cancel()
		}
	}
	return replies
}
