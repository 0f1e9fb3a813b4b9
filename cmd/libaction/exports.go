//go:build linux || darwin

package main

/*
#include <stdlib.h>
#include "action.h"

// With const in cgo's declarations too, the compiler holds them to the header.
typedef const char text;
*/
import "C"

import (
	"sync"
	"unsafe"

	"github.com/action-tui/action/surface"
)

var (
	opened engines
	// replies holds the pointers that the caller has yet to free.
	replies sync.Map
)

//export action_abi_version
func action_abi_version() C.uint32_t { return C.ACTION_ABI_MAJOR<<16 | C.ACTION_ABI_MINOR }

//export action_open
func action_open(options *C.text, engine *C.action_engine, reply **C.char) C.int {
	if engine != nil {
		*engine = 0
	}
	return respond(reply, "open", func() ([]byte, error) {
		if engine == nil {
			return nil, surface.Errorf(surface.InvalidArgs, "the pointer that receives the engine is NULL")
		}
		chosen, err := readOptions(C.GoString(options))
		if err != nil {
			return nil, err
		}
		handle, err := opened.open(chosen...)
		*engine = C.action_engine(handle)
		return nil, err
	})
}

//export action_call
func action_call(engine C.action_engine, operation, arguments *C.text, reply **C.char) C.int {
	name := C.GoString(operation)
	return respond(reply, name, func() ([]byte, error) {
		if operation == nil {
			return nil, surface.Errorf(surface.InvalidArgs, "the operation is NULL")
		}
		return opened.call(uint64(engine), name, C.GoString(arguments))
	})
}

//export action_close
func action_close(engine C.action_engine) C.int {
	_, err := guarded("close", func() ([]byte, error) { return nil, opened.close(uint64(engine)) })
	return status(err)
}

//export action_free
func action_free(reply *C.char) C.int {
	if _, live := replies.LoadAndDelete(uintptr(unsafe.Pointer(reply))); !live && reply != nil {
		return C.ACTION_INVALID
	}
	C.free(unsafe.Pointer(reply))
	return C.ACTION_OK
}

func respond(reply **C.char, command string, run func() ([]byte, error)) C.int {
	if reply == nil {
		return C.ACTION_INVALID
	}
	envelope, err := guarded(command, run)
	*reply = C.CString(string(envelope))
	replies.Store(uintptr(unsafe.Pointer(*reply)), nil)
	return status(err)
}

func status(err error) C.int {
	switch surface.CodeOf(err) {
	case "":
		return C.ACTION_OK
	case surface.InvalidArgs:
		return C.ACTION_INVALID
	default:
		return C.ACTION_FAILED
	}
}
