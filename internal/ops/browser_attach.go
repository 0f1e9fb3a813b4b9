package ops

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// approvalTimeout leaves a person time to click through Chrome's pages.
const approvalTimeout = 3 * time.Minute

type attachArgs struct {
	Browser string `json:"browser,omitempty" placeholder:"B" help:"chrome or chromium. Default: the one that you use."`
	DataDir string `json:"data_dir,omitempty" placeholder:"DIR" help:"The browser's --user-data-dir, if you start it with one."`
	Profile string `json:"profile,omitempty" placeholder:"P" help:"One of Action's profiles, to see it while it is launched."`
}

func attachOps() []Op {
	return []Op{
		Define(Spec{
			Name: "browser attach", Summary: "Let Action see and work the tabs of your own Chrome.", Examples: []string{"browser attach", "browser attach --browser chromium"},
			Group: browserGroup, Effect: Acts, Timeout: approvalTimeout, PersonOnly: true,
		}, attach, writeAttached),
		Define(Spec{
			Name: "browser detach", Summary: "Take your own Chrome away from Action again.", Examples: []string{"browser detach"},
			Group: browserGroup, Effect: Acts, Timeout: ReadTimeout, PersonOnly: true, RunsUnconfigured: true,
		}, func(ctx context.Context, call Call, _ *struct{}) (browser.Attachment, error) {
			if call.Engine == nil {
				return browser.Attachment{}, call.SetupError
			}
			return call.Browser.Detach(ctx, call.DryRun)
		}, writeDetached),
	}
}

func attach(ctx context.Context, call Call, args *attachArgs) (browser.Attachment, error) {
	request := browser.AttachRequest{Browser: args.Browser, DataDir: args.DataDir, Profile: args.Profile, DryRun: call.DryRun}
	advice := "Run `action-tui browser attach` again to go on waiting."
	state, err := call.Browser.Attach(ctx, request, func(state browser.Attachment) {
		if call.Stream == nil {
			advice = approvalSteps(state)
		} else {
			fmt.Fprintf(call.Stream, "%s\nWaiting for %s...\n", plain.Text(approvalSteps(state)), plain.Line(state.App))
		}
	})
	if surface.CodeOf(err) == surface.Timeout {
		return state, surface.AsError(err).Suggest("%s", advice)
	}
	return state, err
}

func approvalSteps(state browser.Attachment) string {
	if state.Extension == "" {
		return "Open the profile with `action-tui browser profile launch`. If it is open, it pairs within 30 seconds."
	}
	goTo := "Ctrl+L"
	confirm := `Click "Open". Enter may cancel.`
	if runtime.GOOS == "darwin" {
		goTo = "Cmd+Shift+G"
		confirm = `Press Return, and click "Select".`
	}
	return fmt.Sprintf(`In %s, in the profile that Action should see:
  1. Open chrome://extensions
  2. Turn on "Developer mode", at the top right.
  3. Click "Load unpacked", press %s, and paste this folder:
     %s
  4. %s
If "Action companion" is there already, click it in the toolbar's Extensions menu.`,
		state.App, goTo, state.Extension, confirm)
}

func writeAttached(w io.Writer, state browser.Attachment) {
	if state.DryRun {
		fmt.Fprintf(w, "dry run: attach %s, by writing %s\n", state.App, state.HostManifest)
		return
	}
	fmt.Fprintf(w, "Paired with %s. Its tabs (%d) are surfaces, for you and for any agent that uses Action.\n", state.App, state.Tabs)
	fmt.Fprintln(w, "`action-tui browser open URL --profile attached` opens one there. `action-tui browser detach` ends this.")
}

func writeDetached(w io.Writer, state browser.Attachment) {
	switch {
	case state.App == "":
		fmt.Fprintln(w, "No browser is attached.")
	case state.DryRun:
		fmt.Fprintf(w, "dry run: detach %s, and remove %s\n", state.App, state.HostManifest)
	case state.Extension == "":
		fmt.Fprintf(w, "Detached %s.\n", state.App)
	default:
		fmt.Fprintf(w, "Detached %s. At chrome://extensions, click \"Remove\" on \"Action companion\".\n", state.App)
	}
}
