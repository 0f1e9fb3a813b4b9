// Package loop runs a program on Bubble Tea: it feeds it input in order, carries out its actions, and draws it.
package loop

import (
	"context"
	"image"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"github.com/action-tui/action/internal/media/graphics"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/widget"
)

// Program is the cockpit or the picker. Its methods run on one goroutine, and do no I/O.
type Program interface {
	// Start is called first. The context ends with the program.
	Start(ctx context.Context) action.Action
	Key(in keys.Input) action.Action
	// TakesAlt reports whether a key with alt is to be taken as it is, and not as Escape and a key.
	TakesAlt(in keys.Input, focused *widget.Field) bool
	// Click is given what the last frame says that the click does, or nil.
	Click(hit action.Action) action.Action
	Wheel(at image.Point, by int) action.Action
	// Perform carries out an action that is not of package action, and returns what follows from it.
	Perform(a action.Action) action.Action
	// Refresh comes before each Draw.
	Refresh() action.Action
	// Draw may return work that depends on the layout.
	Draw(screen widget.Area) action.Action
}

// Model is the Bubble Tea model of a Program.
type Model struct {
	program Program
	ctx     context.Context
	send    func(tea.Msg)

	commands []tea.Cmd
	// queue is the input that the program has not taken yet.
	queue       []keys.Input
	queuedSince time.Time
	// held and skipsFrame are the program's answers to the current key.
	held, skipsFrame bool

	// frame is nil until the terminal's size is known.
	frame   *widget.Frame
	content string
	drawn   bool

	pictures pictures
}

// result is what background work posted.
type result struct {
	ctx  context.Context
	does action.Action
}

// New returns a model whose background work reports through send.
func New(ctx context.Context, program Program, send func(tea.Msg)) *Model {
	const mostReplies = 16
	terminal := screen{ended: ctx.Done(), send: send, replies: make(chan uv.Event, mostReplies)}
	return &Model{program: program, ctx: ctx, send: send, pictures: pictures{screen: terminal}}
}

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd {
	m.perform(m.program.Start(m.ctx))
	return m.takeCommands()
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case result:
		if msg.ctx.Err() == nil {
			m.perform(msg.does)
		}
		m.redraw()
		m.feed()
	case tea.WindowSizeMsg:
		m.frame = nil
		// A resize clears the screen, even if the picture keeps its cells.
		m.pictures.slide = graphics.Slide{}
		if msg.Width > 0 && msg.Height > 0 {
			m.frame = widget.NewFrame(msg.Width, msg.Height)
		}
		m.redraw()
		m.feed()
	case tea.KeyPressMsg:
		m.enqueue(keys.Pressed(msg))
	case tea.PasteMsg:
		m.enqueue(keys.Input{Text: msg.Content, Pasted: true})
	case tea.MouseClickMsg:
		m.mouse(msg.Mouse())
	case tea.MouseWheelMsg:
		m.mouse(msg.Mouse())
	default:
		m.pictures.screen.hear(msg)
	}
	return m, m.takeCommands()
}

// View implements tea.Model.
func (m *Model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if m.frame == nil {
		return view
	}
	if m.drawn {
		m.content = m.frame.Render()
		m.drawn = false
	}
	view.Content = m.content
	view.Cursor = m.frame.Cursor
	return view
}

// Queued counts the keys that wait for the program.
func (m *Model) Queued() int { return len(m.queue) }

func (m *Model) mouse(mouse tea.Mouse) {
	if m.frame == nil || len(m.queue) > 0 {
		return
	}
	switch at := image.Pt(mouse.X, mouse.Y); mouse.Button {
	case tea.MouseLeft:
		m.perform(m.program.Click(m.frame.Hit(at)))
	case tea.MouseWheelUp:
		m.perform(m.program.Wheel(at, -1))
	case tea.MouseWheelDown:
		m.perform(m.program.Wheel(at, 1))
	default:
		return
	}
	m.redraw()
}

func (m *Model) enqueue(in keys.Input) {
	// Escape ends a wait that the person can have noticed. Sooner, it is part of what they typed ahead.
	const noticeable = 500 * time.Millisecond
	if in.Cancels() && time.Since(m.queuedSince) > noticeable {
		m.queue = nil
	}
	m.queue = append(m.queue, in)
	if len(m.queue) == 1 {
		m.queuedSince = time.Now()
		m.feed()
	}
}

// feed gives the program the queued input, until it holds a key.
func (m *Model) feed() {
	for len(m.queue) > 0 && m.frame != nil {
		m.separateEscape()
		m.held = false
		m.skipsFrame = false
		m.perform(m.program.Key(m.queue[0]))
		if m.held {
			return
		}
		m.queue = m.queue[1:]
		if !m.skipsFrame {
			m.redraw()
		}
	}
}

// separateEscape undoes what tmux does to Escape and a key that follows within its escape-time, which is
// half a second before 3.5. Dropped as one unknown key, they would leave the next ones to run as commands.
func (m *Model) separateEscape() {
	if in := m.queue[0]; in.Key.Alt && !m.program.TakesAlt(in, m.frame.Field) {
		m.queue = slices.Replace(m.queue, 0, 1, keys.Pressed(tea.KeyPressMsg{Code: tea.KeyEscape}), in.WithoutAlt())
	}
}

func (m *Model) redraw() {
	m.perform(m.program.Refresh())
	if m.frame != nil {
		m.perform(m.program.Draw(m.frame.Reset()))
		m.drawn = true
	}
	m.showPicture()
}

func (m *Model) perform(a action.Action) {
	switch a := a.(type) {
	case nil:
	case action.Batch:
		for _, each := range a {
			m.perform(each)
		}
	case action.Do:
		m.perform(a())
	case action.Stream:
		m.commands = append(m.commands, func() tea.Msg {
			a.Work(func(does action.Action) { m.send(result{a.Ctx, does}) })
			return nil
		})
	case action.Terminal:
		m.commands = append(m.commands, a.Cmd)
	case action.Exec:
		m.commands = append(m.commands, tea.Exec(a.Command, func(err error) tea.Msg {
			return result{m.ctx, action.Do(func() action.Action { return a.Done(err) })}
		}))
	case action.Hold:
		m.held = true
	case action.SkipFrame:
		m.skipsFrame = true
	default:
		m.perform(m.program.Perform(a))
	}
}

func (m *Model) takeCommands() tea.Cmd {
	commands := m.commands
	m.commands = nil
	return tea.Batch(commands...)
}
