package chat_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/media/chat"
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
