package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"log"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A kernel follows the formulas for some number of points, writing their Go and listing their vector operations.
type kernel struct {
	functions     map[string]*ast.FuncDecl
	points, point int

	text strings.Builder
	// types holds that of each variable in Go.
	types map[string]string

	values []*value
	// named holds the latest value of each variable, and of each field by its address.
	named map[string]*value
}

// A value is the result of one operation on whole vectors, or an effect on memory.
type value struct {
	op   string
	args []*value
	// address is the field that it is read from or written to.
	address string
	// These say which rows a gather reads, or a scatter writes: those of a lane, and of the lane four further on.
	table, references string
	lane, row         int
}

// The operations that are not single instructions.
const (
	opField   = "field"
	opWrite   = "write"
	opGather  = "gather"
	opScatter = "scatter"
)

func newKernel(functions map[string]*ast.FuncDecl, points int) *kernel {
	return &kernel{functions: functions, points: points, types: map[string]string{}, named: map[string]*value{}}
}

func (k *kernel) add(v value) *value {
	k.values = append(k.values, &v)
	return &v
}

func (k *kernel) do(op string, args ...*value) *value { return k.add(value{op: op, args: args}) }

func (k *kernel) goFunction(name string) string {
	var declarations strings.Builder
	for _, typ := range []string{"float32", "bool"} {
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(k.types)), func(name string) bool { return k.types[name] != typ })
		if len(names) > 0 {
			fmt.Fprintf(&declarations, "var %s %s\n", strings.Join(names, ", "), typ)
		}
	}
	return fmt.Sprintf("func %s(blocks []Block, t *Tables, c *Constants) {\nfor at := range blocks {\nb := &blocks[at]\n"+
		"for i := range b.A[:b.Count] {\nvar r *[4]float32\n%s%s}\n}\n}\n\n", name, &declarations, &k.text)
}

func (k *kernel) block(b *ast.BlockStmt) {
	for _, s := range b.List {
		switch s := s.(type) {
		case *ast.RangeStmt:
			for k.point = 0; k.point < k.points; k.point++ {
				k.block(s.Body)
			}
		case *ast.IfStmt:
			if k.points == 2 {
				k.block(s.Body)
			} else if s.Else != nil {
				k.block(s.Else.(*ast.BlockStmt))
			}
		case *ast.AssignStmt:
			k.assignment(s)
		case *ast.ExprStmt:
			if call := s.X.(*ast.CallExpr); name(call.Fun) == "store" {
				k.store(call)
			} else {
				k.block(k.functions[name(call.Fun)].Body)
			}
		default:
			log.Fatalf("a formula cannot have a %T", s)
		}
	}
}

func name(e ast.Expr) string { return e.(*ast.Ident).Name }

// field returns a field's Go and its address.
func (k *kernel) field(e *ast.SelectorExpr) (text, address string) {
	switch field := e.Sel.Name; name(e.X) {
	case "b":
		return "b." + field + "[i]", "Block_" + field + "(DI)"
	case "p", "first", "second":
		point := map[string]int{"p": k.point, "first": 0, "second": 1}[name(e.X)]
		return fmt.Sprintf("b.Points[%d].%s[i]", point, field), fmt.Sprintf("(Block_Points+%d*Point__size+Point_%s)(DI)", point, field)
	default:
		return "c." + field + "[0]", "Constants_" + field + "(SI)"
	}
}

// plain turns a point's own variable into an ordinary one.
func (k *kernel) plain(e ast.Expr) ast.Expr {
	if own, ok := e.(*ast.SelectorExpr); ok && name(own.X) == "v" {
		return ast.NewIdent(fmt.Sprint(own.Sel.Name, k.point+1))
	}
	return e
}

func (k *kernel) assign(to ast.Expr, text string, v *value) {
	to = k.plain(to)
	if field, ok := to.(*ast.SelectorExpr); ok {
		target, address := k.field(field)
		k.add(value{op: opWrite, args: []*value{v}, address: address})
		k.named[address] = v
		fmt.Fprintf(&k.text, "%s = %s\n", target, text)
	} else if variable := name(to); variable != "_" {
		if k.named[variable], k.types[variable] = v, "float32"; v.op == opGreater {
			k.types[variable] = "bool"
		}
		fmt.Fprintf(&k.text, "%s = %s\n", variable, text)
	}
}

func (k *kernel) assignment(s *ast.AssignStmt) {
	if len(s.Lhs) == 1 {
		text, v := k.expression(s.Rhs[0])
		k.assign(s.Lhs[0], text, v)
		return
	}
	rows, text, _ := k.rows(s.Rhs[0].(*ast.CallExpr))
	fmt.Fprintf(&k.text, "r = %s\n", text)
	var gathered [4]*value
	for rows.op = opGather; rows.lane < 4; rows.lane++ {
		gathered[rows.lane] = k.add(rows)
	}
	for i, v := range k.transpose(gathered) {
		k.assign(s.Lhs[i], fmt.Sprintf("r[%d]", i), v)
	}
}

// rows reads the first three arguments of a load or a store.
func (k *kernel) rows(call *ast.CallExpr) (rows value, text, reference string) {
	number := call.Args[2]
	if ofPoint, ok := number.(*ast.CallExpr); ok {
		rows.row, number = 1+2*k.point, ofPoint.Args[0]
	}
	n, _ := strconv.Atoi(number.(*ast.BasicLit).Value)
	field := call.Args[1].(*ast.SelectorExpr)
	rows.table, rows.references, rows.row = name(call.Args[0]), field.Sel.Name, rows.row+n
	reference, _ = k.field(field)
	return rows, fmt.Sprintf("row(t.%s, %s, %d)", rows.table, reference, rows.row), reference
}

func (k *kernel) store(call *ast.CallExpr) {
	rows, text, reference := k.rows(call)
	var texts [4]string
	var columns [4]*value
	for i := range columns {
		texts[i], columns[i] = k.expression(call.Args[3+i])
	}
	fmt.Fprintf(&k.text, "if %s&1 == 0 {\nr = %s\nr[0], r[1], r[2], r[3] = %s\n}\n", reference, text, strings.Join(texts[:], ", "))
	for lane, v := range k.transpose(columns) {
		rows.op, rows.lane, rows.args = opScatter, lane, []*value{v}
		k.add(rows)
	}
}

// transpose turns four rows into four columns, in each half of the vectors.
func (k *kernel) transpose(v [4]*value) [4]*value {
	lowA, highA := k.do("VUNPCKLPS", v[0], v[1]), k.do("VUNPCKHPS", v[0], v[1])
	lowB, highB := k.do("VUNPCKLPS", v[2], v[3]), k.do("VUNPCKHPS", v[2], v[3])
	return [4]*value{k.do("VUNPCKLPD", lowA, lowB), k.do("VUNPCKHPD", lowA, lowB), k.do("VUNPCKLPD", highA, highB), k.do("VUNPCKHPD", highA, highB)}
}

// opGreater is an ordered comparison, which is false for NaN as Go's is.
const opGreater = "VCMPPS $0x1e,"

func (k *kernel) expression(e ast.Expr) (string, *value) {
	switch e := k.plain(e).(type) {
	case *ast.Ident:
		return e.Name, k.named[e.Name]
	case *ast.ParenExpr:
		text, v := k.expression(e.X)
		return "(" + text + ")", v
	case *ast.SelectorExpr:
		text, address := k.field(e)
		if k.named[address] == nil {
			k.named[address] = k.add(value{op: opField, address: address})
		}
		return text, k.named[address]
	case *ast.BinaryExpr:
		left, a := k.expression(e.X)
		right, b := k.expression(e.Y)
		text := left + " " + e.Op.String() + " " + right
		if e.Op == token.MUL {
			// The conversion keeps the compiler from fusing it with an addition.
			text = "float32(" + text + ")"
		}
		ops := map[token.Token]string{token.ADD: "VADDPS", token.SUB: "VSUBPS", token.MUL: "VMULPS", token.QUO: "VDIVPS", token.GTR: opGreater, token.LAND: "VANDPS"}
		return text, k.do(ops[e.Op], a, b)
	}
	call := e.(*ast.CallExpr)
	texts, args := make([]string, len(call.Args)), make([]*value, len(call.Args))
	for i, arg := range call.Args {
		texts[i], args[i] = k.expression(arg)
	}
	if len(args) == 3 {
		slices.Reverse(args)
	}
	ops := map[string]string{"larger": "VMAXPS", "smaller": "VMINPS", "choose": "VBLENDVPS"}
	return name(call.Fun) + "(" + strings.Join(texts, ", ") + ")", k.do(ops[name(call.Fun)], args...)
}
