package chat

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	mostRetries  = 2
	firstPause   = 250 * time.Millisecond
	longestPause = 20 * time.Second
)

// fixedTemperature holds each Model that has refused a temperature, as reasoning models do.
var fixedTemperature sync.Map

// refusal is what Action takes from a reply that is not 200. It keeps none of the server's words.
type refusal struct {
	status int
	// pause is what Retry-After asks for, or negative.
	pause                           time.Duration
	namesTemperature, isOutOfCredit bool
}

func (r *refusal) Error() string { return strconv.Itoa(r.status) + " " + http.StatusText(r.status) }

// refusalOf looks for words, since servers that copy OpenAI's errors give them many shapes.
func refusalOf(response *http.Response) *refusal {
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxReplySize))
	r := &refusal{status: response.StatusCode, pause: -1, isOutOfCredit: bytes.Contains(body, []byte("insufficient_quota"))}
	if r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity {
		r.namesTemperature = bytes.Contains(body, []byte("temperature"))
	}
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 32); err == nil {
		r.pause = time.Duration(seconds) * time.Second
	}
	return r
}

func (r *refusal) mayPass() bool {
	return !r.isOutOfCredit && (r.status == http.StatusRequestTimeout || r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError)
}

func (r *refusal) advice() string {
	switch {
	case r.isOutOfCredit:
		return "The account has no credit left."
	case r.status == http.StatusUnauthorized, r.status == http.StatusForbidden:
		return "Check the key in the variable that api_key_env names."
	case r.status == http.StatusNotFound:
		return "Check the endpoint and the model's name in the settings."
	case r.mayPass():
		return "Try again later."
	}
	return ""
}

// postPatiently asks at temperature 0 if the model allows that, and asks again after a fault that may pass.
func (u Use) postPatiently(ctx context.Context, m Model, request map[string]any, into any) error {
	if _, isFixed := fixedTemperature.Load(m); !isFixed {
		request["temperature"] = 0
	}
	retries := 0
	for {
		body, _ := json.Marshal(request)
		err := u.post(ctx, m, body, into)
		refused, ok := errors.AsType[*refusal](err)
		switch {
		case !ok:
			return err
		case refused.namesTemperature && request["temperature"] != nil:
			fixedTemperature.Store(m, true)
			delete(request, "temperature")
		case refused.mayPass() && retries < mostRetries && pauseAfter(ctx, refused, retries):
			retries++
		default:
			return surface.Errorf(surface.ActionFailed, "the %s model answered %v", u.Job, refused).Suggest("%s", refused.advice())
		}
	}
}

// pauseAfter is false at once if the pause would use up the caller's time.
func pauseAfter(ctx context.Context, refused *refusal, retries int) bool {
	pause := refused.pause
	if pause < 0 {
		pause = firstPause << retries
	}
	deadline, hasDeadline := ctx.Deadline()
	if pause > longestPause || hasDeadline && pause >= time.Until(deadline) {
		return false
	}
	return wait.Sleep(ctx, pause)
}
