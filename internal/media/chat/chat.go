// Package chat asks a model that the user has named, at an OpenAI-compatible endpoint. There is no default one.
package chat

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/action-tui/action/surface"
)

const maxReplySize = 1 << 20

// Model is the user's settings for one.
type Model struct {
	// Endpoint is the base, such as http://127.0.0.1:11434/v1.
	Endpoint string
	Name     string
	// KeyVariable names the environment variable that holds the API key, if one is needed.
	KeyVariable string
	// AllowRemote lets what is on the screen leave this machine.
	AllowRemote bool
}

// Use words the messages for one job.
type Use struct {
	// Job is as in "the vision model", and Sends as in "pictures of your windows".
	Job, Sends string
	// Instructions are the system message.
	Instructions string
}

// Check reports a fault in the settings.
func (u Use) Check(m Model) error {
	endpoint, err := url.Parse(m.Endpoint)
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" || endpoint.User != nil || m.Name == "" {
		return surface.Errorf(surface.InvalidArgs, "a %s model needs an endpoint and a model", u.Job).
			Suggest(`Write them as endpoint = "http://127.0.0.1:11434/v1" and model = "NAME". A key goes in the variable that api_key_env names.`)
	}
	address, _ := netip.ParseAddr(endpoint.Hostname())
	if !m.AllowRemote && !address.IsLoopback() && !strings.EqualFold(endpoint.Hostname(), "localhost") {
		return surface.Errorf(surface.InvalidArgs, "the %s endpoint %s is not on this machine", u.Job, endpoint.Host).
			Suggest("To send %s there, set allow_remote = true.", u.Sends)
	}
	return nil
}

// Ask sends one message, of text or a list of parts, and returns the answer without the model's thinking.
func (u Use) Ask(ctx context.Context, m Model, content any) (string, error) {
	if err := u.Check(m); err != nil {
		return "", err
	}
	type object = map[string]any
	request := object{
		"model": m.Name, "stream": false,
		"messages": []object{{"role": "system", "content": u.Instructions}, {"role": "user", "content": content}},
	}
	var reply struct {
		Choices []struct{ Message struct{ Content string } }
	}
	if err := u.postPatiently(ctx, m, request, &reply); err != nil {
		return "", err
	}
	if len(reply.Choices) == 0 {
		return "", surface.Errorf(surface.ActionFailed, "the %s model's reply holds no answer", u.Job).Suggest("Its content filter may have withheld it. Try again, or use another model.")
	}
	answer := reply.Choices[0].Message.Content
	if _, afterThought, ok := strings.Cut(answer, "</think>"); ok {
		answer = afterThought
	}
	return answer, nil
}

// post puts nothing that the server said in an error, as it may repeat the key. Any status but 200 is a *refusal.
func (u Use) post(ctx context.Context, m Model, body []byte, into any) error {
	address := strings.TrimSuffix(strings.TrimRight(m.Endpoint, "/"), "/chat/completions") + "/chat/completions"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return surface.AsError(err)
	}
	request.Header.Set("Content-Type", "application/json")
	if key := strings.TrimSpace(os.Getenv(m.KeyVariable)); key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	// Neither a proxy nor a redirect may take the message anywhere else.
	client := http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// Go quotes what it could not parse.
		cause, _, _ := strings.Cut(failed.Err.Error(), ` "`)
		return surface.Errorf(surface.AppUnresponsive, "the %s model did not answer: %s", u.Job, cause).Suggest("Check that it is running, or allow more time with --timeout.")
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return refusalOf(response)
	}
	if json.NewDecoder(io.LimitReader(response.Body, maxReplySize)).Decode(into) != nil {
		return surface.Errorf(surface.ActionFailed, "the %s model's reply is not a chat completion", u.Job)
	}
	return nil
}
