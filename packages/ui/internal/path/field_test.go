package path

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/weft-engine/weft/core/schema"
)

// A recording can name a field that is no longer, or never was, one that a widget writes.
func TestStoreLeavesAListAlone(t *testing.T) {
	list := []int{7}
	f := Field{Kind: List, Type: &schema.Type{Go: reflect.TypeOf(list)}}
	if f.Store(unsafe.Pointer(&list), Value{Number: 3}); len(list) != 1 || list[0] != 7 {
		t.Errorf("the list is %v", list)
	}
}
