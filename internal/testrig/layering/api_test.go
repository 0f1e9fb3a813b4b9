package layering_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

var promise = flag.String("promise", "", "add the exported names that match this pattern to testdata/api.txt")

// promisedFile holds the Go names that the manual and the examples show, and the types that it takes to use them.
const promisedFile = "testdata/api.txt"

func promisedLines() []string {
	return strings.Split(strings.TrimSpace(testrig.Contents(promisedFile)), "\n")
}

// The file only grows: -promise adds lines, and never drops or changes one.
func TestThePromisedGoNamesHold(t *testing.T) {
	exported := exportedAPI(t)
	promised := promisedLines()
	if *promise != "" {
		wanted := regexp.MustCompile(*promise)
		promised = append(promised, slices.DeleteFunc(slices.Clone(exported), func(line string) bool { return !wanted.MatchString(line) })...)
		slices.Sort(promised)
		promised = slices.Compact(promised)
		testrig.Write(t, promisedFile, strings.Join(promised, "\n")+"\n")
	}
	for _, line := range promised {
		if !slices.Contains(exported, line) {
			t.Errorf("this was promised, and has changed or gone: %s", line)
		}
		if strings.Contains(line, "internal/") {
			t.Errorf("this lets users depend on an internal package: %s", line)
		}
	}
}

var qualifiedName = regexp.MustCompile(`\b(?:action|engine|surface|task|conformance|ui|shell)\.[A-Z]\w+`)

func TestTheGoNamesThatUsersAreShownArePromised(t *testing.T) {
	promised := "\n" + strings.NewReplacer("\nengine/", "\n", "\nterminals/", "\n").Replace(testrig.Contents(promisedFile))
	for _, pattern := range []string{"README.md", "docs/*.md", "example_test.go", "examples/*/*.go"} {
		files, _ := filepath.Glob(filepath.Join(testrig.Root(), pattern))
		if len(files) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
		for _, file := range files {
			for _, name := range qualifiedName.FindAllString(testrig.Contents(file), -1) {
				if !strings.Contains(promised, "\n"+name+" ") {
					t.Errorf("%s shows %s; add it with -promise", filepath.Base(file), name)
				}
			}
		}
	}
}

// exportedAPI has a line for each name, field and method that another module can use.
func exportedAPI(t *testing.T) (lines []string) {
	testrig.Outside(t, "go")
	list := exec.Command("go", "list", "-export", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}} {{.Export}}{{end}}`, "./...")
	list.Dir = testrig.Root()
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(output)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if strings.Contains(path, "/internal/") {
			continue
		}
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) { return os.Open(file) }).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, part := range describe(object) {
					lines = append(lines, shortPath(pkg)+"."+name+part)
				}
			}
		}
	}
	return lines
}

func shortPath(pkg *types.Package) string {
	return strings.TrimPrefix(strings.TrimPrefix(pkg.Path(), module), "github.com/action-tui/")
}

var parameterName = regexp.MustCompile(`(\(|, )\w+ `)

// spell leaves out the names of parameters, which are free to change.
func spell(of types.Type) string {
	return parameterName.ReplaceAllString(types.TypeString(of, shortPath), "$1")
}

func describe(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf(" const %s = %s", spell(object.Type()), object.Val().ExactString())}
	case *types.TypeName:
		return describeType(object.Type())
	default:
		return []string{" " + spell(object.Type())}
	}
}

func describeType(named types.Type) (parts []string) {
	switch shape := named.Underlying().(type) {
	case *types.Interface:
		// It is one line, since a method more would break whoever implements it.
		var methods []string
		for method := range shape.Methods() {
			methods = append(methods, method.Name()+strings.TrimPrefix(spell(method.Type()), "func"))
		}
		return []string{" interface { " + strings.Join(methods, "; ") + " }"}
	case *types.Struct:
		parts = []string{" struct"}
		for i := range shape.NumFields() {
			if field := shape.Field(i); field.Exported() {
				part := fmt.Sprintf(".%s %s %s", field.Name(), spell(field.Type()), shape.Tag(i))
				if field.Embedded() {
					part += "embedded"
				}
				parts = append(parts, strings.TrimSpace(part))
			}
		}
	default:
		parts = []string{" type " + spell(shape)}
	}
	for selection := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if method := selection.Obj(); method.Exported() && len(selection.Index()) == 1 {
			parts = append(parts, "."+method.Name()+" "+spell(method.Type()))
		}
	}
	return parts
}
