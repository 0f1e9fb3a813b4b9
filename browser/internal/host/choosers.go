package host

import (
	"context"
	"strconv"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
)

var _ driver.ChooserHolder = Client{}

// HoldChoosers implements driver.ChooserHolder. It is ActionNotSupported if the browser's driver does not.
func (c Client) HoldChoosers(ctx context.Context, at driver.Frame, haveFiles bool) error {
	return c.do(ctx, request{Method: "hold", Frame: at, Accept: haveFiles})
}

// ReleaseChoosers implements driver.ChooserHolder.
func (c Client) ReleaseChoosers(ctx context.Context, at driver.Frame, paths []string, wait time.Duration) (bool, error) {
	answer, err := c.call(ctx, request{Method: "release", Frame: at, Paths: paths, Settle: wait})
	return answer.body == "true", err
}

func (s *Server) choosers(ctx context.Context, r request) (string, error) {
	holder, ok := s.Browser.(driver.ChooserHolder)
	if !ok {
		return "", driver.Unsupported("this browser", "answer a file chooser").Suggest("Open the page in Chrome or Firefox, or choose the files by hand.")
	}
	if r.Method == "hold" {
		return "", holder.HoldChoosers(ctx, r.Frame, r.Accept)
	}
	asked, err := holder.ReleaseChoosers(ctx, r.Frame, r.Paths, r.Settle)
	return strconv.FormatBool(asked), err
}
