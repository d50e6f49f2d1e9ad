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
