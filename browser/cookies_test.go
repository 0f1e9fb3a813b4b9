package browser_test

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/browser/internal/chrome"
	"github.com/action-tui/action/browser/internal/cookies"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// Each value in these tests has this in it.
const hush = "hush-hush"

// jar is a site that sets the cookies in its query, and passes on those sent to a page called show.
type jar struct {
	*httptest.Server
	sent chan string
}

func newJar(t *testing.T) jar {
	sent := make(chan string, 16)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Set-Cookie"] = r.URL.Query()["set"]
		if strings.HasSuffix(r.URL.Path, "/show") {
			pairs := strings.Split(r.Header.Get("Cookie"), "; ")
			slices.Sort(pairs)
			sent <- strings.ReplaceAll(strings.Join(pairs, " "), hush, "")
		}
		fmt.Fprint(w, "<title>Jar</title>")
	}))
	t.Cleanup(server.Close)
	return jar{server, sent}
}

// receives checks what a page of the jar is sent, on 127.0.0.1 or localhost.
func (j jar) receives(r *rig, host, path, want string) {
	r.T.Helper()
	r.OK(nil, "browser", "open", strings.Replace(j.URL, "127.0.0.1", host, 1)+path, "--timeout=90s")
	if got := <-j.sent; got != want {
		r.T.Errorf("%s%s was sent %q, want %q", host, path, got, want)
	}
}

func filesIn(folder string) map[string]string {
	files := map[string]string{}
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[path] = testrig.Contents(path)
		}
		return nil
	})
	return files
}

// imports runs the command, and checks that it left the source alone and told no value.
func (r *rig) imports(source string, flags ...string) testrig.Exit {
	r.T.Helper()
	before, trace := filesIn(source), filepath.Join(r.dir, "trace")
	exit := r.Run(append([]string{"browser", "cookies", "import", "--trace", trace, "--trace-text"}, flags...)...)
	if told := exit.Stdout + exit.Stderr + testrig.Contents(trace); strings.Contains(told, hush) || strings.Contains(told, "made-up") {
		r.T.Errorf("%q told a secret: %s", flags, told)
	}
	if after := filesIn(source); !maps.Equal(before, after) {
		r.T.Errorf("%q changed the source, which has %q", flags, slices.Sorted(maps.Keys(after)))
	}
	return exit
}

func TestCookiesThatChromeWroteAreImported(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("the tests' Chrome has a mock keychain there, whose key cannot be asked for")
	}
	r, site := newRig(t), newJar(t)
	r.do("browser", "profile", "create", "source")
	set := func(host string, lines ...string) {
		query := "/?"
		for _, line := range lines {
			query += "&set=" + strings.NewReplacer(";", "%3B", " ", "+", "$", hush).Replace(line+"; Max-Age=3600")
		}
		r.OK(nil, "browser", "open", strings.Replace(site.URL, "127.0.0.1", host, 1)+query, "--profile", "source", "--timeout=90s")
	}
	set("localhost", "sid=$1; HttpOnly; SameSite=Strict", "deep=$2; Path=/in", "__Host-a=$3; Secure; Path=/", "part=$4; Secure; Partitioned; SameSite=None", "ads=$5")
	set("127.0.0.1", "sid=$6")
	host := parentOf(r.pages()[0].PID)
	r.do("browser", "close")
	testrig.Until(t, "the source to be saved", func() bool { return !isAlive(host) })

	var list struct{ Profiles []struct{ Path string } }
	r.OK(&list, "browser", "profile", "list")
	source := filepath.Join(list.Profiles[0].Path, "Default")
	flags := []string{"--from", source, "--domain", "localhost", "--name", "sid,deep,__Host-a,part"}
	if exit := r.imports(source, append(flags, "--dry-run", "--json")...); !strings.Contains(exit.Stdout, `"__Host-a"`) {
		t.Errorf("the dry run gave %+v", exit)
	}
	if r.OK(&list, "browser", "profile", "list"); len(list.Profiles) != 1 {
		t.Errorf("the dry run made a profile: %v", list)
	}
	if exit := r.imports(source, flags...); !strings.Contains(exit.Stdout, "Copied 4") {
		t.Fatalf("it gave %+v", exit)
	}
	site.receives(r, "localhost", "/show", "__Host-a=3 part=4 sid=1")
	site.receives(r, "localhost", "/in/show", "__Host-a=3 deep=2 part=4 sid=1")
	site.receives(r, "127.0.0.1", "/show", "")
	r.OK(nil, "browser", "open", strings.Replace(r.URL, "127.0.0.1", "localhost", 1)+"/cookie.html", longTimeout)
	r.heard("cookie:__Host-a=" + hush + "3; part=" + hush + "4")
	r.Refused(surface.NotActionable, append([]string{"browser", "cookies", "import"}, flags...)...)
	r.Refused(surface.InvalidArgs, append([]string{"browser", "cookies", "import", "--profile", "source"}, flags...)...)
}

// madeProfile is open in another program, with all its rows still in the write-ahead log.
type madeProfile struct {
	folder  string
	version int
	run     func(string) string
}

func makeProfile(t *testing.T, folder string, version int) madeProfile {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	p := madeProfile{folder, version, testrig.SQLite(t, filepath.Join(folder, "Cookies"))}
	p.run(fmt.Sprintf(`PRAGMA journal_mode=wal; CREATE TABLE meta(key LONGVARCHAR NOT NULL UNIQUE PRIMARY KEY, value LONGVARCHAR);
		INSERT INTO meta VALUES ('version', %d);
		CREATE TABLE cookies(host_key, name, encrypted_value, value DEFAULT '', path DEFAULT '/', expires_utc DEFAULT 0, is_secure DEFAULT 0)`, version))
	return p
}

func (p madeProfile) add(host, name, format, password string, rounds int) {
	data := []byte(hush + format)
	if hash := sha256.Sum256([]byte(host)); p.version >= 24 {
		data = append(hash[:], data...)
	}
	padding := 16 - len(data)%16
	data = append(data, bytes.Repeat([]byte{byte(padding)}, padding)...)
	key, _ := pbkdf2.Key(sha1.New, password, []byte("saltysalt"), rounds, 16)
	block, _ := aes.NewCipher(key)
	cipher.NewCBCEncrypter(block, bytes.Repeat([]byte(" "), 16)).CryptBlocks(data, data)
	p.run(fmt.Sprintf("INSERT INTO cookies(host_key, name, encrypted_value) VALUES ('%s', '%s', x'%x%x')", host, name, format, data))
}

// standInKeyStores puts programs first on the PATH that know one made-up key each.
func standInKeyStores(t *testing.T) {
	folder := t.TempDir()
	for program, question := range map[string]string{"secret-tool": "lookup application chromium", "security": "find-generic-password -w -s Chrome Safe Storage"} {
		script := fmt.Sprintf("#!/bin/sh\necho made-up-%s\n[ \"$*\" = '%s' ]\n", program, question)
		if err := os.WriteFile(filepath.Join(folder, program), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
}

func TestCookiesOfEachFormat(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the command reads only the formats of the system that it runs on")
	}
	standInKeyStores(t)
	r, site := newRig(t), newJar(t)
	data := filepath.Join(r.dir, ".config", "chromium")
	work, old := makeProfile(t, filepath.Join(data, "Profile 1"), 24), makeProfile(t, filepath.Join(data, "Default"), 23)
	state := `{"profile":{"info_cache":{"Default":{"name":"Me"},"Profile 1":{"name":"Work"},"Profile 2":{"name":"me"}}}}`
	if err := os.WriteFile(filepath.Join(data, "Local State"), []byte(state), 0o600); err != nil {
		t.Fatal(err)
	}
	work.add("localhost", "basic", "v10", "peanuts", 1)
	work.add("localhost", "keyring", "v11", "made-up-secret-tool", 1)
	work.add("localhost", "expired", "v10", "peanuts", 1)
	work.run("UPDATE cookies SET expires_utc = 13000000000000000 WHERE name = 'expired'")
	work.add("127.0.0.1", "fine", "v10", "peanuts", 1)
	work.add("127.0.0.1", "other", "v11", "another key", 1)
	work.add("127.0.0.1", "flatpak", "v12", "", 1)
	work.add(".example.test", "above", "v10", "peanuts", 1)
	old.add("localhost", "old", "v10", "peanuts", 1)
	old.add("localhost", "__Host-not-secure", "v10", "peanuts", 1)
	old.run("INSERT INTO cookies(host_key, name, value) VALUES ('localhost', 'bare', '" + hush + "')")

	for _, step := range [][2]string{
		{"--from work", "--domain example.com"},
		{"--domain localhost", "--from"},
		{"--from work --domain com", "shared by many sites"},
		{"--from play --domain localhost", `"Work" (Profile 1)`},
		{"--from me --domain localhost", "AMBIGUOUS_TARGET"},
		{"--from " + data + " --domain localhost", "Profile Path"},
		{"--from work --domain app.example.test", "Try --domain example.test"},
		{"--from work --domain 127.0.0.1 --name fine,other", `does not open the cookie "other"`},
		{"--from work --domain 127.0.0.1 --name fine,flatpak", "ACTION_NOT_SUPPORTED"},
		{"--from work --domain 127.0.0.1 --dry-run", "dry run: copy 3"},
		{"--from work --domain LocalHost,example.test", "Copied 3"},
		{"--from default --domain localhost", "2 of 3 cookies were copied"},
	} {
		if exit := r.imports(data, strings.Fields(step[0])...); !strings.Contains(exit.Stdout+exit.Stderr, step[1]) {
			t.Errorf("%s gave %+v", step[0], exit)
		}
	}
	r.Refused(surface.PermDenied, "browser", "cookies", "import", "--from", work.folder, "--domain", "localhost", "--browser", "chrome")
	r.importsAsAMac()
	site.receives(r, "localhost", "/show", "bare= basic=v10 keyring=v11 mac=v10 old=v10")
	site.receives(r, "127.0.0.1", "/show", "")
}

// importsAsAMac takes the command's steps with the keyring of macOS.
func (r *rig) importsAsAMac() {
	t := r.T.(*testing.T)
	mac := makeProfile(t, filepath.Join(r.dir, "mac"), 24)
	mac.add("localhost", "mac", "v10", "made-up-security", 1003)
	list, _ := cookies.Allow([]string{"localhost"}, nil)
	found, err := cookies.Select(t.Context(), cookies.File(mac.folder), list)
	if err != nil {
		t.Fatal(err)
	}
	value, err := (&cookies.Keyring{App: "Chrome", System: "darwin"}).Open(t.Context(), found.Cookies[0])
	if err != nil {
		t.Fatal(err)
	}
	var made struct{ Profile struct{ Path string } }
	r.OK(&made, "browser", "profile", "create", "default")
	for _, setting := range r.Env {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	if _, err := chrome.SetCookies(t.Context(), made.Profile.Path, found.Cookies, []string{value}); err != nil {
		t.Fatal(err)
	}
}
