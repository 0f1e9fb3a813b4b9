package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/surface"
)

type report struct {
	// Healthy is false when something is broken. A channel that is merely absent does not count.
	Healthy  bool              `json:"healthy"`
	Findings []surface.Finding `json:"findings"`
}

type doctorArgs struct {
	SelfTest bool `json:"self_test,omitempty" person:"" help:"On macOS, try Finder, Calculator and TextEdit in the background, and print a report to share."`
}

// selfTestTimeout allows for three apps to start, and for the person to answer macOS's questions.
const selfTestTimeout = 3 * time.Minute

func reportOf(findings []surface.Finding) report {
	return report{Healthy: !slices.ContainsFunc(findings, func(f surface.Finding) bool { return f.Health == surface.Broken }), Findings: findings}
}

func (a *App) doctorOp() ops.Op {
	return ops.Define(ops.Spec{
		Name: "doctor", Summary: "Test each channel, and say how to fix it.", Examples: []string{"doctor", "doctor --self-test"},
		Timeout: selfTestTimeout, RunsUnconfigured: true,
	},
		func(ctx context.Context, call ops.Call, args *doctorArgs) (report, error) {
			if a.Engine == nil {
				return report{}, a.Open(Options{})
			}
			if args.SelfTest {
				findings, err := a.selfTest(ctx)
				return reportOf(findings), err
			}
			ctx, cancel := context.WithTimeout(ctx, cmp.Or(time.Duration(call.Timeout), ops.ReadTimeout))
			defer cancel()
			findings := append(a.Engine.Diagnose(ctx), tesseract().Diagnose(ctx), a.stage.diagnose(ctx), a.diagnoseConfig(), a.diagnoseState())
			return reportOf(findings), nil
		}, writeReport)
}

func (a *App) diagnoseConfig() surface.Finding {
	path := a.Folders.ConfigFile()
	config, err := loadConfig(path)
	if err == nil && a.CheckKeys != nil {
		err = a.CheckKeys(config.Keys)
	}
	if err != nil {
		return surface.FindingOf("settings", err)
	}
	if _, err := os.Stat(path); err != nil {
		path = "the defaults; there is no " + path
	}
	return surface.Finding{Name: "settings", Health: surface.Healthy, Detail: path}
}

func (a *App) diagnoseState() surface.Finding {
	snapshot := session.NewSnapshot()
	scratch := "doctor-" + snapshot.ID
	err := a.Store.Save(scratch, snapshot)
	if err == nil {
		err = a.Store.Remove(scratch)
	}
	if err != nil {
		return surface.FindingOf("state", err)
	}
	return surface.Finding{Name: "state", Health: surface.Healthy, Detail: a.Folders.State}
}

func writeReport(w io.Writer, r report) {
	width := 0
	for _, finding := range r.Findings {
		width = max(width, len(finding.Name))
	}
	for _, finding := range r.Findings {
		fmt.Fprintf(w, "%-6s  %-*s  %s\n", finding.Health, width, finding.Name, finding.Detail)
		if finding.Fix != "" {
			// A sentence a line keeps a long fix in its column, and a command whole.
			fmt.Fprintf(w, "%*s  %s\n", width+8, "fix:", strings.ReplaceAll(finding.Fix, ". ", ".\n"+strings.Repeat(" ", width+10)))
		}
	}
}
