package jsonc

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/internal/text/userfile"
	"github.com/action-tui/action/surface"
)

const (
	largest = 1 << 20
	deepest = 64
)

// Read parses a file of at most 1 MiB. Every error is InvalidArgs.
func Read(path string) (*Value, error) {
	data, err := userfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, surface.Errorf(surface.InvalidArgs, "there is no file %s", path)
	} else if err != nil {
		return nil, err
	}
	return (&parser{file: &file{path, data}}).document()
}

// Parse is Read for a file's bytes. The name is for errors.
func Parse(name string, data []byte) (*Value, error) { return Peek(name, data) }

// Peek is Parse that stops, and checks no further, once the top object has all these members.
func Peek(name string, data []byte, keys ...string) (*Value, error) {
	if len(data) > largest {
		return nil, surface.Errorf(surface.InvalidArgs, "%s is larger than 1 MiB", name)
	}
	data, err := userfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	return (&parser{file: &file{name, data}, enough: keys}).document()
}

type parser struct {
	*file
	at     int
	enough []string
}

func (p *parser) here() *Value { return &Value{file: p.file, offset: p.at} }

func (p *parser) document() (*Value, error) {
	root, err := p.value(0)
	if err != nil || p.hasEnough(root) {
		return root, err
	}
	if err := p.skipSpace(); err != nil {
		return nil, err
	}
	if p.at < len(p.data) {
		return nil, p.here().Errorf("more follows the end of the JSON").Suggest("Look above for a } or ] too many.")
	}
	return root, nil
}

func (p *parser) hasEnough(root *Value) bool {
	return len(p.enough) > 0 && !slices.ContainsFunc(p.enough, func(key string) bool { return root.Get(key) == nil })
}

func (p *parser) skipSpace() error {
	for p.at < len(p.data) {
		switch rest := p.data[p.at:]; {
		case rest[0] == ' ', rest[0] == '\n', rest[0] == '\t':
			p.at++
		case rest[0] >= utf8.RuneSelf:
			// Text copied from a web page is indented with no-break spaces.
			r, size := utf8.DecodeRune(rest)
			if !unicode.IsSpace(r) {
				return nil
			}
			p.at += size
		case rest[0] != '/':
			return nil
		case bytes.HasPrefix(rest, []byte("//")):
			line, _, _ := bytes.Cut(rest, []byte("\n"))
			p.at += len(line)
		case bytes.HasPrefix(rest, []byte("/*")):
			end := bytes.Index(rest[2:], []byte("*/"))
			if end < 0 {
				return p.here().Errorf("this comment is never closed").Suggest("End it with */.")
			}
			p.at += end + 4
		default:
			return nil
		}
	}
	return nil
}

// take passes any space, and then the character if it is next.
func (p *parser) take(c byte) (bool, error) {
	err := p.skipSpace()
	if err != nil || p.at == len(p.data) || p.data[p.at] != c {
		return false, err
	}
	p.at++
	return true, nil
}

func (p *parser) expected(what, suggestion string) error {
	if p.at == len(p.data) {
		return p.here().Errorf("the file ends where %s should be", what).Suggest("Check that it was saved whole.")
	}
	r, _ := utf8.DecodeRune(p.data[p.at:])
	switch {
	case strings.ContainsRune("'‘’“”„", r):
		suggestion = `Use straight double quotes: ".`
	case r == '#':
		suggestion = "A comment starts with //."
	}
	return p.here().Errorf("found %q where %s should be", r, what).Suggest("%s", suggestion)
}

func (p *parser) value(depth int) (*Value, error) {
	if err := p.skipSpace(); err != nil {
		return nil, err
	}
	v := p.here()
	rest := p.data[p.at:]
	switch {
	case len(rest) == 0:
	case rest[0] == '"':
		return v, p.text(v)
	case rest[0] == '{':
		v.Kind = Object
		return v, p.items(v, '}', depth)
	case rest[0] == '[':
		v.Kind = List
		return v, p.items(v, ']', depth)
	}
	end := bytes.IndexFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,:[]{}"/`, r) })
	if end < 0 {
		end = len(rest)
	}
	v.Text = string(rest[:end])
	switch {
	case strings.EqualFold(v.Text, "null"):
		v.Kind = Null
		v.Text = "null"
	case strings.EqualFold(v.Text, "true"), strings.EqualFold(v.Text, "false"):
		v.Kind = Bool
		v.Text = strings.ToLower(v.Text)
	case json.Valid(rest[:end]):
		v.Kind = Number
	default:
		return nil, p.expected("a value", `Text goes in double quotes, as in "Save".`)
	}
	p.at += end
	return v, nil
}

func (p *parser) text(v *Value) error {
	v.Kind = String
	plain := true
	for p.at++; p.at < len(p.data) && p.data[p.at] != '\n'; p.at++ {
		switch p.data[p.at] {
		case '\\':
			plain = false
			p.at++
		case '"':
			p.at++
			if plain {
				v.Text = string(p.data[v.offset+1 : p.at-1])
			} else if json.Unmarshal(bytes.ReplaceAll(p.data[v.offset:p.at], []byte("\t"), []byte(`\t`)), &v.Text) != nil {
				return v.Errorf("this text has a backslash that escapes nothing, or a control character").Suggest(`Write a backslash as \\.`)
			}
			return nil
		}
	}
	return v.Errorf("this quote is not closed on its line").Suggest(`End the text with ", and write a line break as \n.`)
}

func (p *parser) items(v *Value, closer byte, depth int) error {
	if depth == deepest {
		return v.Errorf("this is nested more than %d deep", deepest).Suggest("Make it flatter.")
	}
	p.at++
	seen := map[string]bool{}
	for separated := true; ; {
		if closed, err := p.take(closer); closed || err != nil {
			return err
		}
		if p.at == len(p.data) {
			return v.Errorf("this %c is never closed", p.data[v.offset]).Suggest("End it with %c.", closer)
		}
		if !separated {
			return p.expected("a comma or "+string(closer), "Put a comma after the item before this.")
		}
		var key *Value
		var err error
		if v.Kind == Object {
			key, err = p.key(seen)
			if err != nil {
				return err
			}
		}
		item, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		item.Key, v.Items = key, append(v.Items, item)
		if depth == 0 && p.hasEnough(v) {
			return nil
		}
		separated, err = p.take(',')
		if err != nil {
			return err
		}
	}
}

func (p *parser) key(seen map[string]bool) (*Value, error) {
	key := p.here()
	if p.data[p.at] != '"' {
		return nil, p.expected("a field's name", `Names go in double quotes, as in "id".`)
	}
	if err := p.text(key); err != nil {
		return nil, err
	}
	folded := strings.ToLower(key.Text)
	if seen[folded] {
		return nil, key.Errorf("%.60q is given twice", key.Text).Suggest("Keep one. Letter case does not tell names apart.")
	}
	seen[folded] = true
	if found, err := p.take(':'); found || err != nil {
		return key, err
	}
	return nil, p.expected("a colon", `Write "name": value.`)
}
