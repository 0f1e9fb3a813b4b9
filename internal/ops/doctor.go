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

// selfTestTimeout allows for three apps to start, and for the person to answer macOS's questions.
const selfTestTimeout = 3 * time.Minute

type doctorArgs struct {
	SelfTest bool `json:"self_test,omitempty" person:"" help:"On macOS, try Finder, Calculator and TextEdit in the background, and print a report to share."`
}

type report struct {
	// Healthy is false when something is broken. A channel that is merely absent does not count.
	Healthy  bool              `json:"healthy"`
	Findings []surface.Finding `json:"findings"`
}

func doctorOp() Op {
	return Define(Spec{
		Name: "doctor", Summary: "Test each channel, and say how to fix it.", Examples: []string{"doctor", "doctor --self-test"},
		Timeout: selfTestTimeout, RunsUnconfigured: true,
	}, diagnose, writeReport)
}

func diagnose(ctx context.Context, call Call, args *doctorArgs) (report, error) {
	if call.Engine == nil {
		return report{}, call.SetupError
	}
	if args.SelfTest {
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
