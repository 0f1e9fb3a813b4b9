// Package tty looks at another program's terminal device without disturbing it.
// It never reads from the device or writes to it.
package tty

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const longestBSDLine = 1023

// State is what the line discipline is doing.
type State struct {
	// Canonical is set while the kernel collects input a line at a time.
	Canonical bool
	Echo      bool
	// AwaitsKey is set outside canonical mode while Return still arrives as a line feed. A shell's `read -n` leaves the
	// device like that, and its line editor does not.
	AwaitsKey bool
	// PassesThrough is set while the device changes neither input nor output, as a program needs that shows another terminal.
	PassesThrough bool
	// Unread counts the bytes that the program has yet to take.
	Unread int
	// Kill is the key that empties the line in canonical mode, or "".
	Kill string
	// Reprints is set if ctrl+r is echoed as "^R", followed by the line that has been collected.
	Reprints bool
	// endsLine holds the bytes that finish a line in canonical mode.
	endsLine string
	// longestLine is zero for a device on this machine, which has the constant LongestLine.
	longestLine int
}

func open(path string) (int, error) {
	return unix.Open(path, unix.O_RDONLY|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
}

// Size returns zeros for a device that cannot be asked.
func Size(path string) (cols, rows int) {
	fd, err := open(path)
	if err != nil {
		return 0, 0
	}
	defer unix.Close(fd)
	size, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ)
	if err != nil {
		return 0, 0
	}
	return int(size.Col), int(size.Row)
}

// LastUsed returns when a program last read the device and wrote to it, or zeros. Each may be TimeStep too early.
func LastUsed(path string) (read, written time.Time) {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return read, written
	}
	return time.Unix(stat.Atim.Unix()), time.Unix(stat.Mtim.Unix())
}

// Read returns the state of the device at path.
func Read(path string) (State, error) {
	fd, err := open(path)
	if err != nil {
		return State{}, err
	}
	defer unix.Close(fd)
	termios, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return State{}, err
	}
	state := State{Canonical: termios.Lflag&unix.ICANON != 0, Echo: termios.Lflag&unix.ECHO != 0, endsLine: "\n"}
	if termios.Iflag&unix.ICRNL != 0 {
		state.endsLine += "\r"
	}
	state.AwaitsKey = !state.Canonical && termios.Iflag&(unix.ICRNL|unix.INLCR) == unix.ICRNL
	state.PassesThrough = !state.Canonical && termios.Oflag&unix.OPOST == 0
	if kill := termios.Cc[unix.VKILL]; kill != 0 && kill < 0x80 {
		state.Kill = string(rune(kill))
	}
	const reprinting, ctrlR = unix.ICANON | unix.ECHO | unix.ECHOCTL | unix.IEXTEN, 0x12
	state.Reprints = termios.Lflag&reprinting == reprinting && termios.Cc[unix.VREPRINT] == ctrlR
	state.Unread, err = unix.IoctlGetInt(fd, countUnread)
	return state, err
}

// FromStty reads the output of `stty -a`, for a terminal on another machine.
func FromStty(output string) (State, bool) {
	flags := strings.Fields(strings.ReplaceAll(output, ";", " "))
	state := State{Canonical: slices.Contains(flags, "icanon"), Echo: slices.Contains(flags, "echo"), endsLine: "\n", longestLine: 4095}
	if slices.Contains(flags, "icrnl") {
		state.endsLine += "\r"
	}
	state.AwaitsKey = !state.Canonical && slices.Contains(flags, "icrnl") && slices.Contains(flags, "-inlcr")
	if strings.Contains(output, "kill = ^U") {
		state.Kill = "\x15"
	}
	hasKey := strings.Contains(output, "rprnt = ^R") || strings.Contains(output, "reprint = ^R")
	state.Reprints = hasKey && state.Canonical && state.Echo && slices.Contains(flags, "echoctl") && slices.Contains(flags, "iexten")
	// Only the stty of macOS and the BSDs has this heading.
	if slices.Contains(flags, "lflags:") {
		state.longestLine = longestBSDLine
	}
	return state, state.Canonical || slices.Contains(flags, "-icanon")
}

// Unseen returns the strictest possible state, for a device that cannot be read.
func Unseen(isRemote bool) State {
	state := State{Canonical: true, endsLine: "\r\n"}
	if isRemote {
		state.longestLine = longestBSDLine
	}
	return state
}

// LongestLine is the most that canonical mode keeps of one line.
func (s State) LongestLine() int { return cmp.Or(s.longestLine, LongestLine) }

// HidesInput reports a password prompt. Shells turn echo off too, but they leave canonical mode.
func (s State) HidesInput() bool { return s.Canonical && !s.Echo }

// CutsLine returns the length of the first line that the kernel would cut short, or zero. typed is the number of bytes
// on the current line already.
func (s State) CutsLine(text []byte, typed int) int {
	for s.Canonical && len(text) > 0 {
		end := bytes.IndexAny(text, s.endsLine)
		if end < 0 {
			end = len(text)
		}
		if end > 0 && typed+end > s.LongestLine() {
			return typed + end
		}
		text = text[min(end+1, len(text)):]
		typed = 0
	}
	return 0
}
