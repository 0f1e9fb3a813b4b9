package firefox

import (
	"context"
	"encoding/json"
	"net"
	"net/url"

	"golang.org/x/net/publicsuffix"
)

// shareProcess guesses from their sites whether a frame runs in its holder's process, since Firefox does not say. If
// the guess is wrong, a press goes to the holder, whose guard stops it.
func (b *browser) shareProcess(ctx context.Context, t *tab, holder, frame string) bool {
	site := b.siteOf(ctx, t, frame)
	return site == "" || site == b.siteOf(ctx, t, holder)
}

// siteOf is empty for a frame with an opaque origin.
func (b *browser) siteOf(ctx context.Context, t *tab, frame string) string {
	// A sandboxed frame has an address but no origin, and one that its holder has written has an origin but no address.
	result, _ := b.evaluate(ctx, t, frame, invocation{function: `() => origin === "null" ? location.origin : origin`})
	var origin string
	_ = json.Unmarshal(result.Value, &origin)
	address, err := url.Parse(origin)
	if err != nil || address.Host == "" {
		return ""
	}
	site, err := publicsuffix.EffectiveTLDPlusOne(address.Hostname())
	if err != nil || net.ParseIP(address.Hostname()) != nil {
		site = address.Hostname()
	}
	return address.Scheme + "://" + site
}
