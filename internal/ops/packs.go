package ops

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/charmbracelet/x/term"

	"github.com/action-tui/action/internal/pack"
	"github.com/action-tui/action/internal/pack/module"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/internal/text/userfile"
	"github.com/action-tui/action/surface"
)

type packImportArgs struct {
	Source string `json:"source" arg:"" help:"A zip file, a folder, or a git URL with #BRANCH if you like."`
	Accept string `json:"accept,omitempty" placeholder:"HASH" help:"Do not ask, if the pack has this hash. --dry-run shows it."`
}

type packExportArgs struct {
	Sources []string `json:"sources" arg:"" sep:"none" help:"A pack's name or folder, or recipes by id or file."`
	Output  string   `json:"output" short:"o" required:"" placeholder:"FILE" help:"A .zip file, or a new folder."`
	Name    string   `json:"name,omitempty" help:"The name of a pack made from recipes. Default: the output's."`
}

type packNameArgs struct {
	Name string `json:"name" arg:"" help:"The pack."`
}

type packResult struct {
	Pack *pack.Pack `json:"pack"`
	// Status is installed, unchanged, exported or removed, or "dry run".
	Status string `json:"status"`
	Path   string `json:"path,omitempty"`

	summarize bool
}

type packList struct {
	Packs []*pack.Pack `json:"packs"`
}

type packTypes struct {
	Text string `json:"text"`
}

func packOps() []Op {
	spec := func(name, summary string, examples ...string) Spec {
		return Spec{
			Name: name, Summary: summary, Examples: examples, Group: packGroup,
			Effect: Acts, Timeout: 10 * time.Minute, PersonOnly: true, NoSurface: true,
		}
	}
	return []Op{
		Define(Spec{
			Name: "pack list", Summary: "List the packs of recipes and adapters.", Examples: []string{"pack list"}, Group: packGroup, NoSurface: true,
		}, listPacks, writePacks),
		Define(spec("pack import", "Show what a pack can do, and install it if you agree.", "pack import deploys.zip", "pack import git@example.com:team/deploys.git"),
			importPack, writePackResult),
		Define(spec("pack export", "Write a pack, or make one of recipes, to share.", "pack export deploys.ship -o deploys.zip"), exportPack, writePackResult),
		Define(spec("pack remove", "Remove an imported pack.", "pack remove deploys"), removePack, writePackResult),
		packRunOp(),
		Define(Spec{
			Name: "pack types", Summary: "Print the TypeScript declarations for writing an adapter.", Examples: []string{"pack types > action-tui.d.ts"},
			Group: packGroup, NoSurface: true, PersonOnly: true,
		}, func(context.Context, Call, *struct{}) (packTypes, error) {
			return packTypes{module.Types}, nil
		}, func(w io.Writer, result packTypes) { fmt.Fprint(w, result.Text) }),
	}
}

func listPacks(ctx context.Context, call Call, _ *struct{}) (packList, error) {
	return packList{call.Packs.List(ctx)}, nil
}

// isSameHash ignores letter case, and whether the name of the algorithm is given.
func isSameHash(given, hash string) bool {
	given = strings.ToLower(strings.TrimSpace(given))
	return strings.TrimPrefix(given, "sha256:") == strings.TrimPrefix(hash, "sha256:")
}

func importPack(ctx context.Context, call Call, args *packImportArgs) (result packResult, err error) {
	p, err := pack.Fetch(ctx, args.Source)
	if err != nil {
		return result, err
	}
	if args.Accept != "" && !isSameHash(args.Accept, p.Hash) {
		return result, surface.Errorf(surface.PolicyDenied, "the pack's hash is not the one that was accepted; nothing was installed").
			With("pack", p).Suggest("Review it again, without --accept.")
	}
	replaced, err := call.Packs.Replaces(p)
	if err == nil {
		err = p.Check(ctx, call.Packs.Executable)
	}
	switch {
	case err != nil:
		return result, err
	case call.DryRun:
		return packResult{Pack: p, Status: "dry run", summarize: true}, nil
	case replaced != nil && replaced.Problem == nil && replaced.Hash == p.Hash:
		return packResult{Pack: replaced, Status: "unchanged"}, nil
	case args.Accept == "":
		if err := askToInstall(call.Stdin, p, replaced); err != nil {
			return result, err
		}
	}
	return packResult{Pack: p, Status: "installed", summarize: args.Accept != ""}, call.Packs.Install(ctx, p)
}

func askToInstall(answers io.Reader, p, replaced *pack.Pack) error {
	refusal := surface.Errorf(surface.PolicyDenied, "the pack %s was not accepted; nothing was installed", p.Name).With("pack", p)
	if answers == nil || !term.IsTerminal(os.Stdin.Fd()) || !term.IsTerminal(os.Stderr.Fd()) {
		return refusal.Suggest("There is no terminal to ask on. Review it with --dry-run, then pass its hash to --accept.")
	}
	p.WriteSummary(os.Stderr)
	if replaced != nil {
		fmt.Fprintf(os.Stderr, "\nThis differs from the %s that you accepted from %s, and replaces it.", p.Name, plain.Line(replaced.From))
	}
	fmt.Fprintf(os.Stderr, "\nInstall %s? [y/N] ", p.Name)
	answer, _ := bufio.NewReader(answers).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		return refusal
	}
	return nil
}

func exportPack(ctx context.Context, call Call, args *packExportArgs) (result packResult, err error) {
	p, err := packToExport(ctx, call, args)
	switch {
	case err != nil:
		return result, err
	case p.Problem != nil:
		return result, p.Problem
	}
	if err := p.Check(ctx, call.Packs.Executable); err != nil {
		return result, err
	}
	result = packResult{Pack: p, Status: "exported", summarize: true}
	if call.DryRun {
		result.Status = "dry run"
	}
	result.Path, err = p.Export(args.Output, call.DryRun)
	return result, err
}

func packToExport(ctx context.Context, call Call, args *packExportArgs) (*pack.Pack, error) {
	if len(args.Sources) == 1 && args.Name == "" {
		if p, err := call.Packs.Find(args.Sources[0]); err == nil {
			return p, nil
		}
		if _, err := os.Stat(filepath.Join(args.Sources[0], "pack.json")); err == nil {
			return pack.Fetch(ctx, args.Sources[0])
		}
	}
	var files []recipe.File
	for _, source := range args.Sources {
		file, err := recipeFile(call, source)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	name := cmp.Or(args.Name, strings.TrimSuffix(filepath.Base(args.Output), filepath.Ext(args.Output)))
	if !recipe.IsName(name) {
		return nil, surface.Errorf(surface.InvalidArgs, "%.60q cannot name a pack", name).Suggest("Give --name, in letters, digits, dots and dashes.")
	}
	return pack.Of(name, files, call.baseRequest().Allow)
}

// recipeFile takes the path of a file, or the id of an installed recipe.
func recipeFile(call Call, source string) (file recipe.File, err error) {
	if info, err := os.Stat(source); err != nil || !info.Mode().IsRegular() {
		r, err := call.Recipes.Find(source)
		if err != nil {
			return file, err
		}
		source = r.File
		for _, own := range r.Source.Files {
			if own.Name == r.File && own.Data != nil {
				return own, nil
			}
		}
	}
	data, err := userfile.Read(source)
	return recipe.File{Name: source, Data: data}, err
}

func removePack(ctx context.Context, call Call, args *packNameArgs) (packResult, error) {
	p, err := call.Packs.Removable(args.Name)
	if err != nil || call.DryRun {
		return packResult{Pack: p, Status: "dry run"}, err
	}
	return packResult{Pack: p, Status: "removed"}, call.Packs.Remove(ctx, p)
}

func writePackResult(w io.Writer, result packResult) {
	if result.summarize {
		result.Pack.WriteSummary(w)
	}
	fmt.Fprintln(w, strings.TrimSuffix(result.Status+": "+result.Pack.Name+" to "+result.Path, " to "))
}

func writePacks(w io.Writer, result packList) {
	rows := [][]string{{"NAME", "ORIGIN", "CAPABILITIES", "ACTIONS", "FROM"}}
	for _, p := range result.Packs {
		capabilities := strings.Trim(fmt.Sprint(p.Capabilities), "[]")
		rows = append(rows, []string{plain.Line(p.Name), string(p.Origin), capabilities, fmt.Sprint(len(p.Actions)), plain.Line(cmp.Or(p.From, p.Folder))})
	}
	plain.WriteTable(w, rows, true)
	for _, p := range result.Packs {
		if p.Problem != nil {
			fmt.Fprintf(w, "\n%s: %s\n%s\n", plain.Line(p.Name), p.Problem.Message, p.Problem.Suggestion)
		}
	}
}
