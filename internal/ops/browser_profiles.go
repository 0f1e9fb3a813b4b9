package ops

import (
	"context"
	"fmt"
	"io"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

type profileArgs struct {
	Name   string `json:"name" arg:"" help:"The profile's name."`
	Engine string `json:"engine,omitempty" placeholder:"E" help:"chrome or firefox. Default: chrome."`
}

type launchArgs struct {
	Name   string `json:"name" arg:"" help:"The profile's name."`
	URL    string `json:"url,omitempty" arg:"" optional:"" help:"The page to sign in on."`
	Engine string `json:"engine,omitempty" placeholder:"E" help:"chrome or firefox. Default: chrome."`
}

type profileResult struct {
	Profile browser.Profile `json:"profile"`
}

type profileList struct {
	Profiles []browser.Profile `json:"profiles"`
}

func profileOps() []Op {
	return []Op{
		Define(Spec{Name: "browser profile list", Summary: "List Action's browser profiles.", Examples: []string{"browser profile list"}, Group: browserGroup, NoSurface: true},
			func(ctx context.Context, call Call, _ *struct{}) (profileList, error) {
				return profileList{call.Browser.Profiles(ctx)}, nil
			}, writeProfiles),
		profileOp("create", "Make a profile that keeps its sign-ins.", "work", "The profile %[1]s is ready. `action-tui browser profile launch %[1]s%[2]s` opens it to sign in.",
			func(call Call, args *profileArgs) (browser.Profile, error) {
				return call.Browser.CreateProfile(args.Engine, args.Name)
			}),
		profileOp("launch", "Show a profile in a window, for you to sign in.", "work github.com", "Sign in, and quit that browser. Then open pages with --profile %[1]s%[2]s.",
			func(call Call, args *launchArgs) (browser.Profile, error) {
				return call.Browser.LaunchProfile(args.Engine, args.Name, args.URL)
			}),
		profileOp("remove", "Delete a profile, with its cookies.", "work", "Removed the profile %[1]s.",
			func(call Call, args *profileArgs) (browser.Profile, error) {
				return call.Browser.RemoveProfile(args.Engine, args.Name)
			}),
	}
}

// profileOp declares a command that changes one profile. The format done is given its name and any --engine flag.
func profileOp[A any](name, summary, example, done string, run func(Call, *A) (browser.Profile, error)) Op {
	name = "browser profile " + name
	spec := Spec{Name: name, Summary: summary, Examples: []string{name + " " + example}, Group: browserGroup, Effect: Acts, PersonOnly: true}
	return Define(spec, func(_ context.Context, call Call, args *A) (profileResult, error) {
		if call.DryRun {
			return profileResult{}, surface.Errorf(surface.InvalidArgs, "%s has no dry run", name)
		}
		profile, err := run(call, args)
		return profileResult{profile}, err
	}, func(w io.Writer, result profileResult) {
		var engineFlag string
		if result.Profile.Engine != "chrome" {
			engineFlag = " --engine " + result.Profile.Engine
		}
		fmt.Fprintf(w, done+"\n", result.Profile.Name, engineFlag)
	})
}

func writeProfiles(w io.Writer, list profileList) {
	if len(list.Profiles) == 0 {
		fmt.Fprintln(w, "No profiles yet. `action-tui browser profile create NAME` makes one.")
		return
	}
	rows := [][]string{{"NAME", "ENGINE", "OPEN", "FOLDER"}}
	for _, p := range list.Profiles {
		open := ""
		if p.Open {
			open = "yes"
		}
		rows = append(rows, []string{p.Name, p.Engine, open, p.Path})
	}
	plain.WriteTable(w, rows, true)
}
