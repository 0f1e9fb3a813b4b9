package testrig

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Chromium returns a value for ACTION_BROWSER: the machine's Chrome, able to reach nothing but loopback.
func Chromium(t testing.TB) string {
	t.Helper()
	Outside(t, "chromium")
	script := filepath.Join(Root(), "internal", "testrig", "testdata", "chromium")
	if exec.Command(script, "--installed").Run() != nil {
		missingApp(t, "Chrome")
	}
	return script
}

// ChromiumWithSites is Chromium to which each host, over https, means the handler on loopback.
func ChromiumWithSites(t testing.TB, handler http.Handler, hosts ...string) string {
	t.Helper()
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	var rules strings.Builder
	for _, host := range hosts {
		fmt.Fprintf(&rules, "MAP %s %s, ", host, server.Listener.Addr())
	}
	key := sha256.Sum256(server.Certificate().RawSubjectPublicKeyInfo)
	program := filepath.Join(Dir(t), "chromium")
	script := fmt.Sprintf("#!/bin/sh\nexec %q --host-resolver-rules='%sMAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --ignore-certificate-errors-spki-list=%s \"$@\"\n",
		Chromium(t), &rules, base64.StdEncoding.EncodeToString(key[:]))
	if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return program
}
