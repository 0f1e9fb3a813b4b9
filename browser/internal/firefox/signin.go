package firefox

import (
	"context"
	"sync"
	"time"
)

const (
	// authRequired holds up no request, since nothing is intercepted.
	authRequired = "network.authRequired"
	// responseStarted comes before the new document can make requests of its own.
	responseStarted = "network.responseStarted"
	// navigationWait is how long after input a navigation may still start because of it.
	navigationWait = time.Second
)

// signInWatch listens for requests for a sign-in, from Action's input until the next document comes. It is kept short,
// because Firefox records every request meanwhile, which nearly doubles the load time of a page that makes many.
type signInWatch struct {
	mu           sync.Mutex
	subscription string
	// round counts the calls of watchForSignIn, so that only the last one ends the watch.
	round int
}

// watchForSignIn is called before anything that may start a navigation. If Firefox cannot report sign-ins, such a page
// just stays loading.
func (b *browser) watchForSignIn(ctx context.Context, t *tab) {
	ctx = context.WithoutCancel(ctx)
	w := &b.signIns
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.subscription == "" {
		var made struct{ Subscription string }
		if b.askBriefly(ctx, "session.subscribe", params{"events": []string{authRequired, responseStarted}}, &made) != nil {
			return
		}
		w.subscription = made.Subscription
	}
	w.round++
	b.mu.Lock()
	defer b.mu.Unlock()
	go b.endSignInWatch(ctx, t, t.documents, w.round)
}

func (b *browser) endSignInWatch(ctx context.Context, t *tab, documents, round int) {
	b.until(ctx, t, navigationWait, func() bool { return t.documents != documents })
	for _, other := range b.all() {
		b.until(ctx, other, time.Minute, func() bool { return !other.awaitsServer || other.closed })
	}
	w := &b.signIns
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.round == round {
		_ = b.askBriefly(ctx, "session.unsubscribe", params{"subscriptions": []string{w.subscription}}, nil)
		w.subscription = ""
	}
}

func (b *browser) askBriefly(ctx context.Context, method string, arguments params, result any) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return b.ask(ctx, nil, method, arguments, result)
}
