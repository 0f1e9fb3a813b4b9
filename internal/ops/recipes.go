package ops

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/export"
	"github.com/action-tui/action/surface"
)

// recipeTimeout only backs up the steps' own.
const recipeTimeout = time.Hour

type recipeArgs struct {
	Recipe string `json:"recipe" arg:"" help:"An installed recipe's id, or a file."`
}

func (a recipeArgs) load(call Call, library func() *recipe.Library) (*recipe.Recipe, error) {
	info, err := os.Stat(a.Recipe)
	if extension := strings.ToLower(filepath.Ext(a.Recipe)); recipe.IsName(a.Recipe) && extension != ".json" && extension != ".jsonc" {
		if r, missing := library().Find(a.Recipe); missing == nil || err != nil || info.IsDir() {
			return r, missing
		}
	}
	if err == nil && call.Confined && !info.Mode().IsRegular() {
		// It could be the very pipe that the caller speaks through.
		return nil, surface.Errorf(surface.InvalidArgs, "%s is not a plain file", a.Recipe)
	}
	return recipe.Load(a.Recipe)
}

// namedValues are NAME=TEXT on the command line and an object in JSON. Its errors repeat no text.
type namedValues map[string]string

func (v *namedValues) UnmarshalText(pair []byte) error {
	name, text, found := strings.Cut(string(pair), "=")
	name = strings.ToLower(name)
	if !found || !recipe.IsName(name) {
		return surface.Errorf(surface.InvalidArgs, "a value is written NAME=TEXT")
	}
	if _, twice := (*v)[name]; twice {
		return surface.Errorf(surface.InvalidArgs, "the value %s is given twice", name)
	}
	if *v == nil {
		*v = namedValues{}
	}
	(*v)[name] = text
	return nil
}

func (v *namedValues) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*map[string]string)(v)) != nil {
		return surface.Errorf(surface.InvalidArgs, `it takes text by name, as in {"prompt": "a fox"}`)
	}
	return nil
}

type valueArgs struct {
	Value namedValues `json:"value,omitempty" placeholder:"NAME=TEXT" help:"The text for each named value that the action takes."`
	Stdin string      `json:"-" placeholder:"NAME" help:"Read this value from standard input, which keeps a secret out of the process list."`
}

type recipeRunArgs struct {
	recipeArgs
	Action string `json:"action" arg:"" help:"One of its actions."`
	valueArgs
	Output string `json:"output,omitempty" short:"o" person:"" placeholder:"FOLDER" help:"Where capture steps save their pictures. Without it they are skipped."`
}

func (a *recipeRunArgs) summary() string { return a.Recipe + " " + a.Action }

func (a *valueArgs) prepare(call Call) error {
	if a.Stdin == "" {
		return nil
	}
	var text *string
	if err := takeText(&text, true, call); err != nil {
		return err
	}
	return a.Value.UnmarshalText([]byte(a.Stdin + "=" + *text))
}

func (a *recipeRunArgs) plan(call Call, library func() *recipe.Library) (*recipe.Recipe, recipe.Run, error) {
	r, err := a.load(call, library)
	if err != nil {
		return nil, recipe.Run{}, err
	}
	run, err := r.Prepare(recipe.Run{
		Engine: call.Engine, Request: call.Request("", surface.Action{}), Action: a.Action, Values: a.Value,
		Pictures: call.Confined || a.Output != "", Patient: call.Timeout > 0,
	})
	return r, run, err
}

type recipeResult struct{ *recipe.Result }

func (r recipeResult) isPartial() bool { return r.Result != nil }

type recipeListing struct {
	Recipes  []recipe.Summary `json:"recipes"`
	Problems []recipe.Problem `json:"problems,omitempty"`
	Folder   string           `json:"folder"`
}

// RecipeOps returns the operations on recipes. The library is asked for only when one of them runs.
func RecipeOps(library func() *recipe.Library) []Op {
	const group = "Recipes"
	run := Define(Spec{
		Name: "recipe run", Summary: "Do one of a recipe's actions on a surface that it matches.", Group: group, Effect: Acts, Timeout: recipeTimeout,
		Examples: []string{"recipe run midjourney.create create --value prompt='a red fox' -o pictures", "recipe run ./deploy.json ship -s Deploys --dry-run"},
	}, func(ctx context.Context, call Call, args *recipeRunArgs) (recipeResult, error) {
		r, run, err := args.plan(call, library)
		if err != nil {
			return recipeResult{}, err
		}
		return runRecipe(ctx, r, run, args.Output)
	}, writeRecipeResult)
	run.check = func(call Call, args any) error {
		_, _, err := args.(*recipeRunArgs).plan(call, library)
		return err
	}
	run.NextArgument = func(given []string) map[string]string { return recipesOrActions(library, given) }
	return []Op{run, Define(Spec{
		Name: "recipe list", Summary: "List the installed recipes, or those for one surface, with their actions.", Group: group,
		Examples: []string{"recipe list", "recipe list -s Deploys"},
	}, func(ctx context.Context, call Call, _ *struct{}) (recipeListing, error) {
		return listRecipes(ctx, call, library())
	}, writeRecipes), Define(Spec{
		Name: "recipe validate", Summary: "Check a recipe, and say what it can do.", Group: group, RunsUnconfigured: true,
		Examples: []string{"recipe validate ./deploy.json"},
	}, func(_ context.Context, call Call, args *recipeArgs) (recipe.Summary, error) {
		r, err := args.load(call, library)
		if err != nil {
			return recipe.Summary{}, err
		}
		return r.Summary(), nil
	}, writeRecipeSummary), Define(Spec{
		Name: "recipe schema", Summary: "Print the JSON Schema of a recipe, for an editor.", Group: group, RunsUnconfigured: true, PersonOnly: true,
		Examples: []string{"recipe schema > recipe.schema.json"},
	}, func(context.Context, Call, *struct{}) (json.RawMessage, error) {
		return json.RawMessage(recipe.Schema), nil
	}, func(w io.Writer, schema json.RawMessage) { _, _ = w.Write(schema) })}
}

func recipesOrActions(library func() *recipe.Library, given []string) map[string]string {
	next := map[string]string{}
	switch len(given) {
	case 0:
		recipes, _ := library().All()
		for _, r := range recipes {
			next[r.ID] = r.Label
		}
	case 1:
		// As a confined caller, so that Tab never waits on a pipe.
		if r, err := (recipeArgs{given[0]}).load(Call{Confined: true}, library); err == nil {
			for _, action := range r.Summary().Actions {
				next[action.Name] = action.Description
			}
		}
	}
	return next
}

func runRecipe(ctx context.Context, r *recipe.Recipe, run recipe.Run, folder string) (recipeResult, error) {
	saves := folder != "" && !run.Request.DryRun
	if saves {
		// A folder that cannot be made should be found before anything is sent.
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return recipeResult{}, export.CannotWrite(folder, err)
		}
	}
	result, err := r.Run(ctx, run)
	for i := 0; saves && result != nil && i < len(result.Pictures); i++ {
		picture := &result.Pictures[i]
		var unsaved error
		picture.Path, unsaved = savePicture(folder, picture.Target, picture.Capture)
		if unsaved != nil && err == nil {
			err = surface.AsError(unsaved).After(result.Delivery)
		}
	}
	return recipeResult{result}, err
}

// savePicture numbers the files, and replaces none.
func savePicture(folder, name string, picture *engine.Capture) (string, error) {
	for n := 1; ; n++ {
		path, _ := filepath.Abs(filepath.Join(folder, name+"-"+strconv.Itoa(n)+".png"))
		if _, err := os.Lstat(path); err != nil {
			return path, SavePNG(path, picture.Image)
		}
	}
}

func listRecipes(ctx context.Context, call Call, library *recipe.Library) (recipeListing, error) {
	listing := recipeListing{Recipes: []recipe.Summary{}, Folder: library.Folder}
	var recipes []*recipe.Recipe
	if call.Surface == "" {
		recipes, listing.Problems = library.All()
	} else {
		view, err := call.Engine.Open(ctx, call.Scope(), surface.ObserveOptions{RootOnly: true})
		if err != nil {
			return listing, err
		}
		recipes = library.Matching(view.Surface)
	}
	for _, r := range recipes {
		listing.Recipes = append(listing.Recipes, r.Summary())
	}
	return listing, nil
}
