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

// Aftermath is what is about to be told of a tab.
type Aftermath struct {
	Texts []string
	// Document is the token of the one that was acted on, if that was read.
	Document string
	// IsNewAction says that the caller has moved on from what it did in other documents.
	IsNewAction bool
}

// Conceal returns the texts without the passwords that were entered in the tab.
func (c Client) Conceal(ctx context.Context, tab string, told Aftermath) ([]string, error) {
	return ask[[]string](ctx, c, request{Method: methodConceal, Frame: driver.Frame{Tab: tab}, Detail: encode(told)})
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

func (s *Server) conceal(tab string, told Aftermath) (reply, error) {
	if told.IsNewAction {
		s.secrets().MovedOn(tab, told.Document)
	}
	for i, text := range told.Texts {
		told.Texts[i] = s.secrets().Conceal(tab, text)
	}
	return asDetail(told.Texts, nil)
}
