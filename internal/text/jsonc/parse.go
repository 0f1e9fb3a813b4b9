package jsonc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/action-tui/action/internal/text/userfile"
	"github.com/action-tui/action/surface"
)

// Read parses a file of at most 1 MiB. Every error is InvalidArgs.
// After a syntax error the value holds what came before it, if anything, so that a broken file can still be told by its id.
func Read(path string) (*Value, error) {
	text, err := userfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, surface.Errorf(surface.InvalidArgs, "there is no file %s", path)
	}
	if err != nil {
		return nil, err
	}
	return (&source{name: path, text: text}).parse()
}

// Parse is Read for a file's bytes. The name is for errors.
func Parse(name string, data []byte) (*Value, error) {
	if len(data) > userfile.MaxSize {
		return nil, surface.Errorf(surface.InvalidArgs, "%s is larger than 1 MiB", name)
	}
	return ParseAnySize(name, data)
}

// ParseAnySize is Parse for a caller with a size limit of its own.
func ParseAnySize(name string, data []byte) (*Value, error) {
	text, err := userfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	return (&source{name: name, text: text}).parse()
}

// Terms word the errors about JSON that no person has before them, such as a command's arguments.
// These errors name the field, where those of a file give a line.
type Terms struct {
	// Root names the whole document, as in "click".
	Root string
	// Field is what a member of an object is called, as in "field" or "setting".
	Field string
	// Kinds replace the usual wording of some kinds.
	Kinds map[Kind]string
}

// Parse reads JSON in UTF-8, whose errors will be in these terms.
func (t Terms) Parse(data []byte) (*Value, error) {
	return (&source{text: data, terms: &t}).parse()
}

// source is one document. It has either a name or terms.
type source struct {
	name  string
	terms *Terms
	text  []byte
}

func (s *source) at(offset int) *Value { return &Value{source: s, offset: offset} }

func (s *source) parse() (*Value, error) {
	tidy, unfinished := s.tidy()
	tree, err := hujson.Parse(tidy)
	if err == nil && unfinished == nil {
		return s.convert(tree, nil)
	}
	start, _ := s.convert(tree, nil)
	if unfinished != nil && (err == nil || errors.Is(err, io.ErrUnexpectedEOF)) {
		return start, unfinished
	}
	return start, s.explain(tidy, err)
}

func (s *source) convert(node hujson.Value, parent *Value) (*Value, error) {
	v := &Value{source: s, offset: node.StartOffset, parent: parent}
	switch content := node.Value.(type) {
	case *hujson.Object:
		v.Kind = Object
		for _, member := range content.Members {
			key, keyErr := s.convert(member.Name, v)
			item, itemErr := s.convert(member.Value, v)
			if err := cmp.Or(keyErr, itemErr); err != nil {
				return v, err
			}
			item.Key = key
			v.Items = append(v.Items, item)
		}
	case *hujson.Array:
		v.Kind = List
		for _, element := range content.Elements {
			item, err := s.convert(element, v)
			if err != nil {
				return v, err
			}
			v.Items = append(v.Items, item)
		}
	case hujson.Literal:
		v.Kind = literalKinds[content.Kind()]
		if v.Kind == String {
			return v, v.unquote(s.text[node.StartOffset:node.EndOffset])
		}
		v.Text = string(content)
	}
	return v, nil
}

var literalKinds = map[hujson.Kind]Kind{'n': Null, 't': Bool, 'f': Bool, '0': Number, '"': String}

// unquote takes a string as the person wrote it, which may be with tabs.
func (v *Value) unquote(quoted []byte) error {
	if !bytes.ContainsRune(quoted, '\\') {
		v.Text = string(quoted[1 : len(quoted)-1])
	} else if json.Unmarshal(bytes.ReplaceAll(quoted, []byte("\t"), []byte(`\t`)), &v.Text) != nil {
		return v.badEscape()
	}
	return nil
}

func (v *Value) badEscape() error {
	return v.Errorf("this text has a backslash that escapes nothing, or a control character").Suggest(`Write a backslash as \\.`)
}

// explain rewords an error of hujson, which gives the position and the cause only as text.
func (s *source) explain(tidy []byte, err error) error {
	var line, column, offset int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	for range line - 1 {
		offset += bytes.IndexByte(tidy[offset:], '\n') + 1
	}
	offset += max(column-1, 0)
	here := s.at(offset)
	found, _ := utf8.DecodeRune(s.text[offset:])
	before := bytes.TrimSpace(tidy[:offset])

	expected := "a value"
	advice := `Text goes in double quotes, as in "Save".`
	switch cause := err.Error(); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return here.Errorf("the file ends where a value should be").Suggest("Check that it was saved whole.")
	case strings.Contains(cause, `invalid literal: "`):
		return here.badEscape()
	case strings.HasSuffix(cause, "after top-level value"):
		return here.Errorf("more follows the end of the JSON").Suggest("Look above for a } or ] too many.")
	case strings.HasSuffix(cause, "after object name"):
		expected = "a colon"
		advice = `Write "name": value.`
	case strings.Contains(cause, "after object value"):
		expected = "a comma or }"
		advice = "Put a comma after the item before this."
	case strings.Contains(cause, "after array value"):
		expected = "a comma or ]"
		advice = "Put a comma after the item before this."
	case bytes.HasSuffix(before, []byte("{")):
		expected = "a field's name"
		advice = `Names go in double quotes, as in "id".`
	case bytes.HasSuffix(before, []byte(",")):
		expected = "the next item"
		advice = `Names and text go in double quotes, as in "name": "Save".`
	}
	switch {
	case strings.ContainsRune("'‘’“”„", found):
		advice = `Use straight double quotes: ".`
	case found == '#':
		advice = "A comment starts with //."
	case found == 0:
		advice = "Save the file as UTF-8."
	}
	return here.Errorf("found %q where %s should be", found, expected).Suggest("%s", advice)
}
