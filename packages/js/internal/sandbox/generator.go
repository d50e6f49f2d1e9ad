package sandbox

import "github.com/dop251/goja"

// IsGenerator reports whether an object is the result of calling a function*.
func (b *Box) IsGenerator(o *goja.Object) bool {
	return o.Prototype() != nil && o.Prototype().Prototype() == b.generators
}

// Next runs a generator to its end or to its next yield, and gives the yield that it was at a value.
func (b *Box) Next(generator *goja.Object, value goja.Value) (done bool, yielded goja.Value) {
	result := Raw(b.generators.Get("next"))(call(generator, value)).(*goja.Object)
	// With yield*, the result can be any object.
	if yielded = result.Get("value"); yielded == nil {
		yielded = goja.Undefined()
	}
	return result.Get("done") != nil && result.Get("done").ToBoolean(), yielded
}

// boundGenerators counts how deep generators and iterator helpers call each other, which takes Go's stack and no frames.
func (b *Box) boundGenerators() {
	helper, err := b.RunString("[].keys().drop(0)")
	b.Must(err)
	for _, o := range []*goja.Object{b.generators, helper.(*goja.Object).Prototype()} {
		for _, name := range b.methods(o) {
			original := Raw(o.Get(name))
			b.define(o, name, b.Function(name, func(c goja.FunctionCall) goja.Value {
				b.iterating++
				defer func() { b.iterating-- }()
				if b.Charge(4); b.iterating > MaxNesting {
					b.Halt(b.excess("calls nest more than %d generators deep; is there an endless recursion?", MaxNesting))
				}
				return original(c)
			}))
		}
	}
}
