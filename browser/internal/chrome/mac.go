package chrome

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/action-tui/action/browser/internal/child"
	"github.com/action-tui/action/surface"
)

// Navigate implements driver.Driver. No page loads while Chrome waits for the keychain.
func (b *browser) Navigate(ctx context.Context, id, url string) error {
	err := b.Driver.Navigate(ctx, id, url)
	if err == nil || ctx.Err() == nil || !child.IsMac {
		return err
	}
	return surface.AsError(err).Suggest(`If macOS asks about "Safe Storage" in the keychain, click Always Allow, and try again.`)
}

// handOver opens an address, or else a window, in the person's own profile. A new process on that profile passes
// it to the one that has the profile open, where macOS would choose Action's again.
func handOver(program, address string) error {
	words := []string{program}
	executable, _ := filepath.EvalSymlinks(program)
	if bundle, _, ok := strings.Cut(executable, ".app/Contents/MacOS/"); ok {
		words = []string{"open", "-n", "-a", bundle + ".app", "--args"}
	}
	if address != "" {
		words = append(words, address)
	}
	own := exec.Command(words[0], words[1:]...)
	own.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := own.Start(); err != nil {
		return err
	}
	go func() { _ = own.Wait() }()
	return nil
}
