package sandbox

import "github.com/dop251/goja"

func (b *Box) boundJSON() {
	json := b.object("JSON")
	b.Must(json.Delete("rawJSON"))
	b.Must(json.Delete("isRawJSON"))
	b.wrap(json, b.beforeParse, "parse")
	b.wrap(json, b.beforeStringify, "stringify")
}

func (b *Box) beforeParse(c goja.FunctionCall) goja.FunctionCall {
	s := b.text(c.Argument(0))
	b.Charge(s.Length())
	for i, depth, quoted := 0, 0, false; i < s.Length(); i++ {
		switch unit := s.CharAt(i); {
		case unit == '\\':
			i++
		case unit == '"':
			quoted = !quoted
		case quoted:
		case unit == '[' || unit == '{':
			depth++
			b.nest(depth)
			b.Charge(objectCost)
		case unit == ']' || unit == '}':
			depth--
		}
	}
	return with(c, 0, s)
}

// beforeStringify puts in a replacer that sees every value, and then does what the script's own would have.
func (b *Box) beforeStringify(c goja.FunctionCall) goja.FunctionCall {
	given := c.Argument(1)
	replacer, depths, total := Raw(given), map[goja.Value]int{}, 0
	return with(c, 1, b.ToValue(func(c goja.FunctionCall) goja.Value {
		holder, size, v := c.This, 1+b.Length(c.Argument(0)), c.Argument(1)
		if replacer != nil {
			v = replacer(c)
		}
		switch value := v.(type) {
		case goja.String:
			size += value.Length()
		case *goja.Object:
			if keys, ok := given.(*goja.Object); ok && keys.ClassName() == "Array" && value.ClassName() == "Object" {
				v = b.pick(value, keys)
			}
			depths[v] = depths[holder] + 1
			b.nest(depths[v])
		}
		b.Charge(10 + size/8 + depths[holder])
		total = b.Fit("a string", float64(total+size))
		return v
	}))
}

func (b *Box) pick(from, keys *goja.Object) *goja.Object {
	picked := b.CreateObject(nil)
	for i := range b.Length(keys) {
		if b.Charge(8); keys.GetIdx(int64(i)) != nil {
			if key := keys.GetIdx(int64(i)).String(); from.Get(key) != nil {
				b.Must(picked.Set(key, from.Get(key)))
			}
		}
	}
	return picked
}
