package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// sharedWriter keeps each message whole.
type sharedWriter struct {
	io.WriteCloser
	mu sync.Mutex
}

func (w *sharedWriter) Write(message []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.WriteCloser.Write(message)
}

// messages reads the lines that are JSON-RPC and answers the others itself. The SDK would end the connection over them.
type messages struct {
	io.Closer
	lines   *bufio.Scanner
	replies io.Writer
	unread  []byte
}

func wellFormed(in io.ReadCloser, replies io.Writer) io.ReadCloser {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxMessage)
	return &messages{Closer: in, lines: lines, replies: replies}
}

func (m *messages) Read(into []byte) (int, error) {
	for len(m.unread) == 0 {
		if !m.lines.Scan() {
			if err := m.lines.Err(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		line := bytes.TrimSpace(m.lines.Bytes())
		if len(line) == 0 {
			continue
		}
		code, fault := faultOf(line)
		if fault == "" {
			m.unread = append(slices.Clip(line), '\n')
			continue
		}
		if _, err := fmt.Fprintf(m.replies, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, fault); err != nil {
			return 0, err
		}
	}
	n := copy(into, m.unread)
	m.unread = m.unread[n:]
	return n, nil
}

func faultOf(line []byte) (code int, fault string) {
	if !json.Valid(line) {
		return jsonrpc.CodeParseError, "the line is not JSON; send one JSON-RPC message a line"
	}
	// A list is a batch, which the SDK judges by the version of the protocol.
	if _, err := jsonrpc.DecodeMessage(line); err != nil && line[0] != '[' {
		return jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC 2.0 message"
	}
	return 0, ""
}
