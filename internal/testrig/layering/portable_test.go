package layering_test

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

// linuxisms are what a stock Mac lacks, or reads in another way.
var linuxisms = map[string]string{
	"Linux's files":   `(^|[^\w.])/(proc|dev/shm)/|/dev/full\b`,
	"another path":    `(^|[^\w/=])/bin/(true|false|env|sed|grep)\b`,
	"a GNU tool":      `(^|[;|&(]|\bexec) *(timeout [0-9]|(setsid|stdbuf|tac|nproc|shuf|flock|getent|pidof)( |\)|$))`,
	"a GNU flag":      `\b(sed -i[ E]|stat -c|readlink -[em]|script( -\w+)* -\w*c |xargs( -\w+)* -d|date -d|touch -d|stty -F|base64 -w|grep -\w*P|head -[nc] ?-[0-9]|sleep inf|cp -\w*T)`,
	"bash 4 or later": `\b(mapfile|readarray|coproc|declare -[Agn]|wait -n|EPOCH(SECONDS|REALTIME))\b|\$\{\w+(,,|\^\^|@Q)\}|&>>`,
	"make 4 or later": `(?m)^(\.ONESHELL|\.SHELLFLAGS|\.RECIPEPREFIX|undefine )|^\w+ *(!=|::=)|\$\(file |^\S.* &:`,
}

func linuxismIn(text string) string {
	for name, pattern := range linuxisms {
		if found := compiled(pattern).FindString(text); found != "" {
			return name + ", " + strconv.Quote(found)
		}
	}
	return ""
}

var patterns = map[string]*regexp.Regexp{}

func compiled(pattern string) *regexp.Regexp {
	if patterns[pattern] == nil {
		patterns[pattern] = regexp.MustCompile(pattern)
	}
	return patterns[pattern]
}

// knowsTheSystem matches a function that skips on a Mac, or does something else there.
var knowsTheSystem = regexp.MustCompile(`LinuxOnly\(|testrig\.StartDesktop\(|runtime\.GOOS`)

// Benchmarks are not part of `make test`, and are left out.
func TestTestsAndScriptsAskNothingThatAMacLacks(t *testing.T) {
	mac := build.Default
	mac.GOOS = "darwin"
	err := filepath.WalkDir(testrig.Root(), func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(testrig.Root(), path)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "node_modules" || name == ".git" || name == "bin" || name == "bench"):
			return fs.SkipDir
		case strings.HasSuffix(name, "_test.go") && entry.Name() != "portable_test.go":
			if builds, _ := mac.MatchFile(filepath.Dir(path), entry.Name()); builds {
				checkTest(t, name, testrig.Contents(path))
			}
		case isScript(name):
			checkScript(t, name, testrig.Contents(path))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func isScript(name string) bool {
	return strings.HasPrefix(name, "scripts/") || strings.HasPrefix(name, ".ci/") || name == "Makefile" || compiled(`\.(sh|bash|tmux)$`).MatchString(name)
}

func checkScript(t *testing.T, name, text string) {
	// A script that asks for the version of bash has a way for each.
	if strings.Contains(text, "It needs Linux") || strings.Contains(text, "BASH_VERSINFO") {
		return
	}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if found := linuxismIn(line); found != "" && !strings.HasPrefix(line, "#") {
			t.Errorf("%s:%d uses %s", name, i+1, found)
		}
	}
}

func checkTest(t *testing.T, name, source string) {
	places := token.NewFileSet()
	file, err := parser.ParseFile(places, name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			return !knowsTheSystem.MatchString(source[places.Position(node.Pos()).Offset:places.Position(node.End()).Offset])
		case *ast.BasicLit:
			text, _ := strconv.Unquote(node.Value)
			if found := linuxismIn(text); found != "" {
				t.Errorf("%s uses %s. Write it so that a Mac can run it, or call testrig.LinuxOnly first", places.Position(node.Pos()), found)
			}
		}
		return true
	})
}

func TestLinuxismsAreToldFromPortableLines(t *testing.T) {
	for line, isLinuxism := range map[string]bool{
		"cat /proc/1/stat": true, "a; timeout 5 b": true, "sed -i s/a/b/ f": true, "stat -c %s f": true, "script -q -c sh /dev/null": true,
		"exec /bin/true": true, "mapfile -t a": true, "A != date": true, "sleep infinity": true,
		"wait --timeout 5s": false, "/usr/bin/true": false, "sed s/a/b/": false, "script -q /dev/null sh": false, "[ $a != b ]": false,
	} {
		if found := linuxismIn(line); (found != "") != isLinuxism {
			t.Errorf("%q gave %q", line, found)
		}
	}
}
