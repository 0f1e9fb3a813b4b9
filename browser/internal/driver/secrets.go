package driver

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/internal/sys/lazy"
	"github.com/action-tui/action/internal/text/sensitive"
	"github.com/action-tui/action/surface"
)

// keptSecrets bounds the passwords that are remembered for one browser.
const keptSecrets = 50

// addressParts matches any text, as an origin, a path, the mark that ends the path, and the rest.
var addressParts = lazy.Regexp(`(?s)^((?:[^/?#]*//[^/?#]*/?)?)([^?#]*)([?#]?)(.*)$`)

// SecretKeeper is a Driver that takes its Secrets out of the dialogs that it reports.
type SecretKeeper interface {
	Secrets() *Secrets
}

// Secrets remembers the passwords that Action has entered. A page that has been left, or that shows a dialog, cannot be
// asked to hide them. It is safe for concurrent use, and its zero value is empty.
type Secrets struct {
	mu   sync.Mutex
	kept []keptSecret
}

// Secret is a password, and the token of the tab's top document when it was entered.
type Secret struct{ Tab, Document, Text string }

type keptSecret struct {
	Secret
	conceal func(string) string
}

// isOrdinary reports a password such as "admin" or "1234", which pages also say for reasons of their own.
func (s Secret) isOrdinary() bool {
	const shortestMixed, longestWord = 8, 15
	length := utf8.RuneCountInString(s.Text)
	return length < shortestMixed || length <= longestWord && strings.TrimFunc(s.Text, unicode.IsLetter) == ""
}

// Keep remembers a secret.
func (s *Secrets) Keep(secret Secret) { s.add(keptSecret{secret, sensitive.Concealer(secret.Text)}) }

func (s *Secrets) add(secret keptSecret) {
	s.drop(func(old keptSecret) bool { return old.Secret == secret.Secret })
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept = slices.Delete(s.kept, 0, max(len(s.kept)+1-keptSecrets, 0))
	s.kept = append(s.kept, secret)
}

func (s *Secrets) drop(unwanted func(keptSecret) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept = slices.DeleteFunc(s.kept, unwanted)
}

// Opened gives a new tab the secrets of its opener.
func (s *Secrets) Opened(opener, tab string) {
	for _, secret := range s.of(opener) {
		secret.Tab = tab
		s.add(secret)
	}
}

// Forget drops a tab's secrets.
func (s *Secrets) Forget(tab string) {
	s.drop(func(old keptSecret) bool { return old.Tab == tab })
}

// MovedOn drops the ordinary words among the secrets of a tab's other documents.
func (s *Secrets) MovedOn(tab, document string) {
	s.drop(func(old keptSecret) bool { return old.Tab == tab && old.Document != document && old.isOrdinary() })
}

// Conceal takes a tab's secrets out of a text.
func (s *Secrets) Conceal(tab, text string) string { return concealAll(s.of(tab), text) }

// ConcealIn sets a tab's HasSecrets, and takes them out of its description. Ordinary words stay in the title and the
// address's path, since tabs are chosen by those. The origin stays whole, since it decides who may use the tab.
func (s *Secrets) ConcealIn(tab *Tab) {
	secrets := s.of(tab.ID)
	tab.HasSecrets = len(secrets) > 0
	if !tab.HasSecrets {
		return
	}
	unusual := slices.DeleteFunc(slices.Clone(secrets), keptSecret.isOrdinary)
	title := concealAll(unusual, tab.Title)
	tab.TitleIsConcealed = title != tab.Title
	tab.Title = title
	parts := addressParts.FindStringSubmatch(tab.URL)
	tab.URL = parts[1] + concealAll(unusual, parts[2]) + parts[3] + concealAll(secrets, parts[4])
	if errors := tab.Errors; errors != nil {
		tab.Errors = &surface.PageErrors{Count: errors.Count, First: concealAll(secrets, errors.First)}
	}
}

func concealAll(secrets []keptSecret, text string) string {
	for _, secret := range secrets {
		text = secret.conceal(text)
	}
	return text
}

// of puts the longest first, since another may be a part of it.
func (s *Secrets) of(tab string) (secrets []keptSecret) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, secret := range s.kept {
		if secret.Tab == tab {
			secrets = append(secrets, secret)
		}
	}
	slices.SortFunc(secrets, func(a, b keptSecret) int { return len(b.Text) - len(a.Text) })
	return secrets
}
