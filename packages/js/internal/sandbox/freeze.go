package sandbox

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/dop251/goja"
)

// Frozen is the objects that have been frozen for one script. The zero value has none.
type Frozen struct {
	objects map[*goja.Object]bool
	// patterns are the regular expressions among them. Their lastIndex must be writable, so each run starts it at zero.
	patterns []*goja.Object
}

// Has reports whether an object is one of them.
func (f *Frozen) Has(o *goja.Object) bool { return f.objects[o] }

// Thawed throws if the running script has frozen a value.
func (b *Box) Thawed(v goja.Value) {
	if o, ok := v.(*goja.Object); ok && b.frozen.Has(o) {
		panic(b.NewTypeError("Cannot change a frozen object"))
	}
}

// hidden gives the built-ins that no property of the globals leads to.
const hidden = `[[].keys(), ""[Symbol.iterator](), new Map().keys(), new Set().keys(), "".matchAll(/a/g), [].keys().drop(0),
	Iterator.from({next() {}}), Iterator.concat(), Iterator.zip([]), function* () {}].map(Object.getPrototypeOf)`

// Seal freezes the globals and every built-in, and some other objects that all scripts share.
func (b *Box) Seal(shared ...any) error {
	steps := b.limits.Steps
	defer func() { b.limits.Steps = steps }()
	b.limits.Steps = 1 << 30
	return b.Run(b.builtIn, false, func() {
		// An assignment cannot hide a frozen property of a prototype, and these are the ones that scripts do hide.
		open := func(prototype *goja.Object, names ...string) {
			for _, name := range names {
				shared = append(shared, prototype.Get(name))
			}
			b.overridable(prototype, names...)
		}
		open(b.prototype("Object"), b.prototype("Object").GetOwnPropertyNames()...)
		open(b.prototype("Function"), "constructor", "toString")
		open(b.prototype("Array"), "toString")
		for _, name := range []string{"", "Type", "Range", "Syntax", "Reference", "Eval", "URI", "Aggregate"} {
			open(b.prototype(name+"Error"), "constructor", "name", "message", "toString")
		}
		others, err := b.RunString(hidden)
		b.Must(err)
		b.Must(b.Freeze(b.builtIn, b.GlobalObject()))
		b.Must(b.Freeze(b.builtIn, b.NewArray(append(shared, others)...)))
	})
}

// overridable turns a prototype's writable properties into accessors, which let its heirs have their own.
func (b *Box) overridable(prototype *goja.Object, names ...string) {
	for _, name := range names {
		d, ok := b.describe(call(nil, prototype, b.ToValue(name))).(*goja.Object)
		if !ok || d.Get("writable") == nil || !d.Get("writable").ToBoolean() || !d.Get("configurable").ToBoolean() {
			continue
		}
		value := d.Get("value")
		get := b.Function(name, func(goja.FunctionCall) goja.Value { return value })
		set := b.Function(name, func(c goja.FunctionCall) goja.Value {
			if c.This == prototype {
				panic(b.NewTypeError("Cannot assign to read only property '%s'", name))
			}
			b.Must(c.This.ToObject(b.Runtime).DefineDataProperty(name, c.Argument(0), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
			return goja.Undefined()
		})
		b.Must(prototype.DefineAccessorProperty(name, get, set, goja.FLAG_TRUE, goja.FLAG_NOT_SET))
	}
}

// Freeze freezes all that can be reached from a value, and notes it. It fails for what cannot be frozen, such as a typed array.
// Objects that Go implements are left to keep their own rules.
func (b *Box) Freeze(into *Frozen, root goja.Value) error {
	if into.objects == nil {
		into.objects = map[*goja.Object]bool{}
	}
	var found, prototypes []*goja.Object
	reach := func(v goja.Value) {
		if o, ok := v.(*goja.Object); ok && o != nil && !into.objects[o] && !b.builtIn.objects[o] && !hosted(o) {
			into.objects[o], found = true, append(found, o)
		}
	}
	reach(root)
	for i := 0; i < len(found); i++ {
		o := found[i]
		if what := b.unfreezable(o); what != "" && into != b.builtIn {
			return fmt.Errorf("it holds %s, which cannot be frozen; keep an array instead, as from Array.from", what)
		}
		b.Charge(20)
		reach(o.Prototype())
		if prototypes = append(prototypes, o.Prototype()); o.ClassName() == "Function" {
			if p, ok := o.Get("prototype").(*goja.Object); ok {
				prototypes = append(prototypes, p)
			}
		}
		b.members(o, reach)
	}
	if into != b.builtIn {
		done := map[*goja.Object]bool{}
		for _, p := range prototypes {
			if into.objects[p] && !done[p] && p.ClassName() == "Object" {
				done[p] = true
				b.overridable(p, p.GetOwnPropertyNames()...)
			}
		}
	}
	for _, o := range found {
		if o.ClassName() == "RegExp" && o != b.prototype("RegExp") {
			into.patterns = append(into.patterns, o)
			b.seal(call(nil, o))
		} else {
			b.freeze(call(nil, o))
		}
	}
	return nil
}

// members calls reach with all that an object holds, and runs none of its getters.
func (b *Box) members(o *goja.Object, reach func(goja.Value)) {
	var keys []goja.Value
	for _, name := range o.GetOwnPropertyNames() {
		keys = append(keys, b.ToValue(name))
	}
	symbols := b.symbols(call(nil, o)).(*goja.Object)
	for i := range b.Length(symbols) {
		keys = append(keys, symbols.GetIdx(int64(i)))
	}
	for _, key := range keys {
		b.Charge(4)
		if d, ok := b.describe(call(nil, o, key)).(*goja.Object); ok {
			reach(d.Get("value"))
			reach(d.Get("get"))
			reach(d.Get("set"))
		}
	}
	if each := b.collections[o.ExportType()]; each != nil && o.ClassName() != "Array" && o.ClassName() != "Arguments" {
		each(call(o, b.ToValue(func(c goja.FunctionCall) goja.Value {
			reach(c.Argument(0))
			reach(c.Argument(1))
			return goja.Undefined()
		})))
	}
}

func (b *Box) unfreezable(o *goja.Object) string {
	for p := o.Prototype(); p != nil; p = p.Prototype() {
		switch b.Charge(1); {
		case slices.Contains(b.buffers, p):
			return "a typed array or a buffer"
		case p == b.iterators && b.builtIn.objects[o.Prototype()] && o.Prototype() != p && o.Prototype() != b.generators,
			p == b.generators && o.Prototype() != p:
			return "an iterator"
		}
	}
	return ""
}

func hosted(o *goja.Object) bool {
	t := o.ExportType()
	return t != nil && t.Implements(reflect.TypeFor[goja.DynamicObject]())
}

func call(this goja.Value, args ...goja.Value) goja.FunctionCall {
	if this == nil {
		this = goja.Undefined()
	}
	return goja.FunctionCall{This: this, Arguments: args}
}

// FreezeOne is Object.freeze.
func (b *Box) FreezeOne(v goja.Value) goja.Value { return b.freeze(call(nil, v)) }

// Extensible is Object.isExtensible.
func (b *Box) Extensible(v goja.Value) bool { return b.extensible(call(nil, v)).ToBoolean() }
