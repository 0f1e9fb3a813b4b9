package config

import (
	"strings"
	"time"

	"github.com/action-tui/action/internal/text/jsonc"
)

const (
	defaultCountdown = 1500 * time.Millisecond
	maxCountdown     = time.Minute
)

// Overlay is the [overlay] table. Its zero value is the defaults.
type Overlay struct {
	NoOutline, NoThumbnail, Preview bool
	countdown                       *time.Duration
}

// DecodeValue reads the table.
func (c *Overlay) DecodeValue(v *jsonc.Value) error {
	table := struct {
		Outline   bool `json:"outline"`
		Thumbnail bool `json:"thumbnail"`
		Preview   bool `json:"preview"`
		// Countdown may be a number too: zero needs no unit, so people write it without quotes.
		Countdown *jsonc.Value `json:"countdown"`
	}{Outline: true, Thumbnail: true}
	if err := v.Decode(&table); err != nil {
		return err
	}
	*c = Overlay{NoOutline: !table.Outline, NoThumbnail: !table.Thumbnail, Preview: table.Preview}
	if table.Countdown == nil {
		return nil
	}
	countdown, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(table.Countdown.Text)))
	if err != nil || countdown < 0 || countdown > maxCountdown {
		return invalid(`overlay.countdown must be a time from 0 to a minute, such as "1.5s"`)
	}
	c.countdown = &countdown
	return nil
}

// Countdown is how long a warning shows.
func (c Overlay) Countdown() time.Duration {
	if c.countdown == nil {
		return defaultCountdown
	}
	return *c.countdown
}

// MinTimeout is the shortest timeout that leaves room for the countdown and then the action.
func (c Overlay) MinTimeout() time.Duration { return c.Countdown() + 500*time.Millisecond }
