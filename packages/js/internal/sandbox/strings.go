package sandbox

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/packages/js/internal/pattern"
)

// text converts a value to a string, which must fit.
func (b *Box) text(v goja.Value) goja.String {
	s, ok := v.(goja.String)
	if !ok {
		// ToString leaves a number as it is, and does not throw for a symbol.
		if s, ok = v.ToString().(goja.String); !ok {
			s = b.ToValue(v.String()).(goja.String)
		}
	}
	b.Length(s)
	return s
}

// onText is a wrapper for a method of strings, which converts its object only once.
func (b *Box) onText(before func(c goja.FunctionCall, s goja.String) goja.FunctionCall) wrapper {
	return func(c goja.FunctionCall) goja.FunctionCall {
		if goja.IsUndefined(c.This) || goja.IsNull(c.This) {
			return c
		}
		s := b.text(c.This)
		c.This = s
		return before(c, s)
	}
}

func (b *Box) boundStrings() {
	o := b.prototype("String")
	for _, name := range b.methods(o) {
		switch name {
		case "at", "charAt", "charCodeAt", "codePointAt", "toString", "valueOf":
		case "slice", "substring", "substr", "startsWith", "endsWith":
			b.wrap(o, nil, name)
		default:
			b.wrap(o, b.onText(func(c goja.FunctionCall, s goja.String) goja.FunctionCall {
				b.Charge(1 + s.Length()/32)
				return c
			}), name)
		}
	}
	b.Must(o.SetSymbol(goja.SymIterator, b.wrapped(o.GetSymbol(goja.SymIterator), b.perItem(16))))
	b.wrap(o, b.onText(func(c goja.FunctionCall, s goja.String) goja.FunctionCall {
		b.Fit("a string", float64(s.Length())*c.Argument(0).ToFloat())
		return c
	}), "repeat")
	b.wrap(o, func(c goja.FunctionCall) goja.FunctionCall {
		b.Fit("a string", c.Argument(0).ToFloat())
		return c
	}, "padStart", "padEnd")
	b.wrap(o, b.onText(func(c goja.FunctionCall, s goja.String) goja.FunctionCall {
		c.Arguments = slices.Clone(c.Arguments)
		for i, total := 0, s.Length(); i < len(c.Arguments); i++ {
			part := b.text(c.Arguments[i])
			c.Arguments[i], total = part, b.Fit("a string", float64(total+part.Length()))
		}
		return c
	}), "concat")
	for _, name := range []string{"replace", "replaceAll"} {
		b.wrap(o, b.onText(func(c goja.FunctionCall, s goja.String) goja.FunctionCall {
			if _, isPattern := c.Argument(0).(*goja.Object); isPattern {
				return c
			}
			c, each := b.replacement(c, s)
			if name == "replaceAll" {
				b.Fit("a string", float64(each)*float64(strings.Count(s.String(), c.Argument(0).String())))
			}
			return c
		}), name)
	}
	b.wrap(b.object("String"), func(c goja.FunctionCall) goja.FunctionCall {
		raw := c.Argument(0).ToObject(b.Runtime).Get("raw")
		if raw != nil {
			b.join(call(raw))
			b.join(call(b.NewArray(anys(c.Arguments[1:])...)))
		}
		return c
	}, "raw")
	b.wrap(b.GlobalObject(), nil, "escape", "encodeURI", "encodeURIComponent")
}

func anys(values []goja.Value) []any {
	list := make([]any, len(values))
	for i, v := range values {
		list[i] = v
	}
	return list
}

// replacement bounds the second argument of a replace. It returns about how many characters each match can add unseen.
func (b *Box) replacement(c goja.FunctionCall, s goja.String) (goja.FunctionCall, int) {
	if Raw(c.Argument(1)) != nil {
		return b.metered(c, 1), 0
	}
	to := b.text(c.Argument(1))
	text := to.String()
	// All the copies of groups come to no more than the text for each mention, but its ends are copied for each match.
	ends := strings.Count(text, "$`") + strings.Count(text, "$'")
	b.Charge(int(min(1<<30, float64(strings.Count(text, "$"))*float64(s.Length())/8)))
	return with(c, 1, to), b.Fit("a string", float64(to.Length())+float64(ends)*float64(s.Length()))
}

// join is that of arrays.
func (b *Box) join(c goja.FunctionCall) goja.Value {
	b.nesting++
	defer func() { b.nesting-- }()
	b.nest(b.nesting)
	o, separator := c.This.ToObject(b.Runtime), b.ToValue(",").(goja.String)
	if !goja.IsUndefined(c.Argument(0)) {
		separator = b.text(c.Argument(0))
	}
	var joined goja.StringBuilder
	total := 0
	write := func(s goja.String) {
		total = b.Fit("a string", float64(total+s.Length()))
		b.Charge(2 + s.Length()/8)
		joined.WriteString(s)
	}
	for i := range b.Length(o) {
		if i > 0 {
			write(separator)
		}
		if item := o.GetIdx(int64(i)); item != nil && !goja.IsUndefined(item) && !goja.IsNull(item) {
			write(b.text(item))
		}
	}
	return joined.String()
}

func (b *Box) boundPatterns() {
	o := b.prototype("RegExp")
	source := Raw(b.describe(call(nil, o, b.ToValue("source"))).(*goja.Object).Get("get"))
	// With exec replaced, every other method goes through it.
	b.define(o, "exec", b.Function("exec", func(c goja.FunctionCall) goja.Value {
		return b.exec(source(c).String(), c.This.ToObject(b.Runtime), b.text(c.Argument(0)))
	}))
	replace := Raw(o.GetSymbol(goja.SymReplace))
	b.Must(o.SetSymbol(goja.SymReplace, b.Function("[Symbol.replace]", func(c goja.FunctionCall) goja.Value {
		defer func(outer int) { b.matchCost = outer }(b.matchCost)
		s := b.text(c.Argument(0))
		c, b.matchCost = b.replacement(with(c, 0, s), s)
		return b.text(replace(c))
	})))
}

func (b *Box) exec(source string, re *goja.Object, s goja.String) goja.Value {
	flags := re.Get("flags").String()
	b.Charge(objectCost + len(source)/8)
	p := b.patterns[[2]string{source, flags}]
	if p == nil {
		var err error
		p, err = pattern.Compile(source, flags)
		if b.Must(err); len(b.patterns) >= 256 {
			clear(b.patterns)
		}
		b.patterns[[2]string{source, flags}] = p
	}
	var from int64
	var found []int
	moves := strings.ContainsAny(flags, "gy")
	if moves {
		from = max(0, re.Get("lastIndex").ToInteger())
	}
	if from <= int64(s.Length()) {
		found = p.Find(s, int(from), b.Charge)
	}
	if found == nil {
		if moves {
			b.Must(re.Set("lastIndex", 0))
		}
		return goja.Null()
	}
	if b.Charge(2*objectCost + 2*len(found) + b.matchCost/2); moves {
		b.Must(re.Set("lastIndex", found[1]))
	}
	parts, groups := make([]any, len(p.Names)), goja.Undefined()
	for i, name := range p.Names {
		if parts[i] = goja.Undefined(); found[2*i] >= 0 {
			parts[i] = s.Substring(found[2*i], found[2*i+1])
		}
		if name != "" {
			if goja.IsUndefined(groups) {
				groups = b.CreateObject(nil)
			}
			b.Must(groups.(*goja.Object).Set(name, parts[i]))
		}
	}
	match := b.NewArray(parts...)
	b.Must(match.Set("index", found[0]))
	b.Must(match.Set("input", s))
	b.Must(match.Set("groups", groups))
	return match
}
