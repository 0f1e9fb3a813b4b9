package task_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

const (
	draft    = "Draft ready: Mira | London | flexible=true"
	modelKey = "made-up-key"
	// reporter has a page tell the test what it receives.
	reporter = `<script>
const tell = (text) => { const r = new XMLHttpRequest(); r.open("POST", "/tell", false); r.send(text); };
addEventListener("input", (e) => tell("input " + e.target.id));
addEventListener("click", (e) => e.target.localName == "button" && tell("click " + e.target.textContent));
addEventListener("submit", () => tell(draft.value));
</script>`
)

// tripSteps is the way to the draft, on the page and in the window.
var tripSteps = []string{`fill textbox "Traveler name" with traveler_name`, `select "London" in combobox "City"`, `click checkbox "Flexible dates"`, `click button "Prepare draft"`}

// site serves pages and a mock model, and keeps what both are told.
type site struct {
	*httptest.Server
	mu      sync.Mutex
	pages   map[string]string
	told    []string
	prompts []string
	// answer, if set, replaces the model's way through tripSteps.
	answer string
}

func newSite(t *testing.T) *site {
	s := &site{pages: map[string]string{"/trip.html": testrig.Contents(filepath.Join(testrig.Root(), "examples/trip/trip.html"))}}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	switch page := s.pages[r.URL.Path]; {
	case r.URL.Path == "/tell":
		s.told = append(s.told, string(body))
	case r.URL.Path == "/v1/chat/completions" && r.Header.Get("Authorization") == "Bearer "+modelKey:
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": map[string]string{"content": s.choose(body)}}}})
	case strings.HasPrefix(page, "http"):
		http.Redirect(w, r, page, http.StatusFound)
	default:
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, page, reporter)
	}
}

func (s *site) choose(body []byte) string {
	var request struct{ Messages [2]struct{ Content string } }
	var prompt struct{ Steps, Choices []string }
	_ = json.Unmarshal(body, &request)
	_ = json.Unmarshal([]byte(request.Messages[1].Content), &prompt)
	if s.prompts = append(s.prompts, request.Messages[1].Content); s.answer != "" {
		return s.answer
	}
	for _, choice := range prompt.Choices {
		if number, words, _ := strings.Cut(choice, ". "); slices.Contains(tripSteps, words) {
			return "<think>Not 9.</think>\n" + number + "."
		}
	}
	return "none"
}

func (s *site) change(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *site) page(name, html string) string {
	s.change(func() { s.pages["/"+name] = html })
	return s.URL + "/" + name
}

// received checks what the pages have told since the last call.
func (s *site) received(t *testing.T, want ...string) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.told, want) {
		t.Errorf("the pages received %q, want %q", s.told, want)
	}
	s.told = nil
}

// setUpModel gives a home the manual's settings, with the site's model and the optional lines.
func (s *site) setUpModel(t *testing.T, home string) {
	settings := testrig.Example(t, "docs/tasks.md", "[tasks]").
		With("http://127.0.0.1:11434", s.URL, "# api_key_env", "api_key_env", "MY_KEY", "MODEL_KEY", "# allow_remote", "allow_remote")
	write(t, filepath.Join(home, "config.toml"), settings.Text)
}

// tripFile is the example, with something else in place of its page.
func tripFile(t *testing.T, place string) string {
	example := testrig.Contents(filepath.Join(testrig.Root(), "examples/trip/trip.json"))
	return write(t, filepath.Join(t.TempDir(), "trip.json"), strings.Replace(example, `"page": { "url": "./trip.html" }`, place, 1))
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
