package config

import (
	"strings"
	"time"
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

func overlayConfig(value any) (Overlay, error) {
	// Zero needs no unit, so people write it without quotes.
	if table, ok := value.(map[string]any); ok {
		for key, setting := range table {
			if strings.EqualFold(key, "countdown") && setting == int64(0) {
				table[key] = "0"
			}
		}
	}
	outline := true
	thumbnail := true
	preview := false
	text := defaultCountdown.String()
	err := readTable("overlay", value, map[string]any{"outline": &outline, "thumbnail": &thumbnail, "preview": &preview, "countdown": &text})
	if err != nil {
		return Overlay{}, err
	}
	countdown, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(text)))
	if err != nil || countdown < 0 || countdown > maxCountdown {
		return Overlay{}, invalid(`overlay.countdown must be a time from 0 to a minute, such as "1.5s"`)
	}
	return Overlay{NoOutline: !outline, NoThumbnail: !thumbnail, Preview: preview, countdown: &countdown}, nil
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
