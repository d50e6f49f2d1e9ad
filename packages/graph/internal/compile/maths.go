package compile

import (
	"slices"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// arithmetic works on each part of a vector. A number beside one stands for both parts.
func (c *compiler) arithmetic(name string, args ...value) value {
	var xs, ys []*ir.Slot
	for _, v := range args {
		parts := v.slots()
		xs, ys = append(xs, parts[0]), append(ys, parts[len(parts)-1])
	}
	if slices.Equal(xs, ys) && !slices.ContainsFunc(args, func(v value) bool { return v.y != nil }) {
		return scalar(c.calc(name, xs...))
	}
	x, y := c.calc(name, xs...), c.calc(name, ys...)
	x.Name, y.Name = x.Name+" x", y.Name+" y"
	return vector(x, y)
}

func function(name, doc, in, out string, params ...string) Op {
	op := Op{Name: name, Doc: doc, Role: Data, Out: gives(out)}
	for _, param := range params {
		op.In = append(op.In, pins(param, in)...)
	}
	return op
}

func (op Op) by(build func(c *compiler, args []value) value) Op {
	op.build = func(c *compiler) outputs {
		var args []value
		for _, pin := range op.In {
			args = append(args, c.in(pin.Name))
		}
		return outputs{build(c, args)}
	}
	return op
}

func (op Op) calculating(name string) Op {
	return op.by(func(c *compiler, args []value) value { return c.arithmetic(name, args...) })
}

func mathOps() (ops []Op) {
	for _, m := range [][2]string{
		{"add", "Returns a + b."}, {"sub", "Returns a - b."}, {"mul", "Returns a × b."}, {"div", "Returns a / b."},
		{"mod", "Returns the remainder of a / b, with the sign of b."}, {"min", "Returns the lesser."}, {"max", "Returns the greater."},
	} {
		ops = append(ops, function("math."+m[0], m[1], numberOrVector, numberOrVector, "a", "b").calculating(m[0]))
	}
	ops = append(ops, function("math.neg", "Returns -x.", numberOrVector, numberOrVector, "x").calculating("neg"))
	for _, m := range script.MathFunctions() {
		takes := numberType
		if slices.Contains([]string{"lerp", "clamp", "abs", "floor", "ceil", "round", "sign"}, m.Name) {
			takes = numberOrVector
		}
		ops = append(ops, function("math."+m.Name, m.Doc, takes, takes, m.Params...).calculating(m.Name))
	}
	return append(ops, Op{
		Name: "math.random", Doc: "Returns this entity's next seeded random number, from min up to max.", Role: Data,
		In: []Pin{optional("min", numberType, "0"), optional("max", numberType, "1")}, Out: gives(numberType),
	}.by(func(c *compiler, a []value) value {
		return scalar(c.calc("lerp", a[0].x, a[1].x, c.do(ir.Number, ir.Random)))
	}))
}

func vectorOps() []Op {
	length := func(c *compiler, v value) *ir.Slot { return c.calc("hypot", v.x, v.y) }
	return []Op{
		function("vector.make", "Returns the vector of x and y.", numberType, vectorType, "x", "y").
			by(func(_ *compiler, a []value) value { return vector(a[0].x, a[1].x) }),
		function("vector.length", "Returns a vector's length.", vectorType, numberType, "v").
			by(func(c *compiler, a []value) value { return scalar(length(c, a[0])) }),
		function("vector.distance", "Returns the distance between two points.", vectorType, numberType, "a", "b").
			by(func(c *compiler, a []value) value { return scalar(length(c, c.arithmetic("sub", a...))) }),
		function("vector.dot", "Returns the dot product.", vectorType, numberType, "a", "b").by(func(c *compiler, a []value) value {
			return scalar(c.calc("add", c.arithmetic("mul", a...).slots()...))
		}),
		function("vector.angle", "Returns a vector's direction, in radians.", vectorType, numberType, "v").
			by(func(c *compiler, a []value) value { return scalar(c.calc("atan2", a[0].y, a[0].x)) }),
		function("vector.normalize", "Returns a vector's direction with a length of 1, or zero for zero.", vectorType, vectorType, "v").
			by(func(c *compiler, a []value) value {
				size := length(c, a[0])
				return c.arithmetic("div", a[0], scalar(c.do(ir.Number, ir.Choose, c.calc("gt", size, c.number(0)), size, c.number(1))))
			}),
		Op{Name: "vector.rotate", Doc: "Turns a vector counter-clockwise.", Role: Data, In: pins("v", vectorType, "angle", numberType), Out: gives(vectorType)}.
			by(func(c *compiler, a []value) value {
				cos, sin := c.arithmetic("mul", a[0], scalar(c.calc("cos", a[1].x))), c.arithmetic("mul", a[0], scalar(c.calc("sin", a[1].x)))
				return vector(c.calc("sub", cos.x, sin.y), c.calc("add", sin.x, cos.y))
			}),
	}
}

// alike gives two inputs one type.
func (c *compiler) alike(a, b value, second string) (value, value) {
	switch {
	case a.name == b.name:
		return a, b
	case a.name == anyType && a.x.Constant && b.name == entityType:
		return c.as(document.Value{}, "the other input", a, entityType), b
	case b.name == anyType && b.x.Constant && a.name == entityType:
		return a, c.as(c.node.in[second], "the input "+second, b, entityType)
	case a.name == anyType || b.name == anyType:
		return value{typ: typ{name: anyType}, x: c.pack(a)}, value{typ: typ{name: anyType}, x: c.pack(b)}
	}
	return a, c.as(c.node.in[second], "like the other, the input "+second, b, a.name)
}

func (c *compiler) equal(a, b value) *ir.Slot {
	for _, pair := range [][2]value{{a, b}, {b, a}} {
		if of, s := pair[0].of, pair[1].x; of != nil && pair[0].name == stringType && len(of.Values) > 0 && s.Constant && s.Kind == ir.Text && !slices.Contains(of.Values, s.Value.Text) {
			c.fail(c.node.at, "the value is never %.70q%s", s.Value.Text, choices(s.Value.Text, of.Values))
		}
	}
	switch a, b = c.alike(a, b, "b"); a.name {
	case vectorType:
		return c.calc("and", c.calc("eq", a.x, b.x), c.calc("eq", a.y, b.y))
	case numberType, booleanType:
		return c.calc("eq", a.x, b.x)
	}
	return c.do(ir.Bool, ir.Equal, a.x, b.x)
}

func logicOps() (ops []Op) {
	for _, m := range [][2]string{{"lt", "<"}, {"le", "≤"}, {"gt", ">"}, {"ge", "≥"}} {
		ops = append(ops, function("compare."+m[0], "Tells whether a "+m[1]+" b.", numberType, booleanType, "a", "b").calculating(m[0]))
	}
	return append(ops,
		function("compare.eq", "Tells whether two values of one type are equal. Null is no entity, or nothing.", anyType, booleanType, "a", "b").
			by(func(c *compiler, a []value) value { return scalar(c.equal(a[0], a[1])) }),
		function("compare.ne", "Tells whether they differ.", anyType, booleanType, "a", "b").
			by(func(c *compiler, a []value) value { return scalar(c.calc("not", c.equal(a[0], a[1]))) }),
		function("logic.and", "Tells whether both are true.", booleanType, booleanType, "a", "b").calculating("and"),
		function("logic.or", "Tells whether either is true.", booleanType, booleanType, "a", "b").calculating("or"),
		function("logic.not", "Tells whether x is false.", booleanType, booleanType, "x").calculating("not"),
		Op{Name: "logic.select", Doc: "Returns then or else. Both are worked out.", Role: Data, In: pins("if", booleanType, "then", anyType, "else", anyType), Out: gives(anyType)}.
			by(func(c *compiler, a []value) value {
				yes, no := c.alike(a[1], a[2], "else")
				if yes.y != nil {
					return vector(c.do(ir.Number, ir.Choose, a[0].x, yes.x, no.x), c.do(ir.Number, ir.Choose, a[0].x, yes.y, no.y))
				}
				if yes.of != no.of {
					if yes.of = nil; yes.name == recordType {
						yes.name = anyType
					}
				}
				return value{typ: yes.typ, x: c.do(yes.kind(), ir.Choose, a[0].x, yes.x, no.x)}
			}))
}

func listOps() []Op {
	return []Op{
		function("list.length", "Returns the number of items.", listType, numberType, "list").
			by(func(c *compiler, a []value) value { return scalar(c.do(ir.Number, ir.Length, a[0].x)) }),
		Op{Name: "list.item", Doc: "Returns an item, counting from 0, or nothing.", Role: Data, In: pins("list", listType, "index", numberType), Out: gives(anyType)}.
			by(func(c *compiler, a []value) value {
				return c.unpack(c.do(ir.Data, ir.Item, a[0].x, a[1].x), typeOf(a[0].of))
			}),
		Op{Name: "list.append", Doc: "Returns a list with one more item.", Role: Data, In: pins("list", listType, "item", anyType), Out: gives(listType)}.
			by(func(c *compiler, a []value) value {
				return value{typ: typ{name: listType}, x: c.do(ir.Data, ir.Append, a[0].x, c.pack(a[1]))}
			}),
		{Name: "string.join", Doc: "Returns the text of the items that are written in parts, with nothing between.", Role: Data, In: pins("parts", anyType), Out: gives(stringType),
			build: func(c *compiler) outputs { return one(c.do(ir.Text, ir.Join, c.parts("parts")...)) }},
	}
}

// parts returns the items of an input that is written as a list, or else the input.
func (c *compiler) parts(pin string) (slots []*ir.Slot) {
	if c.node.in[pin].Kind() != document.List {
		return []*ir.Slot{c.pack(c.in(pin))}
	}
	for _, item := range c.node.in[pin].Items() {
		slots = append(slots, c.pack(c.evaluate(item)))
	}
	return slots
}
