package pagesource

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/action-tui/action/surface"
)

// largestBody is for one script or map, and mostBytes for all that are kept.
const largestBody, mostBytes = 48 << 20, 128 << 20

// server is the one that a page came from.
type server struct {
	port   int
	bodies map[string]string
}

// get returns nothing for an address of any other server. It sends no cookie, follows no redirect and uses no proxy.
func (s *server) get(ctx context.Context, address string) string {
	if body, ok := s.bodies[address]; ok || surface.LocalPort(address) != s.port {
		return body
	}
	room := mostBytes
	for _, body := range s.bodies {
		room -= len(body)
	}
	body := download(ctx, address, min(room, largestBody))
	if ctx.Err() == nil {
		s.bodies[address] = body
	}
	return body
}

func download(ctx context.Context, address string, limit int) string {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return ""
	}
	request.Header.Set("Accept", "*/*")
	// A development server signs its own certificate, and the connection never leaves this machine.
	transport := &http.Transport{DialContext: dialLoopback, DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return ""
	}
	defer func() { _ = response.Body.Close() }()
	var body strings.Builder
	size, err := io.Copy(&body, io.LimitReader(response.Body, int64(limit)+1))
	if err != nil || size > int64(limit) || response.StatusCode != http.StatusOK {
		return ""
	}
	return body.String()
}

// dialLoopback looks no name up, as browsers do not for localhost.
func dialLoopback(ctx context.Context, network, address string) (conn net.Conn, err error) {
	host, port, _ := net.SplitHostPort(address)
	hosts := []string{"::1", "127.0.0.1"}
	if net.ParseIP(host).IsLoopback() {
		hosts = []string{host}
	}
	for _, each := range hosts {
		conn, err = new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(each, port))
		if err == nil {
			break
		}
	}
	return conn, err
}
