package journal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/action-tui/action/surface"
)

func logError(j *Journal, text string) {
	j.Log(surface.Entry{Kind: surface.EntryConsole, Level: surface.LevelError, Text: text})
}

func errorCount(j *Journal) int {
	if _, errors := j.State(); errors != nil {
		return errors.Count
	}
	return 0
}

func TestChatterIsDroppedAndTheFirstErrorStays(t *testing.T) {
	for _, padding := range []string{"", strings.Repeat("é", LongestText)} {
		var j Journal
		logError(&j, "the cause")
		for i := range 3 * MostEntries {
			j.Log(surface.Entry{Text: fmt.Sprint(i, padding)})
		}
		read := j.Read(surface.JournalQuery{})
		if kept := len(read.Entries); kept > MostEntries || j.messages.bytes > MostBytes || kept+read.DroppedMessages != 3*MostEntries+1 || read.Entries[0].Text != "the cause" {
			t.Errorf("kept %d in %d bytes, dropped %d, and the first is %.20q", kept, j.messages.bytes, read.DroppedMessages, read.Entries[0].Text)
		}
	}
}

func TestOnlyAHotUpdateOfAScriptClearsErrors(t *testing.T) {
	for address, want := range map[string]int{
		"/src/App.tsx?t=17": 0, "/main.1f3.hot-update.js": 0, "/src/App.css?t=17": 1, "/src/Lazy.tsx?t=17": 1, "/src/App.tsx?callback=2": 1,
	} {
		var j Journal
		load := func(path string) {
			j.Asked(path, surface.Exchange{URL: "http://localhost" + path, Type: "script"}, nil)
		}
		load("/src/App.tsx")
		load("/src/App.css")
		logError(&j, "broken")
		load(address)
		if got := errorCount(&j); got != want {
			t.Errorf("after %s there are %d errors, want %d", address, got, want)
		}
	}
}

func TestARejectionThatIsHandledLateIsNoError(t *testing.T) {
	var j Journal
	j.LogRejection("1", surface.Entry{Kind: surface.EntryException, Level: surface.LevelError, Text: "late"})
	j.Forgive("1")
	if errorCount(&j) != 0 {
		t.Error("it still counts")
	}
}

func TestASummaryHasNoToken(t *testing.T) {
	for _, entry := range []surface.Entry{
		{Kind: surface.EntryRequest, Exchange: surface.Exchange{URL: "http://localhost/api?x=hush#hush", Method: "GET", Status: 404}},
		{Text: "Access to fetch at 'http://a.test/me?session=hush' was blocked"}, {Text: "could not load api?key=hush"},
	} {
		if got := Summary(entry); got == "" || strings.Contains(got, "hush") {
			t.Errorf("the summary is %q", got)
		}
	}
}

func TestABodyLosesItsSecrets(t *testing.T) {
	for _, body := range []string{
		`{"user":"mira","nested":{"access_token":"hush"}}`, `{"password": "a\"hush", "user":"mira"}`, "user=mira&password=hush",
		"--x\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\nhush\r\n--x\r\nmira",
	} {
		if got := maskedBody(body); strings.Contains(got, "hush") || !strings.Contains(got, "mira") {
			t.Errorf("%q became %q", body, got)
		}
	}
}

func FuzzWhatAPageLogs(f *testing.F) {
	for _, seed := range []string{"%s%", "%d%%%c%z", "Error: x\n    at f (http://a/b.js:1:2)\n    at <anonymous>", `{"pin":1`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if alone := Format([]Value{{Text: text, IsString: true}}); alone != text {
			t.Errorf("%q alone became %q", text, alone)
		}
		Format([]Value{{Text: text, IsString: true}, {Text: text}})
		maskedBody(text)
		if message, _ := SplitStack(text); !strings.HasPrefix(text, message) {
			t.Errorf("%q has the message %q", text, message)
		}
	})
}
