package browser

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/action-tui/action/browser/internal/camofox"
	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/surface"
)

// Camofox says where a Camofox service listens. Every field has a default.
type Camofox struct {
	// Host is a loopback address, or "localhost". Default: 127.0.0.1.
	Host string
	// Port is 9378 unless it is set.
	Port int
	// Session holds the cookies and the identity, and is shared with the service's other users. Default: general.
	Session string
	// KeyVariable names the environment variable that holds the access key, if there is one. Default: CAMOFOX_ACCESS_KEY.
	KeyVariable string
}

// Validate reports a fault in the settings. It does no I/O.
func (c Camofox) Validate() error {
	address, _ := netip.ParseAddr(c.Host)
	switch {
	case c.Host != "" && !address.IsLoopback() && !strings.EqualFold(c.Host, "localhost"):
		return surface.Errorf(surface.InvalidArgs, "Camofox's host must be on this machine").Suggest(`Use "127.0.0.1", "::1" or "localhost", with the port apart.`)
	case c.Port < 0 || c.Port > 65535:
		return surface.Errorf(surface.InvalidArgs, "Camofox's port must be from 1 to 65535")
	case strings.ContainsFunc(c.KeyVariable, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }):
		// It may be the key itself, so the message does not repeat it.
		return surface.Errorf(surface.InvalidArgs, "Camofox's access key is named by an environment variable, and that is not the name of one")
	}
	return nil
}

func (c *Camofox) service() driver.Service {
	c = cmp.Or(c, &Camofox{})
	return driver.Service{
		Address: net.JoinHostPort(cmp.Or(c.Host, "127.0.0.1"), strconv.Itoa(cmp.Or(c.Port, 9378))),
		Session: cmp.Or(c.Session, "general"), Key: strings.TrimSpace(os.Getenv(cmp.Or(c.KeyVariable, "CAMOFOX_ACCESS_KEY"))),
	}
}

// openInCamofox opens a tab in a service that Action never starts.
func (a *adapter) openInCamofox(ctx context.Context, request OpenRequest, url string) (*Opened, error) {
	if request.Profile != "" {
		return nil, surface.Errorf(surface.InvalidArgs, "Camofox has no profiles of Action's").Suggest("Set session under [camofox] in the settings file.")
	}
	if err := cmp.Or(cmp.Or(a.options.Camofox, &Camofox{}).Validate(), camofox.CheckAddress(url)); err != nil {
		return nil, err
	}
	service := a.options.Camofox.service()
	key := camofox.Name
	if a.options.Camofox != nil {
		// Other settings get another host, so a host that serves earlier ones keeps its tabs.
		key += fmt.Sprintf("-%04x", crc32.ChecksumIEEE([]byte(service.Address+" "+service.Session))>>8)
	}
	// The folder holds only the host's lock.
	launch, err := a.launchOf(Profile{Path: filepath.Join(a.options.ProfileFolder, camofox.Name, key)})
	if err != nil || request.DryRun {
		return &Opened{DryRun: true}, err
	}
	launch.Service = service
	launch.Headless = true
	client := host.At(a.folder, key)
	id, err := openTab(ctx, client, host.Spec{Key: key, Engine: camofox.Name, Launch: launch}, request.Session)
	if err != nil {
		return nil, err
	}
	return loadNew(ctx, client, id, url)
}
