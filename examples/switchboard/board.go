package main

import "sync"

// board stands for your app: a control panel that knows nothing of Action.
type board struct {
	mu    sync.Mutex
	parts []part
	// pressed and entered are the panel's own record.
	pressed []string
	entered string
}

type part struct {
	key, label, section, text string

	input, off, concealed, locked bool
}

func (b *board) list() []part {
	b.mu.Lock()
	defer b.mu.Unlock()
	return append([]part(nil), b.parts...)
}

// use presses a button, or with an edit changes an input. It reports whether the part was there.
func (b *board) use(key string, edit func(text string) string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for i, p := range b.parts {
		switch {
		case p.key != key:
			continue
		case edit == nil:
			b.pressed = append(b.pressed, key)
		default:
			b.entered = edit(p.text)
			b.parts[i].text = b.entered
		}
		return true
	}
	return false
}
