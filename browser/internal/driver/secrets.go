package driver

import (
	"slices"
	"sync"

	"github.com/action-tui/action/internal/text/sensitive"
)

// keptSecrets bounds the passwords that are remembered for one browser.
const keptSecrets = 50

// SecretKeeper is a Driver that takes its Secrets out of the dialogs that it reports.
type SecretKeeper interface {
	Secrets() *Secrets
}

// Secrets remembers the passwords that Action has entered. A page that has been left, or that shows a dialog, cannot be
// asked to hide them. It is safe for concurrent use, and its zero value is empty.
type Secrets struct {
	mu   sync.Mutex
	kept []Secret
}

// Secret is a password, and the token of the tab's top document when it was entered.
type Secret struct{ Tab, Document, Text string }

// Keep remembers a secret.
func (s *Secrets) Keep(secret Secret) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept = slices.DeleteFunc(s.kept, func(old Secret) bool { return old == secret })
	s.kept = slices.Delete(s.kept, 0, max(len(s.kept)+1-keptSecrets, 0))
	s.kept = append(s.kept, secret)
}

// Forget drops a tab's secrets, except those of one document.
func (s *Secrets) Forget(tab, spared string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept = slices.DeleteFunc(s.kept, func(old Secret) bool { return old.Tab == tab && (spared == "" || old.Document != spared) })
}

// Has reports a tab with any secret.
func (s *Secrets) Has(tab string) bool { return len(s.of(tab)) > 0 }

// Conceal takes a tab's secrets out of each text.
func (s *Secrets) Conceal(tab string, texts ...string) []string {
	texts = slices.Clone(texts)
	for _, secret := range s.of(tab) {
		conceal := sensitive.Concealer(secret)
		for i, text := range texts {
			texts[i] = conceal(text)
		}
	}
	return texts
}

// of puts the longest first, since another may be a part of it.
func (s *Secrets) of(tab string) (texts []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, secret := range s.kept {
		if secret.Tab == tab {
			texts = append(texts, secret.Text)
		}
	}
	slices.SortFunc(texts, func(a, b string) int { return len(b) - len(a) })
	return texts
}
