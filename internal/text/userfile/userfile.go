// Package userfile reads the files that people write, however their editor saved them.
package userfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/action-tui/action/surface"
)

const (
	largest = 1 << 20
	deepest = 64
)

// Read returns a file as UTF-8 with LF line ends. A missing file is fs.ErrNotExist.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, largest+1))
	}
	switch {
	case err != nil:
		return nil, surface.Errorf(surface.InvalidArgs, "%v", err)
	case len(data) > largest:
		return nil, surface.Errorf(surface.InvalidArgs, "%s is larger than 1 MiB", path)
	}
	return Decode(path, data)
}

// Decode accepts UTF-8 and UTF-16, with or without a byte order mark, and any line ends.
func Decode(name string, data []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		data, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) {
			return nil, surface.Errorf(surface.InvalidArgs, "%s:%d: this line is not UTF-8", name, number).Suggest("Save the file as UTF-8.")
		}
	}
	return data, nil
}

// CheckNesting refuses a decoded document whose tables and lists go more than 64 deep.
func CheckNesting(name string, document any) error {
	if tooDeep(document, deepest) {
		return surface.Errorf(surface.InvalidArgs, "%s is nested more than %d deep", name, deepest)
	}
	return nil
}

func tooDeep(value any, room int) bool {
	var inside []any
	switch value := value.(type) {
	case []any:
		inside = value
	case map[string]any:
		for _, item := range value {
			inside = append(inside, item)
		}
	default:
		return false
	}
	for _, item := range inside {
		if room == 0 || tooDeep(item, room-1) {
			return true
		}
	}
	return room == 0
}
