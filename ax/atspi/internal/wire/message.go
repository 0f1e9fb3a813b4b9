package wire

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/godbus/dbus/v5"
)

// largestMessage is the protocol's own limit.
const largestMessage = 128 << 20

type message struct {
	// replyTo is zero unless the message answers a call.
	replyTo            uint32
	failure, signature string
	body               decoder
}

func readMessage(from io.Reader) (m message, err error) {
	var head [fixedHeader]byte
	if _, err := io.ReadFull(from, head[:]); err != nil {
		return m, err
	}
	d := decoder{order: binary.LittleEndian, at: fixedHeader}
	if head[0] == 'B' {
		d.order = binary.BigEndian
	} else if head[0] != 'l' {
		return m, errGarbled
	}
	fieldsEnd := fixedHeader + int64(d.order.Uint32(head[12:]))
	size := (fieldsEnd+7)&^7 + int64(d.order.Uint32(head[4:]))
	if size > largestMessage {
		return m, errGarbled
	}
	d.data, err = readRest(from, head[:], int(size))
	if err != nil {
		return m, err
	}
	for int64(d.at) < fieldsEnd && !d.failed {
		d.align(8)
		code := dbus.HeaderField(d.take(1)[0])
		switch value := d.inVariant(0); code {
		case dbus.FieldReplySerial:
			m.replyTo, _ = value.(uint32)
		case dbus.FieldErrorName:
			m.failure, _ = value.(string)
		case dbus.FieldSignature:
			m.signature, _ = value.(string)
		default:
		}
	}
	d.align(8)
	if d.failed {
		return m, errGarbled
	}
	if kind := dbus.Type(head[1]); kind != dbus.TypeMethodReply && kind != dbus.TypeError {
		m.replyTo = 0
	}
	m.body = d
	return m, nil
}

// readRest does not trust a large size: beyond the first megabyte, it allocates only for bytes that have arrived.
func readRest(from io.Reader, head []byte, size int) ([]byte, error) {
	const trusted = 1 << 20
	data := make([]byte, min(size, trusted))
	if _, err := io.ReadFull(from, data[copy(data, head):]); err != nil || size <= trusted {
		return data, err
	}
	whole := bytes.NewBuffer(data)
	_, err := io.CopyN(whole, from, int64(size-trusted))
	return whole.Bytes(), err
}

func (m message) results() ([]any, error) {
	results := m.body.values(m.signature, 0)
	switch {
	case m.body.failed:
		return nil, errGarbled
	case m.failure != "":
		return nil, dbus.Error{Name: m.failure, Body: results}
	}
	return results, nil
}
