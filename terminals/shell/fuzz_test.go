package shell

import (
	"bytes"
	"encoding/json"
	"io"
	"sync/atomic"
	"testing"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func FuzzHostsReply(f *testing.F) {
	folder := testrig.Dir(f)
	listener, err := sockets.Folder(folder).Listen(socketPrefix + "a")
	if err != nil {
		f.Fatal(err)
	}
	defer listener.Close()
	var says atomic.Value
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_, _ = conn.Write(append(bytes.Clone(says.Load().([]byte)), "\n\n"...))
			_, _ = io.Copy(io.Discard, conn)
			_ = conn.Close()
		}
	}()
	const hello = `{"Version":1,"Instance":"i"}` + "\n"
	f.Add([]byte(hello + `{"State":{"Text":"$ ls\nhttp://a.example/b\n","Cols":9,"Rows":3,"Col":1,"Row":2,"Program":"sh","ExitCode":1}}`))
	f.Add([]byte(hello + `{"State":{"Text":"Go on? [y/N]","Cols":-1,"Rows":-1,"Col":-5,"Row":99,"Exited":0}}`))
	f.Add([]byte(hello + `{"Error":{"code":"TIMEOUT","message":"m"}}`))
	f.Fuzz(func(t *testing.T, said []byte) {
		says.Store(said)
		observation, err := New(Options{SocketFolder: folder}).Observe(t.Context(), surface.Surface{ID: "shell:a"}, surface.ObserveOptions{Colour: true})
		if err == nil && (observation.Tree == nil || observation.Surface.ID != "shell:a") {
			t.Fatalf("saw %+v", observation)
		}
	})
}

// Whatever a caller sends, the host answers a request that it can read, and goes on serving.
func FuzzCallersRequest(f *testing.F) {
	folder := testrig.Dir(f)
	host, err := Start(Program{Args: []string{"sh", "-c", "stty raw -echo; seq 99; exec cat >/dev/null"}, SocketFolder: folder})
	if err != nil {
		f.Fatal(err)
	}
	defer host.Close()
	f.Add([]byte(`{"Op":"rows","From":-9223372036854775808,"To":9223372036854775807}`))
	f.Add([]byte(`{"Op":"send","Data":"YQ==","Bracketed":true,"Expires":"2999-01-01T00:00:00Z"}`))
	f.Add([]byte(`{"Op":"watch"}{"Op":"output"}`))
	f.Fuzz(func(t *testing.T, sent []byte) {
		var answers bytes.Buffer
		host.serve(testrig.Scripted(sent, &answers))
		if json.NewDecoder(bytes.NewReader(sent)).Decode(new(request)) == nil && bytes.Count(answers.Bytes(), []byte("\n")) < 2 {
			t.Fatalf("only %q came back", answers.Bytes())
		}
	})
}
