package ui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// reply carries the result of background work, and runs inside Update.
type reply func()

// app is what the loop runs: the cockpit or the picker. Its methods do no I/O.
type app interface {
	begin()
	// input takes a key or a paste. It returns false to be given it again, and all
	// that follows it, after the next reply: typing ahead must not outrun a read.
	input(in input) bool
	// wants reports whether a key with alt is to be taken as it is, and not as Escape and a key.
	wants(in input) bool
	wheel(x, y, by int)
	// clickedAway is a click on nothing that can be clicked.
	clickedAway()
	draw(f *frame)
}

// loop is the Bubble Tea model. Only the goroutine that calls Update touches it.
type loop struct {
	app  app
	ctx  context.Context
	send func(tea.Msg)

	commands  []tea.Cmd
	held      []input
	heldSince time.Time
	// usedAt is when the person last pressed a key or used the mouse.
	usedAt time.Time
	frame  frame
	// unchanged spares a redraw after input that shows nothing by itself.
	unchanged bool
	content   string
}

func (l *loop) Init() tea.Cmd {
	l.app.begin()
	return l.takeCommands()
}

func (l *loop) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.MouseClickMsg, tea.MouseWheelMsg:
		l.usedAt = time.Now()
	}
	switch msg := msg.(type) {
	case reply:
		msg()
		l.redraw()
		l.release()
	case tea.WindowSizeMsg:
		l.frame.screen = canvas.New(msg.Width, msg.Height)
		l.redraw()
		l.release()
	case tea.KeyPressMsg:
		l.take(keyInput(msg))
	case tea.PasteMsg:
		l.take(input{text: msg.Content, pasted: true})
	case tea.MouseClickMsg:
		if msg.Button == tea.MouseLeft && len(l.held) == 0 {
			if !l.frame.click(msg.X, msg.Y) {
				l.app.clickedAway()
			}
			l.redraw()
		}
	case tea.MouseWheelMsg:
		if by := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[msg.Button]; by != 0 && len(l.held) == 0 {
			l.app.wheel(msg.X, msg.Y, by)
			l.redraw()
		}
	}
	return l, l.takeCommands()
}

func (l *loop) View() tea.View {
	return tea.View{Content: l.content, AltScreen: true, MouseMode: tea.MouseModeCellMotion, Cursor: l.frame.cursor}
}

func (l *loop) take(in input) {
	// Escape ends a wait that the person can have noticed. Sooner, it is part of what they typed ahead.
	const noticeable = 500 * time.Millisecond
	if len(l.held) > 0 && in.cancels() && time.Since(l.heldSince) > noticeable {
		l.held = nil
	}
	if l.held = append(l.held, in); len(l.held) == 1 {
		l.heldSince = time.Now()
		l.release()
	}
}

func (l *loop) release() {
	for len(l.held) > 0 && l.frame.screen.W > 0 {
		l.unchanged = false
		l.separateEscape()
		if !l.app.input(l.held[0]) {
			return
		}
		if l.held = l.held[1:]; !l.unchanged {
			l.redraw()
		}
	}
}

// separateEscape undoes what tmux does to Escape and a key that follows within its escape-time, which is
// half a second before 3.5. Dropped as one unknown key, they would leave the next ones to run as commands.
func (l *loop) separateEscape() {
	if in := l.held[0]; in.key.Alt && !l.app.wants(in) {
		l.held = slices.Replace(l.held, 0, 1, input{key: surface.Key{Name: "escape"}}, in.withoutAlt())
	}
}

func (l *loop) redraw() {
	l.frame.reset()
	l.app.draw(&l.frame)
	l.content = l.frame.screen.String()
}

func (l *loop) takeCommands() tea.Cmd {
	commands := l.commands
	l.commands = nil
	return tea.Batch(commands...)
}

// background runs work off the loop. What it posts is dropped once ctx has ended.
func (l *loop) background(ctx context.Context, work func(post func(reply))) {
	l.commands = append(l.commands, func() tea.Msg {
		work(func(r reply) {
			l.send(reply(func() {
				if ctx.Err() == nil {
					r()
				}
			}))
		})
		return nil
	})
}

func (l *loop) after(ctx context.Context, delay time.Duration, r reply) {
	l.background(ctx, func(post func(reply)) {
		if wait.Sleep(ctx, delay) {
			post(r)
		}
	})
}

func (l *loop) quit() { l.commands = append(l.commands, tea.Quit) }
