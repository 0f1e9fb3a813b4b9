package loop

import (
	"context"
	"image"
	"os"
	"sync"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"github.com/action-tui/action/internal/media/graphics"
	"github.com/action-tui/action/ui/internal/action"
)

// pictures keeps the terminal showing the picture of the last frame.
type pictures struct {
	screen screen
	// slide is the last that was put in slides. stop is nil while there is no picture.
	slide  graphics.Slide
	slides chan graphics.Slide
	stop   func()
	// turn is held from a picture's first question until it has been removed.
	turn sync.Mutex
}

// showPicture comes after each drawing.
func (m *Model) showPicture() {
	p := &m.pictures
	if m.frame == nil || m.frame.Slide == nil {
		if p.stop != nil {
			p.stop()
			p.stop = nil
		}
		p.slide = graphics.Slide{}
		return
	}
	if p.stop == nil {
		m.startPictures()
	}
	if *m.frame.Slide == p.slide {
		return
	}
	p.slide = *m.frame.Slide
	// Only the newest is worth drawing.
	select {
	case <-p.slides:
	default:
	}
	p.slides <- p.slide
}

func (m *Model) startPictures() {
	p := &m.pictures
	ctx, stop := context.WithCancel(m.ctx)
	slides := make(chan graphics.Slide, 1)
	p.slides = slides
	p.stop = stop
	m.perform(action.Stream{Ctx: ctx, Work: func(post func(action.Action)) {
		p.turn.Lock()
		defer p.turn.Unlock()
		graphics.Show(ctx, p.screen, slides, func(t graphics.Terminal) {
			post(action.Change(func() {
				if m.frame != nil && m.frame.OnSlide != nil {
					m.frame.OnSlide(t)
				}
			}))
		})
	}})
}

// screen is a graphics.Screen by way of Bubble Tea, which alone reads and writes the terminal.
type screen struct {
	// ended is closed when the program has, and nothing more can be written.
	ended   <-chan struct{}
	send    func(tea.Msg)
	replies chan uv.Event
}

// hear keeps a message that may answer a question about pictures.
func (s screen) hear(msg tea.Msg) {
	var reply uv.Event
	switch msg := msg.(type) {
	case tea.TerminalVersionMsg:
		reply = uv.TerminalVersionEvent(msg)
	case uv.PrimaryDeviceAttributesEvent, uv.CellSizeEvent, uv.KittyGraphicsEvent, uv.UnknownCsiEvent:
		reply = msg
	default:
		return
	}
	select {
	case s.replies <- reply:
	default:
	}
}

func (s screen) Exchange(ctx context.Context, text string) []uv.Event {
	for len(s.replies) > 0 {
		<-s.replies
	}
	s.send(tea.RawMsg{Msg: text})
	var replies []uv.Event
	for {
		select {
		case reply := <-s.replies:
			replies = append(replies, reply)
			if _, isLast := reply.(uv.PrimaryDeviceAttributesEvent); isLast {
				return replies
			}
		case <-ctx.Done():
			return replies
		case <-s.ended:
			return replies
		}
	}
}

func (screen) Cell() image.Point { return graphics.CellOf(os.Stdout) }

func (s screen) Repaint() { s.send(tea.ClearScreen()) }
