package ops

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
)

// doctorTimeout allows for the self-test's apps to start, or for the person to answer each of macOS's questions.
const doctorTimeout = 6 * time.Minute

type doctorArgs struct {
	SelfTest bool `json:"self_test,omitempty" person:"" help:"Try a sample program and a notification, on macOS also Finder, Calculator and TextEdit, and print a report to share."`
	Fix      bool `json:"fix,omitempty" person:"" help:"On macOS, ask for each missing permission."`
}

type report struct {
	// Healthy is false when something is broken. A channel that is merely absent does not count.
	Healthy  bool              `json:"healthy"`
	Findings []surface.Finding `json:"findings"`
}

func doctorOp() Op {
	return Define(Spec{
		Name: "doctor", Summary: "Test each channel, and say how to fix it.", Examples: []string{"doctor", "doctor --fix", "doctor --self-test"},
		Timeout: doctorTimeout, RunsUnconfigured: true,
	}, diagnose, writeReport)
}

func diagnose(ctx context.Context, call Call, args *doctorArgs) (report, error) {
	if call.Engine == nil {
		return report{}, call.SetupError
	}
	switch {
	case args.Fix && args.SelfTest:
		return report{}, surface.Errorf(surface.InvalidArgs, "--fix and --self-test do not go together").Suggest("Run --fix first.")
	case args.Fix:
		findings, err := call.Doctor.Fix(ctx, cmp.Or(call.Stream, io.Discard))
		return reportOf(findings), err
	case args.SelfTest:
		findings, err := call.Doctor.SelfTest(ctx)
		return reportOf(findings), err
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(time.Duration(call.Timeout), ReadTimeout))
	defer cancel()
	return reportOf(call.Doctor.Diagnose(ctx)), nil
}

func reportOf(findings []surface.Finding) report {
	broken := slices.ContainsFunc(findings, func(f surface.Finding) bool { return f.Health == surface.Broken })
	return report{Healthy: !broken, Findings: findings}
}

func writeReport(w io.Writer, r report) {
	width := 0
	for _, finding := range r.Findings {
		width = max(width, len(finding.Name))
	}
	for _, finding := range r.Findings {
		fmt.Fprintf(w, "%-6s  %-*s  %s\n", finding.Health, width, finding.Name, finding.Detail)
		if finding.Fix != "" {
			// One sentence to a line keeps a long fix in its column without breaking a command.
			fmt.Fprintf(w, "%*s  %s\n", width+8, "fix:", strings.ReplaceAll(finding.Fix, ". ", ".\n"+strings.Repeat(" ", width+10)))
		}
	}
}
