package sandbox

import (
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// objectCost is the steps for a new object, where a step is about eight bytes.
const objectCost = 40

func (b *Box) object(global string) *goja.Object { return b.Get(global).(*goja.Object) }

func (b *Box) prototype(global string) *goja.Object {
	return b.object(global).Get("prototype").(*goja.Object)
}

func (b *Box) define(o *goja.Object, name string, v goja.Value) {
	b.Must(o.DefineDataProperty(name, v, goja.FLAG_NOT_SET, goja.FLAG_NOT_SET, goja.FLAG_NOT_SET))
}

// methods returns the names of an object's own functions.
func (b *Box) methods(o *goja.Object) []string {
	return slices.DeleteFunc(o.GetOwnPropertyNames(), func(name string) bool {
		return name == "constructor" || Raw(b.describe(call(nil, o, b.ToValue(name))).(*goja.Object).Get("value")) == nil
	})
}

// A wrapper stands in for a built-in, and returns the call that it is to get.
type wrapper = func(c goja.FunctionCall) goja.FunctionCall

// wrap has before called first for some methods, and their results checked and charged for.
func (b *Box) wrap(o *goja.Object, before wrapper, names ...string) {
	for _, name := range names {
		b.define(o, name, b.wrapped(o.Get(name), before))
	}
}

func (b *Box) wrapped(function goja.Value, before wrapper) goja.Value {
	original := Raw(function)
	return b.Function(function.(*goja.Object).Get("name").String(), func(c goja.FunctionCall) goja.Value {
		if before != nil {
			c = before(c)
		}
		result := original(c)
		if o, ok := result.(*goja.Object); !ok || o != c.This {
			b.chargeFor(result)
		}
		return result
	})
}

func (b *Box) chargeFor(made goja.Value) {
	if s, ok := made.(goja.String); ok {
		b.Charge(1 + b.Length(s)/8)
	} else if o, ok := made.(*goja.Object); ok && o.ClassName() == "Array" {
		b.Charge(objectCost/2 + 2*b.Length(o))
	}
}

// with returns a call with one argument replaced. The old list is part of the interpreter's stack.
func with(c goja.FunctionCall, index int, v goja.Value) goja.FunctionCall {
	args := slices.Clone(c.Arguments)
	for len(args) <= index {
		args = append(args, goja.Undefined())
	}
	args[index] = v
	return goja.FunctionCall{This: c.This, Arguments: args}
}

// metered has the results of a callback charged for, since the built-in is going to copy them.
func (b *Box) metered(c goja.FunctionCall, index int) goja.FunctionCall {
	callback := Raw(c.Argument(index))
	if callback == nil {
		return c
	}
	return with(c, index, b.ToValue(func(c goja.FunctionCall) goja.Value {
		result := callback(c)
		b.chargeFor(result)
		return result
	}))
}

// Removed says why a global of the standard or of other hosts is missing, or returns "".
func Removed(global string) string {
	switch global {
	case "Date", "performance":
		return "scripts have no clock; use world.time()"
	case "Promise", "setTimeout", "setInterval", "queueMicrotask", "requestAnimationFrame":
		return "nothing runs outside a hook; use flow.after or flow.start"
	case "eval", "Proxy", "BigInt", "BigInt64Array", "BigUint64Array", "GoError", "Intl", "WeakRef", "fetch", "process", "window", "document":
		return "scripts do not have it"
	case "require":
		return `it can only be called, as in require("lib/util")`
	}
	return ""
}

func (b *Box) remove() {
	global := b.GlobalObject()
	generator, err := b.RunString("Object.getPrototypeOf(function* () {})")
	b.Must(err)
	b.generators = generator.(*goja.Object).Get("prototype").(*goja.Object)
	typed := b.prototype("Uint8Array").Prototype()
	for _, o := range []*goja.Object{global, typed, b.prototype("Object"), b.prototype("Array"), b.prototype("String"), b.prototype("Number"), b.prototype("DataView")} {
		for _, name := range o.GetOwnPropertyNames() {
			if o == global && Removed(name) != "" || strings.Contains(strings.ToLower(name), "locale") || strings.Contains(name, "Big") {
				b.Must(o.Delete(name))
			}
		}
	}
	b.Must(b.prototype("RegExp").Delete("compile"))
	for _, prototype := range []*goja.Object{generator.(*goja.Object), b.prototype("Function")} {
		refuse := b.Function("Function", func(goja.FunctionCall) goja.Value {
			b.Throw("scripts cannot make code from text")
			return nil
		})
		b.define(refuse, "prototype", prototype)
		b.define(prototype, "constructor", refuse)
		b.define(global, "Function", refuse)
	}
}

// perItem charges for going through the object of a call, at so many steps for four items.
func (b *Box) perItem(steps int) wrapper {
	return func(c goja.FunctionCall) goja.FunctionCall {
		b.Charge(1 + steps*b.Length(c.This)/4)
		return c
	}
}

// copies charges for copying an argument that is an array or the like.
func (b *Box) copies(index int) wrapper {
	return func(c goja.FunctionCall) goja.FunctionCall {
		b.Charge(2 * b.Length(c.Argument(index)))
		return c
	}
}

func (b *Box) boundArrays() {
	array, typed := b.prototype("Array"), b.prototype("Uint8Array").Prototype()
	for _, o := range []*goja.Object{array, typed} {
		for _, name := range b.methods(o) {
			switch name {
			case "at", "pop", "push", "toString":
			case "shift", "slice", "subarray":
				b.wrap(o, b.perItem(0), name)
			case "keys", "values", "entries", "fill":
				b.wrap(o, b.perItem(8), name)
			case "sort", "toSorted":
				b.wrap(o, func(c goja.FunctionCall) goja.FunctionCall { return b.perItem(8 * bits.Len(uint(b.Length(c.This))))(c) }, name)
			default:
				b.wrap(o, b.perItem(1), name)
			}
		}
		b.define(o, "join", b.Function("join", b.join))
		b.Must(o.SetSymbol(goja.SymIterator, o.Get("values")))
	}
	b.wrap(typed, b.perItem(4), "slice", "map", "with", "toReversed")
	b.wrap(array, b.concat, "concat")
	b.wrap(array, func(c goja.FunctionCall) goja.FunctionCall { return b.metered(c, 0) }, "flatMap")
	b.wrap(array, func(c goja.FunctionCall) goja.FunctionCall {
		depth := 1.0
		if !goja.IsUndefined(c.Argument(0)) {
			depth = c.Argument(0).ToFloat()
		}
		b.Fit("an array", float64(b.flatLength(c.This.ToObject(b.Runtime), depth, 0)))
		return c
	}, "flat")
	b.wrap(b.object("Array"), b.copies(0), "from")
	b.wrap(b.object("Uint8Array").Prototype(), b.copies(0), "from")
	b.wrap(b.object("Object"), nil, "keys", "values", "entries", "getOwnPropertyNames")

	// The result of these is the called function's own.
	for _, m := range []struct {
		of    *goja.Object
		name  string
		index int
	}{{b.prototype("Function"), "apply", 1}, {b.object("Reflect"), "apply", 2}, {b.object("Reflect"), "construct", 1}} {
		original, before := Raw(m.of.Get(m.name)), b.copies(m.index)
		b.define(m.of, m.name, b.Function(m.name, func(c goja.FunctionCall) goja.Value { return original(before(c)) }))
	}
	b.boundBuffers(typed)
}

func (b *Box) concat(c goja.FunctionCall) goja.FunctionCall {
	total := b.Length(c.This)
	for _, v := range c.Arguments {
		if o, ok := v.(*goja.Object); ok && o.ClassName() == "Array" {
			total = b.Fit("an array", float64(total+b.Length(o)))
		}
	}
	return c
}

func (b *Box) flatLength(o *goja.Object, depth float64, nesting int) (total int) {
	length := b.Length(o)
	b.nest(nesting)
	if b.Charge(4 + length); depth < 1 {
		return length
	}
	for i := range length {
		if inner, ok := o.GetIdx(int64(i)).(*goja.Object); ok && inner.ClassName() == "Array" {
			total += b.flatLength(inner, depth-1, nesting+1)
		} else {
			total++
		}
	}
	return total
}

func (b *Box) boundBuffers(typed *goja.Object) {
	b.buffers = []*goja.Object{typed, b.prototype("ArrayBuffer"), b.prototype("DataView")}
	size := func(v goja.Value) int {
		if _, ok := v.(*goja.Object); ok {
			return b.Length(v)
		}
		return b.Fit("an array", v.ToFloat())
	}
	for _, name := range b.GlobalObject().GetOwnPropertyNames() {
		if name != "ArrayBuffer" && (name == "Array" || !strings.HasSuffix(name, "Array")) {
			continue
		}
		original := b.object(name)
		construct, _ := goja.AssertConstructor(original)
		guarded := b.ToValue(func(c goja.ConstructorCall) *goja.Object {
			b.Charge(size(c.Argument(0)))
			o, err := construct(c.NewTarget, c.Arguments...)
			b.Must(err)
			return o
		}).(*goja.Object)
		b.Must(guarded.SetPrototype(original.Prototype()))
		for _, key := range original.GetOwnPropertyNames() {
			b.define(guarded, key, original.Get(key))
		}
		b.define(b.prototype(name), "constructor", guarded)
		b.define(b.GlobalObject(), name, guarded)
	}
	b.wrap(b.prototype("ArrayBuffer"), func(c goja.FunctionCall) goja.FunctionCall {
		b.Charge(size(c.Argument(0).ToNumber()) + size(c.This.ToObject(b.Runtime).Get("byteLength"))/8)
		return c
	}, "slice", "transfer", "transferToFixedLength")
}

func (b *Box) boundCollections() {
	b.collections = map[reflect.Type]Func{}
	for _, global := range []string{"Map", "Set", "WeakMap", "WeakSet"} {
		o := b.prototype(global)
		if sample, err := b.New(b.Get(global)); err == nil && o.Get("forEach") != nil {
			b.collections[sample.ExportType()] = Raw(o.Get("forEach"))
		}
		for _, name := range b.methods(o) {
			original := Raw(o.Get(name))
			switch name {
			case "get", "has":
			case "add", "set", "delete", "clear", "getOrInsert", "getOrInsertComputed":
				b.define(o, name, b.Function(name, func(c goja.FunctionCall) goja.Value {
					b.Thawed(c.This)
					b.Charge(12)
					return original(c)
				}))
			default:
				// Some make another collection, whose entries cost more than an iterator's.
				each := 12
				if slices.Contains([]string{"keys", "values", "entries", "forEach"}, name) {
					each = 2
				}
				b.wrap(o, func(c goja.FunctionCall) goja.FunctionCall {
					if size := c.This.ToObject(b.Runtime).Get("size"); size != nil {
						b.Charge(each * b.Fit("a collection", size.ToFloat()))
					}
					return c
				}, name)
			}
		}
	}
	b.Must(b.prototype("Map").SetSymbol(goja.SymIterator, b.prototype("Map").Get("entries")))
	b.Must(b.prototype("Set").SetSymbol(goja.SymIterator, b.prototype("Set").Get("values")))
}
