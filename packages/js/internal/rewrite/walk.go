package rewrite

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
	"github.com/weft-engine/weft/packages/js/internal/pattern"
)

// A step is about one operation, or eight bytes. Each node costs one, and these cost more.
const (
	turnCost     = 8
	objectCost   = 40
	propertyCost = 6
)

// A walker rewrites a tree. It reaches children by reflection, so that no kind of node can be missed.
type walker struct {
	*File
	file *file.File
	// globals has positions in Globals, and locals counts the open scopes that declare a name.
	globals, locals map[unistring.String]int
	// declarations each rewrite a declaration of state or properties.
	declarations []func()
	// at is the last position that was passed.
	at               file.Idx
	depth, functions int
	// cost is that of the innermost function or loop, so far.
	cost int
}

type refusal struct{ error }

func (w *walker) line(at file.Idx) int { return w.file.Position(max(0, int(at)-1)).Line }

func (w *walker) refuse(at file.Idx, message string) {
	panic(refusal{fmt.Errorf("%s:%d: %s", w.file.Name(), w.line(at), message)})
}

func (w *walker) topLevel(body []ast.Statement) { w.children(reflect.ValueOf(body)) }

func (w *walker) children(v reflect.Value) {
	switch v.Kind() {
	case reflect.Int:
		if at, ok := reflect.TypeAssert[file.Idx](v); ok && at > 0 {
			w.at = at
		}
	case reflect.Slice:
		// A list of hoisted declarations repeats what is in the body.
		if v.Type() != reflect.TypeFor[[]*ast.VariableDeclaration]() {
			for i := range v.Len() {
				w.children(v.Index(i))
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			w.children(v.Field(i))
		}
	case reflect.Interface, reflect.Pointer:
		if node, ok := v.Interface().(ast.Node); ok && !v.IsNil() {
			if rewritten := w.node(node); rewritten != node {
				v.Set(reflect.ValueOf(rewritten))
			}
		} else if !v.IsNil() {
			w.children(v.Elem())
		}
	}
}

// visit rewrites what each of some fields, given by address, holds.
func (w *walker) visit(fields ...any) {
	for _, field := range fields {
		w.children(reflect.ValueOf(field).Elem())
	}
}

// charged visits fields, and returns the call that pays for them.
func (w *walker) charged(at file.Idx, fields ...any) ast.Expression {
	outer := w.cost
	w.cost = turnCost
	w.visit(fields...)
	charge := Charge.call(at, number(at, w.cost))
	w.cost = outer
	return charge
}

// deferred is charged for code that can run after the top level has.
func (w *walker) deferred(at file.Idx, fields ...any) ast.Expression {
	w.cost += objectCost
	w.functions++
	defer func() { w.functions-- }()
	return w.charged(at, fields...)
}

func begin(block *ast.BlockStatement, charge ast.Expression) {
	block.List = slices.Insert(block.List, 0, ast.Statement(&ast.ExpressionStatement{Expression: charge}))
}

func (w *walker) loop(at file.Idx, body *ast.Statement, others ...any) {
	charge := w.charged(at, append(others, body)...)
	block := &ast.BlockStatement{LeftBrace: at, List: []ast.Statement{*body}, RightBrace: at}
	begin(block, charge)
	*body = block
}

func (w *walker) each(at file.Idx, into ast.ForInto, source *ast.Expression, body *ast.Statement) {
	w.visit(source)
	if target, ok := into.(*ast.ForIntoExpression); ok {
		w.target(&target.Expression)
		*source = w.guard(target.Expression, *source)
	} else {
		w.visit(&into)
	}
	w.loop(at, body)
}

// early makes an initial value pay for itself, since it runs before any body does and can recurse.
func (w *walker) early(value *ast.Expression) {
	switch (*value).(type) {
	case nil, *ast.NumberLiteral, *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		w.visit(value)
	default:
		charge := w.deferred(w.at, value)
		*value = sequence(charge, *value)
	}
}

const noAsync = "async and await are not available; use flow.start with a function*, and yield flow.wait(seconds)"

func (w *walker) node(node ast.Node) ast.Node {
	if w.depth++; w.depth > MaxDepth {
		w.refuse(w.at, fmt.Sprintf("the code nests more than %d deep", MaxDepth))
	}
	w.cost++
	scope := scopeOf(node)
	for _, id := range scope {
		w.locals[id.Name]++
	}
	node = w.rewrite(node)
	for _, id := range scope {
		w.locals[id.Name]--
	}
	w.depth--
	return node
}

func (w *walker) rewrite(node ast.Node) ast.Node {
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		if n.Async {
			w.refuse(n.Function, noAsync)
		}
		w.at = n.Function
		begin(n.Body, w.deferred(n.Function, &n.ParameterList, &n.Body))
	case *ast.ArrowFunctionLiteral:
		if n.Async {
			w.refuse(n.Start, noAsync)
		}
		w.at = n.Start
		charge := w.deferred(n.Start, &n.ParameterList, &n.Body)
		if body, ok := n.Body.(*ast.ExpressionBody); ok {
			body.Expression = sequence(charge, body.Expression)
		} else {
			begin(n.Body.(*ast.BlockStatement), charge)
		}
	case *ast.ParameterList:
		for _, p := range n.List {
			w.target(new(ast.Expression(p.Target)))
			w.early(&p.Initializer)
		}
		w.target(&n.Rest)
	case *ast.FieldDefinition:
		w.cost += propertyCost
		w.visit(&n.Idx, &n.Key)
		w.early(&n.Initializer)
	case *ast.WhileStatement:
		w.loop(n.While, &n.Body, &n.While, &n.Test)
	case *ast.DoWhileStatement:
		w.loop(n.Do, &n.Body, &n.Do, &n.Test)
	case *ast.ForStatement:
		w.visit(&n.For, &n.Initializer)
		w.loop(n.For, &n.Body, &n.Test, &n.Update)
	case *ast.ForInStatement:
		w.each(n.For, n.Into, &n.Source, &n.Body)
	case *ast.ForOfStatement:
		w.each(n.For, n.Into, &n.Source, &n.Body)
	case *ast.TryStatement:
		// Once a hook is cut off every charge throws, so these cannot carry on.
		if w.visit(&n.Body, &n.Catch, &n.Finally); n.Catch != nil {
			begin(n.Catch.Body, Charge.call(n.Try, number(n.Try, objectCost)))
		}
		if n.Finally != nil {
			begin(n.Finally, Charge.call(n.Try, number(n.Try, 1)))
		}
	case *ast.Binding:
		w.target(new(ast.Expression(n.Target)))
		w.visit(&n.Initializer)
		w.declaration(n.Target, &n.Initializer)
	case *ast.ForDeclaration:
		w.target(new(ast.Expression(n.Target)))
	case *ast.CatchStatement:
		w.target(new(ast.Expression(n.Parameter)))
		w.visit(&n.Body)
	case ast.Expression:
		return w.expression(n)
	default:
		w.visit(node)
	}
	return node
}

func (w *walker) expression(e ast.Expression) ast.Expression {
	switch n := e.(type) {
	case *ast.Identifier:
		w.refer(n)
	case *ast.PropertyShort:
		w.cost += propertyCost
		w.refer(&n.Name)
	case *ast.PropertyKeyed:
		w.cost += propertyCost
	case *ast.ObjectLiteral, *ast.ArrayLiteral, *ast.NewExpression, *ast.ClassLiteral:
		w.cost += objectCost
	case *ast.StringLiteral:
		w.cost += len(n.Value) / 8
	case *ast.NumberLiteral:
		if _, isBig := n.Value.(*big.Int); isBig {
			w.refuse(n.Idx, "BigInt is not available")
		}
	case *ast.RegExpLiteral:
		if _, err := pattern.Compile(n.Pattern, n.Flags); err != nil {
			w.refuse(n.Idx, err.Error())
		}
		w.cost += objectCost
	case *ast.CallExpression:
		if callee, ok := n.Callee.(*ast.Identifier); ok && callee.Name == "require" && w.free("require") {
			return w.require(n)
		}
	case *ast.AssignExpression:
		return w.assignment(n)
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT {
			w.target(&n.Operand)
			return w.guard(n.Operand, n)
		}
	case *ast.BinaryExpression:
		w.visit(&n.Left)
		at := w.at
		if w.visit(&n.Right); n.Operator == token.EXPONENT {
			return Power.call(at, n.Left, n.Right)
		} else if n.Operator == token.PLUS && !bounded(n.Left) && !bounded(n.Right) {
			return Sum.call(at, n)
		}
		return n
	case *ast.TemplateLiteral:
		if w.visit(n); n.Tag == nil && len(n.Expressions) > 0 {
			return Template.call(n.OpenQuote, n)
		}
		return n
	}
	w.visit(e)
	return e
}

func (w *walker) refer(id *ast.Identifier) {
	switch {
	case w.global(id.Name):
		w.Globals[w.globals[id.Name]].Used = true
	case !w.free(id.Name):
	case id.Name == "module", id.Name == "exports":
		w.Exports = true
	}
}

func (w *walker) require(call *ast.CallExpression) ast.Expression {
	at := call.LeftParenthesis
	if len(call.ArgumentList) == 1 {
		if path, ok := call.ArgumentList[0].(*ast.StringLiteral); ok {
			w.Requires = append(w.Requires, Name{Text: path.Value.String(), Line: w.line(at)})
			return Require.call(at, number(at, len(w.Requires)-1))
		}
	}
	w.refuse(at, `require takes one path in quotes, as in require("lib/util"), so that the module can load with the script`)
	return nil
}
