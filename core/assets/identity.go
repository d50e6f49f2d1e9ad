package assets

import (
	"encoding/hex"
	"fmt"
	"reflect"
	"strings"

	"github.com/zeebo/xxh3"
)

// A Handle refers to an asset of type T. It is a digest of the asset's identity, so it is the same in every run and on
// every machine, and it can be kept in any component. Files hold a path in its place. The zero Handle is none.
type Handle[T any] uint64

// AssetType returns T.
func (Handle[T]) AssetType() reflect.Type { return reflect.TypeFor[T]() }

func isHandle(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[interface{ AssetType() reflect.Type }]())
}

// Named returns a handle for a path or an added asset's name, whether or not there is such an asset. It reads no file and
// needs no system parameter. Prefer [Of.Handle] for files: it lets an error quote any mistyped path, not just a near miss, and its result equals the
// handles that scenes give even after the file has been moved.
func Named[T any](name string) Handle[T] {
	if name == "" {
		return 0
	}
	return Handle[T](keyOf(name))
}

// An ID is an asset's UUID.
type ID [16]byte

// IDFor returns the ID of an asset that was first seen at a path. It is a version 8 UUID, made from the XXH3-128 hash of
// the path in lower case, so two people who add the same file agree on it.
func IDFor(name string) ID {
	var tidied, folded [shortPath]byte
	id := ID(xxh3.Hash128(appendFolded(folded[:0], appendTidy(tidied[:0], name))).Bytes())
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80
	return id
}

// ParseID reads a UUID, with or without its hyphens and braces.
func ParseID(text string) (id ID, err error) {
	digits, err := hex.DecodeString(strings.ReplaceAll(strings.Trim(text, "{} "), "-", ""))
	if err != nil || len(digits) != len(id) {
		return id, fmt.Errorf("%.50q is not a UUID", text)
	}
	return ID(digits), nil
}

// String returns the usual form of a UUID.
func (id ID) String() string {
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

// key is the number in a handle.
func (id ID) key() uint64 { return xxh3.Hash(id[:]) | 1 }

func keyOf(name string) uint64 { return IDFor(name).key() }
