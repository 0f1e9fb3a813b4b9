package apps

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sys/unix"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/console"
	"github.com/action-tui/action/terminals/internal/screen"
	"github.com/action-tui/action/terminals/internal/tty"
)

// assumedRows is how much of a text counts as the screen when no size is known.
const assumedRows = 100

const (
	showsTmux   surface.Condition = "shows tmux"
	showsAction surface.Condition = "shows Action"
)

// Terminal is what an app says of one terminal. What it does not say stays zero.
type Terminal struct {
	// ID has no scheme.
	ID, Title, Cwd string
	// App replaces the host's Name.
	App    string
	Device string
	// Instance changes when something else takes the id. The device's first process is added to it.
	Instance string
	// Text ends with the screen, and may begin with scrollback.
	Text       string
	Cols, Rows int
	// EndsAtFoot says that Text has the screen's blank rows too, which tells the screen from the scrollback.
	EndsAtFoot bool
	// Unread says why there is no text.
	Unread *surface.Error
	// InTmux marks a tmux pane that the app draws itself.
	InTmux bool
	// Keyboard is the terminal's window. It is nil unless keys sent to that window would go to this terminal.
	Keyboard *surface.Observation
	// View is set when the text came through accessibility.
	View *View
	// Private is for the host.
	Private any
}

// reading is a terminal at one moment: what the app says, and what the kernel knows of its device.
type reading struct {
	terminal *Terminal
	frame    *console.Frame
	at       time.Time
	leader   int
	// foreground is the device's process group, and written is when it last had output.
	foreground int
	written    time.Time
	// shows is set if the terminal only displays another surface, which then reports the status and takes the answers.
	shows surface.Condition
}

func (a *adapter) newReading(t *Terminal) *reading {
	r := &reading{terminal: t, at: time.Now(), leader: leaderOf(t.Device)}
	name := cmp.Or(t.App, a.host.Name)
	f := &console.Frame{Source: a.host.Source, CursorGuessed: true, Patterns: a.patterns, Rules: a.host.Rules, Surface: surface.Surface{
		ID: a.host.Scheme + ":" + t.ID, Kind: surface.KindTerminal, Adapter: a.host.Scheme, App: name, Title: t.Title, Place: name,
		Host: name, Cwd: t.Cwd, PID: r.leader, Instance: t.Instance + "." + strconv.Itoa(r.leader),
	}}
	cols := t.Cols
	rows := t.Rows
	if r.leader != 0 {
		r.addDevice(f)
		if cols == 0 {
			cols, rows = tty.Size(t.Device)
		}
	}
	r.frame = f
	history, shown := t.split(rows)
	f.Page = pageOf(shown, cols, rows)
	f.Scrollback = func() (string, error) {
		if t.EndsAtFoot {
			return strings.Join(pageOf(history, cols, console.ScrollbackRows).Lines(), "\n"), nil
		}
		all := pageOf(t.Text, cols, console.ScrollbackRows).Lines()
		return strings.Join(all[:max(0, len(all)-len(f.Page.Lines()))], "\n"), nil
	}
	f.Onsets = &a.onsets
	f.LookInside(nil)
	switch program := f.Surface.App; {
	case t.InTmux, program == "tmux", program == "tmux: client", r.leader == 0 && looksLikeTmux(f):
		r.shows = showsTmux
	case program == "action-tui", f.Surface.Self:
		r.shows = showsAction
	}
	return r
}

func (r *reading) addDevice(f *console.Frame) {
	device := r.terminal.Device
	if state, err := tty.Read(device); err == nil {
		f.Line = &state
		f.Device = device
	}
	if info, err := os.Stat(device); err == nil {
		r.written = info.ModTime()
		f.Active = time.Since(info.ModTime()) < activePeriod
	}
	first, _ := process.Find(r.leader)
	r.foreground = first.Foreground
	if foreground, err := process.Find(first.Foreground); err == nil && first.Foreground > 0 {
		f.Foreground = foreground.PID
		f.Surface.App = foreground.Name
	}
	own, _ := unix.Getsid(0)
	f.Surface.Self = own == r.leader
}

// looksLikeTmux goes by the title or tmux's default status line, where there is no device to ask.
func looksLikeTmux(f *console.Frame) bool {
	text := f.Page.Screen.Text
	session, windows, _ := strings.Cut(text[strings.LastIndexByte(text, '\n')+1:], "] ")
	index, _, hasIndex := strings.Cut(windows, ":")
	_, err := strconv.Atoi(index)
	return strings.HasPrefix(f.Surface.Title+" ", "tmux ") || strings.HasPrefix(session, "[") && hasIndex && err == nil && strings.Contains(windows, "*")
}

// pageOf lays out the end of a text. No app says where its cursor is, so that is taken to follow the last word.
func pageOf(text string, cols, rows int) *screen.Page {
	// Some apps pad lines and some trim them, so trailing blanks mean nothing.
	text = strings.TrimRight(text, " \r\n\x00")
	var lines []string
	used := 0
	widest := 1
	for more := true; more && used < cmp.Or(rows, assumedRows); {
		start := strings.LastIndexByte(text, '\n')
		line := strings.TrimRight(text[start+1:], " \r")
		text = text[:max(start, 0)]
		more = start >= 0
		width := ansi.StringWidth(line) + 7*strings.Count(line, "\t")
		lines = append(lines, line)
		widest = max(widest, width+1)
		used++
		if cols > 0 {
			used += max(width-1, 0) / cols
		}
	}
	slices.Reverse(lines)
	capture := screen.Capture{Text: strings.Join(lines, "\n") + "\n", Cols: cmp.Or(cols, widest), Rows: max(rows, used), CursorHidden: true}
	laidOut := screen.Parse(capture, false).Screen.Lines
	last := laidOut[len(laidOut)-1]
	capture.Cursor = surface.Span{Row: len(laidOut) - 1, Col: ansi.StringWidth(last)}
	if strings.TrimRight(last, "$#%>❯›»λ") != last {
		// The space after a prompt.
		capture.Cursor.Col++
	}
	return screen.Parse(capture, false)
}

func (r *reading) describe() surface.Surface {
	s := r.frame.Surface
	switch {
	case r.shows != "":
		s.Conditions = []surface.Condition{r.shows}
	case r.terminal.Unread != nil:
		s.Conditions = []surface.Condition{"text not readable"}
		// The device can tell of a password prompt without the text.
		if described := r.frame.Describe(); described.Status == surface.StatusWaiting {
			s.Status = described.Status
			s.Question = described.Question
		}
	default:
		s = r.frame.Describe()
	}
	return s
}

func (a *adapter) observationOf(r *reading) *surface.Observation {
	o := r.frame.Observation()
	t := r.terminal
	o.Surface = r.describe()
	o.Private = r
	if r.shows != "" || t.Unread != nil {
		o.Intake = nil
	}
	if r.shows != "" {
		// An answer would go to whichever pane is active, which need not be the one that asks.
		o.Tree.Children = slices.DeleteFunc(o.Tree.Children, func(n *surface.Node) bool { return n.Role == surface.RoleOption })
	}
	if a.host.Writer == nil || a.host.Writer.WholeLines() {
		o.Tree.Actions = slices.DeleteFunc(o.Tree.Actions, func(verb surface.Verb) bool { return verb == surface.Run })
	}
	o.Native = surface.Missing("its place on the screen was not asked for")
	o.AX = surface.Missing("the app's scripting gives the text")
	if t.Unread != nil {
		o.AX = surface.Missing(t.Unread.Message)
		o.Partial = t.Unread.Message
	} else if a.host.Source == surface.ChannelAX {
		o.AX = surface.Present(nil)
	}
	o.Semantic = surface.Present(map[string]any{
		"command": o.Surface.App, "cwd": t.Cwd, "title": t.Title, "tty": t.Device,
		"cols": o.Screen.Cols, "rows": o.Screen.Rows, "text": o.Screen.Text,
	})
	return o
}
