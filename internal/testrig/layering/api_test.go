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
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

var update = flag.Bool("update", false, "add new exported names to testdata/api.txt")

const promisedFile = "testdata/api.txt"

// The file only grows: -update adds lines, and never drops or changes one.
func TestTheGoAPIIsWhatWasPromised(t *testing.T) {
	exported := exportedAPI(t)
	promised := strings.Split(strings.TrimSpace(testrig.Contents(promisedFile)), "\n")
	for _, line := range promised {
		if !slices.Contains(exported, line) {
			t.Errorf("this was promised, and has changed or gone: %s", line)
		}
	}
	for _, line := range exported {
		switch {
		case strings.Contains(line, "internal/"):
			t.Errorf("this lets users depend on an internal package: %s", line)
		case slices.Contains(promised, line):
		case *update:
			promised = append(promised, line)
		default:
			t.Errorf("this is new; unexport it, or promise it for good with -update: %s", line)
		}
	}
	if *update {
		slices.Sort(promised)
		if err := os.WriteFile(promisedFile, []byte(strings.TrimSpace(strings.Join(promised, "\n"))+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// exportedAPI has a line for each name, field and method that another module can use.
func exportedAPI(t *testing.T) (lines []string) {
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
