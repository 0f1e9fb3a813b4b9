package wire

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/godbus/dbus/v5"
)

// maxDepth is the protocol's limit on nesting.
const maxDepth = 64

var errGarbled = errors.New("the app's message is not valid D-Bus")

// decoder reads one message, from whose start values are aligned. After a fault it gives zeros.
type decoder struct {
	order  binary.ByteOrder
	data   []byte
	at     int
	failed bool
}

func (d *decoder) align(to int) { d.take(-d.at & (to - 1)) }

func (d *decoder) take(count int) []byte {
	d.failed = d.failed || count > len(d.data)-d.at
	if d.failed {
		return make([]byte, 8)
	}
	d.at += count
	return d.data[d.at-count : d.at]
}

func (d *decoder) aligned(size int) []byte {
	d.align(size)
	return d.take(size)
}

func (d *decoder) number() uint32 { return d.order.Uint32(d.aligned(4)) }

func (d *decoder) length() int { return int(min(d.number(), largestMessage)) }

func (d *decoder) text(length int) string {
	if ended := d.take(length + 1); !d.failed {
		return string(ended[:length])
	}
	return ""
}

func (d *decoder) signature() string { return d.text(int(d.take(1)[0])) }

// firstType splits a signature. The first part is empty if no whole type starts it.
func firstType(signature string) (first, rest string) {
	open := 0
	for i := range len(signature) {
		switch signature[i] {
		case 'a':
			continue
		case '(', '{':
			open++
		case ')', '}':
			open--
		}
		if open == 0 {
			return signature[:i+1], signature[i+1:]
		} else if open < 0 {
			break
		}
	}
	return "", ""
}

func (d *decoder) values(signature string, depth int) (all []any) {
	for signature != "" && !d.failed {
		first, rest := firstType(signature)
		all = append(all, d.value(first, depth))
		signature = rest
	}
	return all
}

func (d *decoder) inVariant(depth int) any {
	kind, rest := firstType(d.signature())
	d.failed = d.failed || rest != ""
	return d.value(kind, depth+1)
}

// value reads one whole type. A signature comes as a string.
func (d *decoder) value(kind string, depth int) any {
	d.failed = d.failed || kind == "" || depth > maxDepth
	if d.failed {
		return nil
	}
	switch kind[0] {
	case 'y':
		return d.take(1)[0]
	case 'b':
		return d.number() != 0
	case 'n':
		return int16(d.order.Uint16(d.aligned(2)))
	case 'q':
		return d.order.Uint16(d.aligned(2))
	case 'i':
		return int32(d.number())
	case 'u':
		return d.number()
	case 'x':
		return int64(d.order.Uint64(d.aligned(8)))
	case 't':
		return d.order.Uint64(d.aligned(8))
	case 'd':
		return math.Float64frombits(d.order.Uint64(d.aligned(8)))
	case 's':
		return d.text(d.length())
	case 'o':
		return dbus.ObjectPath(d.text(d.length()))
	case 'g':
		return d.signature()
	case 'v':
		return dbus.MakeVariantWithSignature(d.inVariant(depth), dbus.Signature{})
	case 'a':
		return d.array(kind[1:], depth+1)
	case '(', '{':
		// An empty one would take no bytes, and an array of them would never end.
		d.failed = len(kind) == 2
		d.align(8)
		return d.values(kind[1:len(kind)-1], depth+1)
	}
	d.failed = true
	return nil
}

// array gives those that AT-SPI uses a type of their own. Any other is a []any.
func (d *decoder) array(element string, depth int) any {
	switch {
	case element == "s":
		return listOf[string](d, element, depth)
	case element == "i":
		return listOf[int32](d, element, depth)
	case element == "u":
		return listOf[uint32](d, element, depth)
	case element == "{ss}":
		return mapOf[string](d, element, depth)
	case element == "{sv}":
		return mapOf[dbus.Variant](d, element, depth)
	case element[0] == '(':
		return listOf[[]any](d, element, depth)
	}
	return listOf[any](d, element, depth)
}

func listOf[T any](d *decoder, element string, depth int) []T {
	size := d.length()
	switch element[0] {
	case '(', '{', 'x', 't', 'd':
		d.align(8)
	}
	list := []T{}
	for end := d.at + size; d.at < end && !d.failed; {
		item, _ := d.value(element, depth).(T)
		list = append(list, item)
	}
	return list
}

func mapOf[T any](d *decoder, entry string, depth int) map[string]T {
	pairs := listOf[[]any](d, entry, depth)
	if d.failed {
		return nil
	}
	byKey := make(map[string]T, len(pairs))
	for _, pair := range pairs {
		byKey[pair[0].(string)] = pair[1].(T)
	}
	return byKey
}
