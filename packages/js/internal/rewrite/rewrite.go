// Package rewrite compiles a JavaScript file so that it counts its own work, uses the engine's powers, and keeps to its
// frozen globals. It changes the tree and not the text, so errors keep their lines.
package rewrite

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// MaxDepth is how deep a file's statements and expressions can nest.
const MaxDepth = 1000

// A Helper is a function that rewritten code calls, under a name that no text can spell.
type Helper int

// The helpers.
const (
	// Charge(steps) begins each function, turn of a loop, catch and finally.
	Charge Helper = iota
	// Sum(value) and Template(value) check and return the result of + or of a template.
	Sum
	Template
	// Power(x, y) is x ** y, and Raise(object, key, y) is object[key] **= y.
	Power
	Raise
	// Global(name) comes before a function's assignment to a variable of the top level.
	Global
	// Private(object) returns an object whose private field is about to be assigned.
	Private
	// Declare(name, value) takes a script's state or properties, and returns what stands for them.
	Declare
	// Require(index) returns the exports of one of File.Requires.
	Require
	// Helpers is their number.
	Helpers
)

// A Name is something that a file declares or requires.
type Name struct {
	Text string
	Line int
	// Used is set for a global that the file also refers to.
	Used bool
}

// A File is a compiled script or module. It never changes, so runtimes can share it.
type File struct {
	// Program gives a function of the helpers. That returns the top level, which is a function of module and exports, and
	// returns the values of Globals as an array.
	Program  *goja.Program
	Globals  []Name
	Requires []Name
	// Exports is set if the file mentions module or exports.
	Exports bool
}

// Compile compiles a file in strict mode. Declare is called only if isScript says so, given all of the file but its
// Program. An error starts with path:line.
func Compile(path, text string, isScript func(*File) bool) (f *File, err error) {
	if at, err := checkBrackets(text); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, 1+strings.Count(text[:at], "\n"), err)
	}
	// A comment could otherwise name a source map, which the parser would read from the disk.
	tree, err := parser.ParseFile(nil, path, text, 0, parser.WithDisableSourceMaps)
	if list, ok := errors.AsType[parser.ErrorList](err); ok {
		return nil, explain(path, text, list[0].File.Position(list[0].Offset).Line, list[0].Message)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer func() {
		if x := recover(); x != nil {
			refused, ok := x.(refusal)
			if !ok {
				refused.error = fmt.Errorf("%s: the compiler failed: %v", path, x)
			}
			f, err = nil, refused.error
		}
	}()
	w := &walker{File: new(File), file: tree.File, globals: map[unistring.String]int{}, locals: map[unistring.String]int{}}
	var values []ast.Expression
	for _, id := range declared(tree.Body, tree.DeclarationList) {
		if _, twice := w.globals[id.Name]; !twice {
			w.globals[id.Name] = len(w.Globals)
			w.Globals, values = append(w.Globals, Name{Text: id.Name.String(), Line: w.line(id.Idx)}), append(values, id)
		}
	}
	w.topLevel(tree.Body)
	if isScript(w.File) {
		for _, declare := range w.declarations {
			declare()
		}
	}
	var helpers []unistring.String
	for h := range Helpers {
		helpers = append(helpers, h.name())
	}
	top := function([]unistring.String{"module", "exports"}, tree.Body, &ast.ArrayLiteral{LeftBracket: 1, Value: values})
	top.DeclarationList = tree.DeclarationList
	w.Program, err = goja.CompileAST(&ast.Program{File: tree.File, Body: []ast.Statement{
		&ast.ExpressionStatement{Expression: function(helpers, nil, top)},
	}}, true)
	if bad, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		return nil, explain(path, text, w.line(file.Idx(bad.Offset+1)), bad.Message)
	}
	return w.File, err
}

func explain(path, text string, line int, message string) error {
	if lines := strings.SplitN(text, "\n", line+1); line <= len(lines) {
		if regexp.MustCompile(`(^|[;=({]|await)\s*(import|export)\b`).MatchString(lines[line-1]) && strings.Contains(message, "reserved") {
			message = `import and export are not available; modules use require("path") and module.exports`
		}
	}
	return fmt.Errorf("%s:%d: %.300s", path, line, message)
}

func (h Helper) name() unistring.String { return unistring.String(fmt.Sprint("helper ", int(h))) }

func (h Helper) call(at file.Idx, args ...ast.Expression) ast.Expression {
	return &ast.CallExpression{Callee: &ast.Identifier{Name: h.name(), Idx: at}, LeftParenthesis: at, ArgumentList: args, RightParenthesis: at}
}

func number(at file.Idx, n int) ast.Expression { return &ast.NumberLiteral{Idx: at, Value: int64(n)} }

func quoted(id *ast.Identifier) ast.Expression {
	return &ast.StringLiteral{Idx: id.Idx, Value: id.Name}
}

func sequence(first, then ast.Expression) ast.Expression {
	return &ast.SequenceExpression{Sequence: []ast.Expression{first, then}}
}

func function(params []unistring.String, body []ast.Statement, result ast.Expression) *ast.FunctionLiteral {
	list := &ast.ParameterList{Opening: 1, Closing: 1}
	for _, name := range params {
		list.List = append(list.List, &ast.Binding{Target: &ast.Identifier{Name: name, Idx: 1}})
	}
	body = append(slices.Clip(body), &ast.ReturnStatement{Return: 1, Argument: result})
	return &ast.FunctionLiteral{Function: 1, ParameterList: list, Body: &ast.BlockStatement{LeftBrace: 1, List: body, RightBrace: 1}}
}

// bounded reports whether an operand of + adds no more to a string than its own text has paid for.
func bounded(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.NumberLiteral, *ast.StringLiteral, *ast.UnaryExpression:
		return true
	case *ast.BinaryExpression:
		return !slices.Contains([]token.Token{token.PLUS, token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE}, e.Operator)
	}
	return false
}
