package chat_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/media/chat"
	"github.com/action-tui/action/surface"
)

func TestAServerThatEchoesTheKeyCannotPutItInAnError(t *testing.T) {
	t.Setenv("MODEL_KEY", "made-up-key\n")
	for _, reply := range []string{"%s\r\n\r\n", "HTTP/1.1 %s\r\n\r\n", "HTTP/1.1 200 OK\r\n%s\r\n\r\n", "HTTP/1.1 401 %s\r\n\r\n", "HTTP/1.1 200 OK\r\n\r\n%s"} {
		heard := make(chan string, 1)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
			heard <- key
			conn, _, _ := http.NewResponseController(w).Hijack()
			fmt.Fprintf(conn, reply, key)
			_ = conn.Close()
		}))
		_, err := chat.Use{Job: "test"}.Ask(t.Context(), chat.Model{Endpoint: server.URL, Name: "mock", KeyVariable: "MODEL_KEY"}, "Hello")
		server.Close()
		if err == nil || strings.Contains(err.Error(), "made-up-key") || len(heard) != 1 || <-heard != "made-up-key" {
			t.Errorf("%q gave %v", reply, err)
		}
	}
}

// scripted answers in turn with "STATUS BODY", and keeps each request's body.
func scripted(t *testing.T, retryAfter string, replies ...string) (model chat.Model, asked chan string) {
	asked = make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		status, body, _ := strings.Cut(replies[min(len(asked), len(replies)-1)], " ")
		asked <- string(request)
		code, _ := strconv.Atoi(status)
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return chat.Model{Endpoint: server.URL, Name: "mock"}, asked
}

const yes = `200 {"choices":[{"message":{"content":"yes"}}]}`

func TestAModelThatRefusesATemperatureIsAskedWithout(t *testing.T) {
	model, asked := scripted(t, "", `400 {"error":{"message":"Only the default is supported.","param":"temperature","code":"unsupported_value"}}`, yes)
	for range 2 {
		if answer, err := (chat.Use{}).Ask(t.Context(), model, "Hello"); answer != "yes" {
			t.Fatal(err)
		}
	}
	for _, want := range []bool{true, false, false} {
		if request := <-asked; strings.Contains(request, `"temperature":0`) != want {
			t.Errorf("it asked %s", request)
		}
	}
}

func TestOnlyAPassingFaultIsTriedAgain(t *testing.T) {
	for _, c := range []struct {
		retryAfter string
		replies    []string
		requests   int
		want       string
	}{
		{"0", []string{"429", "503", yes}, 3, "yes"},
		{"0", []string{"500"}, 3, "answered 500"},
		{"3600", []string{"429"}, 1, "answered 429"},
		{"0", []string{`429 {"error":{"code":"insufficient_quota"}}`}, 1, "credit"},
		{"0", []string{`400 {"error":{"param":"messages","code":400}}`}, 1, "answered 400"},
		{"0", []string{`400 {"error":"temperature is not supported"}`}, 2, "answered 400"},
		{"0", []string{"401"}, 1, "api_key_env"},
		{"0", []string{`200 {"choices":[]}`}, 1, "no answer"},
	} {
		model, asked := scripted(t, c.retryAfter, c.replies...)
		got, err := chat.Use{Job: "test"}.Ask(t.Context(), model, "Hello")
		if err != nil {
			got = err.Error() + surface.AsError(err).Suggestion
		}
		if !strings.Contains(got, c.want) || len(asked) != c.requests {
			t.Errorf("%q gave %q after %d requests", c.replies, got, len(asked))
		}
	}
}
