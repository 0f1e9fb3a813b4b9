package shell_test

import (
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestTheCockpitOpensAShellBesideItsOwnUnreadableWindow(t *testing.T) {
	t.Parallel()
	xterm, desktop := testrig.Tool(t, "xterm"), testrig.StartDesktop(t)
	desktop.Spawn(xterm, "-T", "own", "-e", "sh", "-c", `until "$0" surfaces | grep -q 'no accessibility'; do sleep 0.1; done; exec "$0"`, testrig.Binary(t))
	cli := testrig.CLI{T: t, Env: desktop.Env}
	testrig.Until(t, "a shell", func() bool { return strings.Contains(cli.Run("surfaces").Stdout, "shell:") })
}
