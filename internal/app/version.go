package app

import (
	"context"
	"fmt"
	"io"
	"runtime"

	"github.com/action-tui/action/internal/ops"
)

// version is set by the Makefile.
var version = "dev"

// Version names this build.
func Version() string { return version }

type build struct {
	Version string `json:"version"`
	Go      string `json:"go"`
	OS      string `json:"os"`
	Arch    string `json:"arch"`
}

func versionOp() ops.Op {
	return ops.Define(ops.Spec{Name: "version", Summary: "Print the version.", Examples: []string{"version"}, RunsUnconfigured: true},
		func(context.Context, ops.Call, *struct{}) (build, error) {
			return build{Version: version, Go: runtime.Version(), OS: runtime.GOOS, Arch: runtime.GOARCH}, nil
		}, func(w io.Writer, b build) {
			fmt.Fprintf(w, "action-tui %s (%s, %s/%s)\n", b.Version, b.Go, b.OS, b.Arch)
		})
}
