// Package offstack gives native code a safe address for bytes that may be on a goroutine's stack.
//
// A stack can move whenever a function is called, so its addresses cannot be passed on as
// integers. Letting every slice escape would cost callers an allocation, and copying every slice
// would slow large uploads, so this package copies only those that are on the stack.
package offstack

import "unsafe"

// Scratch holds the copies. The zero value is ready to use.
type Scratch struct {
	bytes []byte
}

// Bytes returns data's contents in memory that does not move: data itself, or a copy that lasts
// until the next call. Data does not escape, and must not be retained through the result.
func (s *Scratch) Bytes(data []byte) []byte {
	if p := fixed(unsafe.SliceData(data)); p != nil {
		return unsafe.Slice(p, len(data))
	}
	s.bytes = append(s.bytes[:0], data...)
	return s.bytes
}
