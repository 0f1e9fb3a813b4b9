package ui

import "time"

// strayPause is longer than a typist leaves between two keys, and shorter than it takes to read a refusal.
const strayPause = 700 * time.Millisecond

// stray drops the text that follows a key which was to open a field, and did not. Its letters would run as
// commands, and after an "i" among them the rest would go to a shell.
type stray struct{ until time.Time }

func (s *stray) expect() { s.until = time.Now().Add(strayPause) }

// takes reports whether the input is part of that text. A pause or any other key ends it, and Enter is its last.
func (s *stray) takes(in input) bool {
	if time.Now().After(s.until) {
		return false
	}
	if in.text != "" || in.name() == "backspace" {
		s.expect()
		return true
	}
	s.until = time.Time{}
	return in.name() == "enter"
}
