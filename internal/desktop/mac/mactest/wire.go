package mactest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"unicode/utf16"

	"github.com/action-tui/action/internal/desktop/mac"
)

// The kinds of standin.h.
const (
	kindString = 7 + iota
	kindStyled
	kindArray
	kindDictionary
	kindNumber
	kindBoolean
	kindURL
	kindNull
	kindElement
	kindValue
	_
	kindSource
	kindData = 99
)

// The types of AXValue.
const (
	valuePoint = 1 + iota
	valueSize
	valueRect
	valueRange
	valueError
)

// Size is a CGSize.
type Size struct{ W, H float64 }

// Styled is an attributed string.
type Styled string

// URL is a CFURL. Path is the form that a file reference URL resolves to.
type URL struct{ Text, Path string }

// handle is an element or a run loop source, as C knows it.
type handle [2]int64

type header struct {
	Kind, Count int64
	ID          handle
	Number      [4]float64
}

func (d *Desktop) encode(out *bytes.Buffer, value any) {
	var h header
	var payload any
	var items []any
	pack := func(kind int64, numbers ...float64) {
		h.Kind = kindValue
		h.ID[0] = kind
		copy(h.Number[:], numbers)
	}
	switch v := value.(type) {
	case nil:
		h.Kind = kindNull
	case string:
		units := utf16.Encode([]rune(v))
		h.Kind = kindString
		h.Count = int64(len(units))
		payload = units
	case []byte:
		h.Kind = kindData
		h.Count = int64(len(v))
		payload = v
	case bool:
		h.Kind = kindBoolean
		if v {
			h.Number[0] = 1
		}
	case int:
		h.Kind = kindNumber
		h.Number[0] = float64(v)
	case float64:
		h.Kind = kindNumber
		h.Number[0] = v
	case mac.Point:
		pack(valuePoint, v.X, v.Y)
	case Size:
		pack(valueSize, v.W, v.H)
	case mac.Rect:
		pack(valueRect, v.X, v.Y, v.W, v.H)
	case mac.Range:
		pack(valueRange, float64(v.Location), float64(v.Length))
	case Code:
		pack(valueError, float64(v))
	case Styled:
		h.Kind = kindStyled
		items = []any{string(v)}
	case URL:
		h.Kind = kindURL
		items = []any{v.Text}
		if v.Path != "" {
			items = append(items, v.Path)
		}
	case *Node:
		h.Kind = kindElement
		h.ID = d.handleOf(v)
	case []*Node:
		h.Kind = kindArray
		for _, node := range v {
			items = append(items, node)
		}
	case []any:
		h.Kind = kindArray
		items = v
	case map[string]any:
		h.Kind = kindDictionary
		for key, item := range v {
			items = append(items, key, item)
		}
	default:
		panic(fmt.Sprintf("the stand-in has no type for %T", value))
	}
	h.Count += int64(len(items))
	words := []uint64{uint64(h.Kind), uint64(h.Count), uint64(h.ID[0]), uint64(h.ID[1]), 0, 0, 0, 0}
	for i, number := range h.Number {
		words[4+i] = math.Float64bits(number)
	}
	// A buffer takes any write.
	_ = binary.Write(out, binary.NativeEndian, words)
	if payload != nil {
		_ = binary.Write(out, binary.NativeEndian, payload)
	}
	for _, item := range items {
		d.encode(out, item)
	}
}

func decode(in io.Reader) (any, error) {
	var raw [8]int64
	if err := binary.Read(in, binary.NativeEndian, raw[:]); err != nil {
		return nil, err
	}
	kind := raw[0]
	count := raw[1]
	id := handle{raw[2], raw[3]}
	number := func(i int) float64 { return math.Float64frombits(uint64(raw[4+i])) }
	switch kind {
	case kindString:
		units := make([]uint16, count)
		err := binary.Read(in, binary.NativeEndian, units)
		return string(utf16.Decode(units)), err
	case kindNumber:
		return number(0), nil
	case kindBoolean:
		return number(0) != 0, nil
	case kindElement, kindSource:
		return id, nil
	case kindValue:
		if id[0] == valueRange {
			return mac.Range{Location: int64(number(0)), Length: int64(number(1))}, nil
		}
		return mac.Point{X: number(0), Y: number(1)}, nil
	case kindArray:
		items := make([]any, count)
		for i := range items {
			var err error
			items[i], err = decode(in)
			if err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	return nil, nil
}
