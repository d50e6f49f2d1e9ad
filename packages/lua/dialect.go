package lua

import (
	"errors"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
	glua "github.com/yuin/gopher-lua"
)

// dialect is the [script.Dialect] of a program.
type dialect struct{ p *program }

func (dialect) Scalar(kind schema.ValueKind, number float64, text string) glua.LValue {
	switch kind {
	case schema.NumberValue:
		return glua.LNumber(number)
	case schema.TextValue:
		return glua.LString(text)
	case schema.BoolValue:
		return glua.LBool(number != 0)
	}
	return glua.LNil
}

func (d dialect) List(items []glua.LValue) glua.LValue {
	t := d.p.NewTable(len(items), 0)
	for i, item := range items {
		t.RawSetInt(i+1, item)
	}
	return t
}

func (d dialect) Table(keys []string, values []glua.LValue) glua.LValue {
	t := d.p.NewTable(0, len(keys))
	for i, key := range keys {
		t.RawSetString(key, values[i])
	}
	return t
}

func (d dialect) Object(native any) glua.LValue {
	if _, ok := native.(*script.Rows); ok {
		return &glua.LUserData{Value: native, Metatable: d.p.rows}
	}
	return &glua.LUserData{Value: native, Metatable: d.p.columns}
}

func (dialect) Inspect(v glua.LValue) (script.Inspected, error) {
	switch v := v.(type) {
	case glua.LNumber:
		return script.Inspected{Kind: schema.NumberValue, Number: float64(v)}, nil
	case glua.LString:
		return script.Inspected{Kind: schema.TextValue, Text: string(v)}, nil
	case *glua.LTable:
		if v.Len() > 0 {
			return script.Inspected{Kind: schema.ListValue}, nil
		}
		return script.Inspected{Kind: schema.TableValue}, nil
	case *glua.LNilType:
		return script.Inspected{}, nil
	case glua.LBool:
		if v {
			return script.Inspected{Kind: schema.BoolValue, Number: 1}, nil
		}
		return script.Inspected{Kind: schema.BoolValue}, nil
	case *glua.LUserData:
		if _, ok := v.Value.(field); ok {
			return script.Inspected{}, errors.New("a field that is not directly in state or properties")
		}
		return script.Inspected{Native: v.Value}, nil
	}
	return script.Inspected{}, errors.New("a " + v.Type().String())
}

var errKeys = errors.New("a table must be a list, or have only strings as keys; for an entity as a key, use tostring(entity)")

func (d dialect) Members(into []script.Member[glua.LValue], v glua.LValue) ([]script.Member[glua.LValue], error) {
	t := v.(*glua.LTable)
	if t.Metatable != glua.LNil && d.p.View != nil {
		t = d.p.View(t)
	}
	if length := t.Len(); length > 0 {
		// The engine would refuse it anyway, but only once it had made room for a copy.
		if length > script.MaxWrites {
			return into, script.ErrBudget
		}
		if key, _ := t.Next(glua.LNumber(length)); key != glua.LNil {
			return into, errKeys
		}
		for i := range length {
			into = append(into, script.Member[glua.LValue]{Value: t.RawGetInt(i + 1)})
		}
		return into, nil
	}
	for key, value := t.Next(glua.LNil); key != glua.LNil; key, value = t.Next(key) {
		name, ok := key.(glua.LString)
		if !ok {
			return into, errKeys
		}
		into = append(into, script.Member[glua.LValue]{Key: string(name), Value: value})
	}
	return into, nil
}
