package ops

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/text/plain"
)

type cookieArgs struct {
	From    string   `json:"from,omitempty" placeholder:"SOURCE" help:"Required: your Chrome profile, by its name or its path."`
	Domain  []string `json:"domain,omitempty" placeholder:"D" help:"Required: the domains to copy, each with its subdomains."`
	Name    []string `json:"name,omitempty" placeholder:"N" help:"Copy only the cookies with these names."`
	Browser string   `json:"browser,omitempty" placeholder:"B" help:"chrome or chromium. Default: the one that you use."`
	Profile string   `json:"profile,omitempty" placeholder:"P" help:"Action's profile to copy into. Default: default."`
}

func importCookiesOp() Op {
	return Define(Spec{
		Name: "browser cookies import", Summary: "Copy chosen sites' cookies from your Chrome to Action's.",
		Examples: []string{"browser cookies import --from Default --domain github.com --dry-run", "browser cookies import --from Work --domain example.com --name sid --profile work"},
		Group:    browserGroup, Effect: Acts, Timeout: approvalTimeout, PersonOnly: true,
	}, func(ctx context.Context, call Call, args *cookieArgs) (browser.CookieImport, error) {
		return call.Browser.ImportCookies(ctx, browser.CookieRequest{
			From: args.From, Browser: args.Browser, Domains: args.Domain, Names: args.Name, Profile: args.Profile, DryRun: call.DryRun,
		})
	}, writeCookies)
}

func writeCookies(w io.Writer, result browser.CookieImport) {
	rows := [][]string{{"DOMAIN", "NAME", "PATH", "EXPIRES"}}
	for _, c := range result.Cookies {
		expires := "in a day (a session cookie)"
		if !c.Expires.IsZero() {
			expires = c.Expires.Local().Format(time.DateOnly)
		}
		rows = append(rows, []string{plain.Line(c.Domain), plain.Line(c.Name), plain.Line(c.Path), expires})
	}
	plain.WriteTable(w, rows, true)
	verb := "Copied"
	if result.DryRun {
		verb = "dry run: copy"
	}
	fmt.Fprintf(w, "%s %d from %s to the profile %s.\n", verb, len(result.Cookies), plain.Line(result.From), result.Profile)
	if len(result.Parents) > 0 {
		fmt.Fprintf(w, "The site is also sent cookies of %s, which --domain did not name.\n", plain.Line(strings.Join(result.Parents, ", ")))
	}
}
