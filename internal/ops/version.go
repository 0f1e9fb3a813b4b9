package ops

import (
	"context"
	"fmt"
	"io"
	"runtime"
)

// Version names this build. The Makefile sets it.
var Version = "dev"

type build struct {
	Version string `json:"version"`
	Go      string `json:"go"`
	OS      string `json:"os"`
	Arch    string `json:"arch"`
}

func versionOp() Op {
	return Define(Spec{Name: "version", Summary: "Print the version.", Examples: []string{"version"}, RunsUnconfigured: true},
		func(context.Context, Call, *struct{}) (build, error) {
			return build{Version: Version, Go: runtime.Version(), OS: runtime.GOOS, Arch: runtime.GOARCH}, nil
		}, func(w io.Writer, b build) {
			fmt.Fprintf(w, "action-tui %s (%s, %s/%s)\n", b.Version, b.Go, b.OS, b.Arch)
		})
}
