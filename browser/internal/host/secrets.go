package host

import (
	"context"

	"github.com/action-tui/action/browser/internal/driver"
)

const (
	methodKeepSecret method = "keepSecret"
	methodConceal    method = "conceal"
)

// KeepSecret has the host remember a password that is about to be entered. It stays in the host's memory, and never comes back.
func (c Client) KeepSecret(ctx context.Context, secret driver.Secret) error {
	return c.do(ctx, request{Method: methodKeepSecret, Detail: encode(secret)})
}

// Conceal takes the passwords that were entered in a tab out of the texts that followed an action there. If the action's
// document is known, the passwords of other documents are forgotten first, since a weak one would go on hiding ordinary words.
func (c Client) Conceal(ctx context.Context, tab, document string, texts []string) ([]string, error) {
	return ask[[]string](ctx, c, request{Method: methodConceal, Frame: driver.Frame{Tab: tab}, Text: document, Detail: encode(texts)})
}

func (s *Server) secrets() *driver.Secrets {
	if keeper, ok := s.Browser.(driver.SecretKeeper); ok {
		return keeper.Secrets()
	}
	return &s.ownSecrets
}

func (s *Server) keepSecret(secret driver.Secret) (reply, error) {
	s.secrets().Keep(secret)
	return reply{}, nil
}

func (s *Server) conceal(tab, document string, texts []string) (reply, error) {
	if document != "" {
		s.secrets().Forget(tab, document)
	}
	return asDetail(s.secrets().Conceal(tab, texts...), nil)
}
