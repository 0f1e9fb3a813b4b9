package surface

import (
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// LocalPort returns the port of an address on this machine, or zero.
func LocalPort(address string) int {
	parsed, err := url.Parse(address)
	if err != nil {
		return 0
	}
	host := parsed.Hostname()
	ip := net.ParseIP(host)
	if host != "localhost" && !strings.HasSuffix(host, ".localhost") && !ip.IsLoopback() && !ip.IsUnspecified() {
		return 0
	}
	if port, err := strconv.Atoi(parsed.Port()); err == nil {
		return port
	}
	return map[string]int{"http": 80, "https": 443}[parsed.Scheme]
}

// ServerOf returns the pane that serves a page, which makes the page a project's own. A pane that only forwards the port does not.
func ServerOf(page Surface, all []Surface) (Surface, bool) {
	if port := LocalPort(page.URL); page.Kind == KindPage && port != 0 {
		for _, pane := range all {
			if pane.PID != 0 && pane.App != "ssh" && slices.Contains(pane.Ports, port) {
				return pane, true
			}
		}
	}
	return Surface{}, false
}
