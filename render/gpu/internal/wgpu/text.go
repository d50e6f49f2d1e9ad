package wgpu

import (
	"strings"
	"unsafe"
)

// Text returns a view of s, which must be valid UTF-8.
func Text(s string) StringView {
	if s == "" {
		return StringView{}
	}
	return StringView{Data: unsafe.StringData(s), Length: uintptr(len(s))}
}

// Label returns a view of s without the bytes that the library cannot take in a name. It
// allocates only if there are any.
func Label(s string) StringView {
	return Text(strings.ReplaceAll(strings.ToValidUTF8(s, "?"), "\x00", "?"))
}

// String returns a copy of the text.
func (v StringView) String() string {
	if v.Length == 0 {
		return ""
	}
	return string(unsafe.Slice(v.Data, v.Length))
}

// foreign returns the library's own memory as a slice. Rust gives an empty string the address 1,
// which Go's stack scanner would reject, so the address stays an integer until it has a length.
func foreign(address, length uintptr) []byte {
	if length == 0 {
		return nil
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), length)
}
