// Package page holds the one script through which every browser is observed
// and acted on, and reads what it returns.
package page

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"sync"
)

//go:embed js/*.js
var sources embed.FS

// Script is an expression. Its value is the function (method, json) of js/run.js,
// with state of its own, so a driver evaluates it once for each document.
var Script = sync.OnceValue(func() string {
	// The files are modules for the type checker's sake, and share one scope here.
	moduleWords := regexp.MustCompile(`(?m)^import [^;]*;|^export `)
	names, _ := fs.Glob(sources, "js/*.js")
	var script strings.Builder
	script.WriteString("(() => {\n'use strict';\n")
	for _, name := range names {
		source, _ := sources.ReadFile(name)
		script.Write(moduleWords.ReplaceAll(source, nil))
	}
	return script.String() + "return runMethod;\n})()"
})

//go:embed value.js
var valueSource string

// ValueAsJSON returns the function of value.js.
func ValueAsJSON() string { return Function(valueSource) }

// Function returns a module that exports one function as an expression, whose value is that function.
func Function(module string) string { return strings.Replace(module, "export ", "", 1) }

// IsUserGesture reports a method that runs as a user gesture, so that the page may do what a real click would let it.
func IsUserGesture(method string) bool {
	return method == "makeClick" || method == "makeKeys" || method == "enterText" || method == "chooseOptions"
}
