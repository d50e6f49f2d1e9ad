package scene

import (
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// store puts what a file can hold of a value into the resource, and leaves its other fields alone.
func (t *Type) store(value reflect.Value) {
	if t.Schema.Kind != schema.Struct || t.Schema.Serialized() {
		t.facts.Resource.Set(value)
		return
	}
	for _, f := range t.Schema.Fields {
		if f.Saved {
			t.facts.Resource.FieldByIndex(f.Index).Set(value.FieldByIndex(f.Index))
		}
	}
}

// A formerValue is a resource as it was before a scene set it.
type formerValue struct {
	name    string
	version int
	// exact is the codec's bytes, if it takes the type. JSON rounds colours and refuses what is out of bounds,
	// but it outlasts a change to the type between a save and a load.
	exact, json string
	fingerprint uint64
}

func (t *Type) remember() (formerValue, error) {
	var w schema.Writer
	err := w.Value(t.Schema, t.facts.Resource)
	former := formerValue{name: t.Name, version: t.History.Version(), json: string(w.Bytes)}
	var e codec.Encoder
	if t.codec.Encode(&e, t.facts.Resource.Addr().UnsafePointer(), 1) == nil {
		former.exact, former.fingerprint, err = string(e.Bytes), t.codec.Fingerprint(), nil
	}
	return former, err
}

func (t *Type) putBack(former formerValue) error {
	if t.codec.Err() == nil && former.fingerprint == t.codec.Fingerprint() && former.version == t.History.Version() {
		value := reflect.New(t.Schema.Go)
		if t.codec.Decode(&codec.Decoder{Bytes: []byte(former.exact)}, value.UnsafePointer(), 1) == nil {
			t.store(value.Elem())
			return nil
		}
	}
	value := aging{of: t, value: archetypes.Resolve(t.facts.Default, nil)}
	from, err := document.Parse(t.Name, []byte(former.json))
	if err == nil {
		err = value.reach(former.version, true)
	}
	if err == nil {
		err = value.read(from, nil)
	}
	if err == nil {
		err = value.upgrade(t.History.Version())
	}
	if err == nil {
		t.store(value.value)
	}
	return err
}
