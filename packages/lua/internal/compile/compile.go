// Package compile turns Lua text into gopher-lua's bytecode. On the way it has a sandbox do each operation that must be
// checked, counted or the same on every platform, and steers round the forms that gopher-lua compiles wrongly.
package compile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/weft-engine/weft/core/document"
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// The limits of a file.
const (
	// MaxNesting is the depth of blocks and expressions. Each elseif, and each operator of a chain, is a level.
	MaxNesting = 500
	// MaxItems is the most items in one constructor, a little short of where gopher-lua starts to misplace them.
	MaxItems = 25_000
	// maxSearch bounds gopher-lua's search among a function's constants, which is linear for each use of one.
	maxSearch = 200_000_000
)

// What the compiled code takes from the sandbox. No script can spell these names.
const (
	globals = "(globals)"
	// set(table, key, value) assigns.
	set = "(set)"
	// concat(values...) and pow(x, y) are the operators.
	concat = "(concat)"
	pow    = "(pow)"
	// made(table, items, others, more...) counts a constructor's table, appends more after its items, and returns it.
	made = "(made)"
	// index(key) counts the room that a constructor's key can take, and returns it.
	index = "(index)"
)

// A Chunk is a compiled file.
type Chunk struct {
	// Proto takes the globals and the functions set, concat, pow, made and index, and returns the file's top level.
	Proto *glua.FunctionProto
	// Reads holds the globals that the file reads.
	Reads map[string]bool
}

// A Resolver turns the name in a call of require into the one that the call is to get.
type Resolver func(name string) (string, error)

// File compiles a file. An error is a *document.Error.
func File(path, text string, resolve Resolver) (chunk Chunk, err error) {
	if strings.HasPrefix(text, "#!") {
		text = "--" + text
	}
	body, err := parse.Parse(strings.NewReader(text), path)
	if err != nil {
		return chunk, syntaxError(path, text, err)
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *document.Error:
			err = cause
		default:
			err = &document.Error{File: path, Err: fmt.Errorf("it cannot be compiled: %v", cause)}
		}
	}()
	r := rewriter{path: path, resolve: resolve, recursive: localFunctions(text), reads: map[string]bool{}, locals: map[string]int{}}
	top := at(1, &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: body})
	top.SetLastLine(lastLine(text))
	r.function(top, false)
	proto, err := glua.Compile([]ast.Stmt{
		local(1, []string{globals, set, concat, pow, made, index}, at(1, &ast.Comma3Expr{})),
		at(1, &ast.ReturnStmt{Exprs: []ast.Expr{top}}),
	}, path)
	if failed, ok := errors.AsType[*glua.CompileError](err); ok {
		return chunk, &document.Error{File: path, Line: failed.Line, Err: errors.New(failed.Message)}
	}
	dropArg(proto)
	return Chunk{proto, r.reads}, nil
}

func lastLine(text string) int { return strings.Count(strings.TrimRight(text, " \t\n"), "\n") + 1 }

func syntaxError(path, text string, err error) error {
	failed, ok := errors.AsType[*parse.Error](err)
	switch {
	case !ok:
		return &document.Error{File: path, Err: err}
	case failed.Pos.Line == parse.EOF:
		return &document.Error{File: path, Line: lastLine(text), Err: fmt.Errorf("%s at the end of the file; is an end, a bracket or a quote missing?", failed.Message)}
	}
	line := failed.Pos.Line
	if failed.Message == "unterminated string" && failed.Pos.Column == 0 {
		line-- // The scanner has passed the end of the line.
	}
	hint := map[string]string{"!": "; Lua has ~= and not", "&": "; Lua has and", "|": "; Lua has or", "/": "; a comment starts with --"}[failed.Token]
	if failed.Message == "Invalid token" && failed.Token >= "\x80" {
		return &document.Error{File: path, Line: line, Err: errors.New("only strings and comments can hold characters outside ASCII; is it a curly quote or a no-break space?")}
	}
	return &document.Error{File: path, Line: line, Err: fmt.Errorf("%s near %.40q%s", strings.ToLower(failed.Message), failed.Token, hint)}
}

// dropArg spares each call of a variadic function the table that Lua 5.0 called arg.
func dropArg(proto *glua.FunctionProto) {
	proto.IsVarArg &^= glua.VarArgNeedsArg
	for _, inner := range proto.FunctionPrototypes {
		dropArg(inner)
	}
}

type declaration struct {
	line int
	name string
}

// localFunctions finds each "local function f", which the parser does not tell from "local f = function".
func localFunctions(text string) map[declaration]bool {
	found, scanner, lexer := map[declaration]bool{}, parse.NewScanner(strings.NewReader(text), ""), new(parse.Lexer)
	var first, second ast.Token
	for {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type == parse.EOF {
			return found
		}
		if first.Type == parse.TLocal && second.Type == parse.TFunction {
			found[declaration{first.Pos.Line, token.Str}] = true
		}
		first, second = second, token
	}
}

func at[N ast.PositionHolder](line int, node N) N {
	node.SetLine(line)
	node.SetLastLine(line)
	return node
}

func name(line int, text string) ast.Expr { return at(line, &ast.IdentExpr{Value: text}) }

func local(line int, names []string, values ...ast.Expr) ast.Stmt {
	return at(line, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

// call gives one result.
func call(line int, function string, args ...ast.Expr) ast.Expr {
	return at(line, &ast.FuncCallExpr{Func: name(line, function), Args: args, AdjustRet: true})
}

// spreads reports whether an expression gives any number of values at the end of a list.
func spreads(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// single puts an expression in brackets.
func single(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e
}
