package ops

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/editors/vscode"
	"github.com/action-tui/action/internal/text/export"
	"github.com/action-tui/action/surface"
)

type packageArgs struct {
	Output string `json:"output" short:"o" required:"" placeholder:"FILE" help:"The .vsix file to write."`
}

type packaged struct {
	Path   string `json:"path"`
	DryRun bool   `json:"dry_run,omitempty"`
}

type installed struct {
	Editors []vscode.Installation `json:"editors"`
	DryRun  bool                  `json:"dry_run,omitempty"`
}

func editorInstallOps() []Op {
	spec := func(name, summary, example string) Spec {
		return Spec{Name: name, Summary: summary, Examples: []string{example}, Group: editorGroup, Effect: Acts, Timeout: 2 * time.Minute, PersonOnly: true}
	}
	return []Op{
		Define(spec("editor install", "Install the companion extension in VS Code and Cursor.", "editor install"), installExtension, writeInstalled),
		Define(spec("editor package", "Write the companion extension as a .vsix file.", "editor package -o action.vsix"), packageExtension, writePackaged),
	}
}

func packageExtension(_ context.Context, call Call, args *packageArgs) (packaged, error) {
	if !strings.EqualFold(filepath.Ext(args.Output), ".vsix") {
		return packaged{}, surface.Errorf(surface.InvalidArgs, "editors install only a file whose name ends in .vsix")
	}
	path, err := export.Extension.Path(args.Output)
	if err == nil && !call.DryRun {
		err = export.Extension.WriteData(path, vscode.Package())
	}
	return packaged{Path: path, DryRun: call.DryRun}, err
}

func writePackaged(w io.Writer, result packaged) {
	if result.DryRun {
		fmt.Fprint(w, "dry run: write ")
	}
	fmt.Fprintln(w, result.Path)
}

func installExtension(ctx context.Context, call Call, _ *struct{}) (installed, error) {
	editors, err := vscode.Install(ctx, call.DryRun)
	if !slices.ContainsFunc(editors, func(e vscode.Installation) bool { return e.Problem != "" }) {
		return installed{Editors: editors, DryRun: call.DryRun}, err
	}
	var outcomes []string
	for _, editor := range editors {
		if editor.Problem == "" {
			outcomes = append(outcomes, "installed in "+editor.App)
		} else {
			outcomes = append(outcomes, "not installed in "+editor.App+": "+editor.Problem)
		}
	}
	return installed{}, surface.Errorf(surface.ActionFailed, "%s", strings.Join(outcomes, "; ")).After(surface.Uncertain).With("editors", editors).
		Suggest("`action-tui editor package -o action.vsix` writes a file for the editor's \"Install from VSIX\".")
}

func writeInstalled(w io.Writer, result installed) {
	for _, editor := range result.Editors {
		if result.DryRun {
			fmt.Fprintf(w, "dry run: install in %s, with %s\n", editor.App, editor.Program)
		} else {
			fmt.Fprintf(w, "Installed in %s.\n", editor.App)
		}
	}
	if !result.DryRun {
		fmt.Fprintln(w, "If `action-tui surfaces` does not list a window that is open, reload it.")
	}
}
