package companion

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

const (
	// Chrome hangs up on a host that sends more than 1 MB at once. Quoting a piece of JSON can double it.
	largestPiece = 400 << 10
	// largestAnswer is Chrome's own limit in the other direction.
	largestAnswer = 64 << 20
)

// port implements cdp.Transport over native messaging: each message follows its length.
type port struct {
	in  io.Reader
	out io.Writer
}

type piece struct {
	Piece string `json:"piece"`
	Last  bool   `json:"last,omitempty"`
}

func (p port) Send(message []byte) error {
	if len(message) <= largestPiece {
		return p.frame(message)
	}
	for len(message) > 0 {
		cut := min(largestPiece, len(message))
		for cut < len(message) && !utf8.RuneStart(message[cut]) {
			cut--
		}
		data, _ := json.Marshal(piece{Piece: string(message[:cut]), Last: cut == len(message)})
		if err := p.frame(data); err != nil {
			return err
		}
		message = message[cut:]
	}
	return nil
}

func (p port) frame(data []byte) error {
	_, err := p.out.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(data))), data...))
	return err
}

func (p port) Receive() ([]byte, error) {
	var size uint32
	if err := binary.Read(p.in, binary.NativeEndian, &size); err != nil {
		return nil, err
	}
	if size > largestAnswer {
		return nil, fmt.Errorf("a message of %d bytes is not from Chrome", size)
	}
	message := make([]byte, size)
	_, err := io.ReadFull(p.in, message)
	return message, err
}
