package mcp_test

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestItOutlivesBadLinesAndLeavesNoSession(t *testing.T) {
	server := testrig.StartTmux(t)
	pane := server.Showing("here")
	command := exec.CommandContext(t.Context(), testrig.Binary(t), "mcp")
	command.Env = server.Env
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	replies := bufio.NewReader(out)
	for _, turn := range [][2]string{
		{`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}`, "serverInfo"},
		{`{bad`, "-32700"},
		{"\r\n" + `{"id":2}`, "-32600"},
		{`{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"snapshot","arguments":{"session":"x","surface":"tmux:` + pane + `"}}}` + "\r", "terminal"},
	} {
		fmt.Fprintln(in, turn[0])
		if reply, err := replies.ReadString('\n'); !strings.Contains(reply, turn[1]) {
			t.Fatalf("%s got %s, %v", turn[0], reply, err)
		}
	}
	_ = in.Close()
	if err := command.Wait(); err != nil {
		t.Fatal(err)
	}
	if listed := (testrig.CLI{T: t, Env: server.Env}).Run("session", "list").Stdout; strings.Contains(listed, "mcp-") {
		t.Error(listed)
	}
}
