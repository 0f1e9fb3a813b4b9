package camofox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

const longestReply = 256 << 20

var errNotLoopback = errors.New("not a loopback address")

// fields are those of a request's body.
type fields = map[string]any

// client speaks to one session of the service.
type client struct {
	driver.Service
	http *http.Client
}

// newClient has no proxy and follows no redirect. It keeps no connection, so a request is never sent twice.
func newClient(service driver.Service) client {
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error { return checkLoopback(address) }}
	return client{service, &http.Client{
		Transport:     &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// checkLoopback is given the address after name resolution, so no name can lead off this machine.
func checkLoopback(address string) error {
	if resolved, err := netip.ParseAddrPort(address); err != nil || !resolved.Addr().IsLoopback() {
		return errNotLoopback
	}
	return nil
}

// user is the session's userId in the service. The prefix is the one that jev's tools use, so they share the session.
func (c client) user() string { return "camofox-" + c.Session }

// send returns the body of a successful reply.
func (c client) send(ctx context.Context, method, path string, query url.Values, body []byte) ([]byte, error) {
	address := url.URL{Scheme: "http", Host: c.Address, Path: path, RawQuery: query.Encode()}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, surface.Errorf(surface.InvalidArgs, "%.80q is not an address for Camofox", c.Address)
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.noReplyError(ctx, err)
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, longestReply))
	if err != nil {
		return nil, c.noReplyError(ctx, err)
	}
	if response.StatusCode != http.StatusOK {
		return nil, explain(response.StatusCode, reply)
	}
	return reply, nil
}

func (c client) query() url.Values { return url.Values{"userId": {c.user()}} }

func (c client) get(ctx context.Context, path string, result any) error {
	reply, err := c.send(ctx, http.MethodGet, path, c.query(), nil)
	if err == nil {
		err = c.decode(reply, result)
	}
	return driver.Undelivered(err)
}

// post refuses a body of more than limit bytes, as the service would.
func (c client) post(ctx context.Context, path string, limit int, given fields, result any) error {
	given["userId"] = c.user()
	body, _ := json.Marshal(given)
	if len(body) > limit {
		return tooLongError()
	}
	reply, err := c.send(ctx, http.MethodPost, path, nil, body)
	if err != nil {
		return err
	}
	return c.decode(reply, result)
}

func (c client) decode(reply []byte, result any) error {
	if result == nil {
		result = &struct{}{}
	}
	if json.Unmarshal(reply, result) != nil {
		return c.notCamofoxError().After(surface.Uncertain)
	}
	return nil
}

type listedTab struct {
	TabID, URL, Title string
	// Group is the key that a tab was made with, which its pop-ups inherit.
	Group string `json:"listItemId"`
}

// list returns all of the session's tabs, whoever opened them.
func (c client) list(ctx context.Context) ([]listedTab, error) {
	var listing struct{ Tabs []listedTab }
	err := c.get(ctx, "/tabs", &listing)
	if err == nil && listing.Tabs == nil || err != nil && surface.AsError(err).Details["status"] == http.StatusNotFound {
		return nil, c.notCamofoxError()
	}
	return listing.Tabs, err
}
