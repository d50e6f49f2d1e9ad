package compile

import (
	"fmt"

	"github.com/weft-engine/weft/core/document"
	"github.com/yuin/gopher-lua/ast"
)

// A rewriter changes a file's tree in place. It panics with a *document.Error.
type rewriter struct {
	path      string
	resolve   Resolver
	recursive map[declaration]bool
	reads     map[string]bool

	// scope lists the locals that can be seen, and locals counts them by name.
	scope  []string
	locals map[string]int
	// constants numbers those of the current function.
	constants                map[string]int
	depth, search, functions int
}

func (r *rewriter) fail(line int, format string, args ...any) {
	panic(&document.Error{File: r.path, Line: line, Err: fmt.Errorf(format, args...)})
}

func (r *rewriter) descend(line int) {
	if r.depth++; r.depth > MaxNesting {
		r.fail(line, "the code nests more than %d deep", MaxNesting)
	}
}

func (r *rewriter) declare(names ...string) {
	for _, name := range names {
		r.scope = append(r.scope, name)
		r.locals[name]++
	}
}

// block rewrites statements that see some new locals. So does until, if there is one.
func (r *rewriter) block(list []ast.Stmt, until *ast.Expr, names ...string) {
	const maxLocals = 200
	outer := len(r.scope)
	r.declare(names...)
	for i, s := range list {
		r.descend(s.Line())
		if list[i] = r.statement(s); len(r.scope)-outer > maxLocals {
			r.fail(s.Line(), "a function can have about %d locals; put some in a table", maxLocals)
		}
		r.depth--
	}
	if until != nil {
		*until = r.expression(*until)
	}
	for _, name := range r.scope[outer:] {
		r.locals[name]--
	}
	r.scope = r.scope[:outer]
}

func (r *rewriter) function(f *ast.FunctionExpr, method bool) {
	outer, names := r.constants, f.ParList.Names
	if method {
		names = append([]string{"self"}, names...)
	}
	r.constants = map[string]int{}
	r.functions++
	r.block(f.Stmts, nil, names...)
	r.constants = outer
}

// loop is block for a loop's body. A break in gopher-lua closes upvalues only if the body itself has had a local captured
// by then, so a body that makes closures starts with such a local.
func (r *rewriter) loop(line int, body []ast.Stmt, until *ast.Expr, names ...string) []ast.Stmt {
	before := r.functions
	if r.block(body, until, names...); r.functions == before {
		return body
	}
	const captured = "(captured)"
	closure := at(line, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{local(line, []string{"_"}, name(line, captured))}})
	never := at(line, &ast.IfStmt{Condition: at(line, &ast.FalseExpr{}), Then: []ast.Stmt{local(line, []string{"_"}, closure)}})
	return append([]ast.Stmt{local(line, []string{captured}, at(line, &ast.TrueExpr{})), never}, body...)
}

func (r *rewriter) statement(s ast.Stmt) ast.Stmt {
	line := s.Line()
	switch s := s.(type) {
	case *ast.AssignStmt:
		r.expressions(s.Rhs)
		return r.assignment(line, s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		target := s.Name.Func
		if r.function(s.Func, target == nil); target == nil {
			target = at(line, &ast.AttrGetExpr{Object: s.Name.Receiver, Key: at(line, &ast.StringExpr{Value: s.Name.Method})})
			s.Func.ParList.Names = append([]string{"self"}, s.Func.ParList.Names...)
		}
		return r.assignment(line, []ast.Expr{target}, []ast.Expr{s.Func})
	case *ast.LocalAssignStmt:
		r.localAssignment(s)
	case *ast.FuncCallStmt:
		s.Expr = r.expression(s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts, nil)
	case *ast.WhileStmt:
		s.Condition = r.expression(s.Condition)
		s.Stmts = r.loop(line, s.Stmts, nil)
	case *ast.RepeatStmt:
		s.Stmts = r.loop(line, s.Stmts, &s.Condition)
	case *ast.IfStmt:
		s.Condition = r.expression(s.Condition)
		r.block(s.Then, nil)
		r.block(s.Else, nil)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step = r.expression(s.Init), r.expression(s.Limit), r.expression(s.Step)
		s.Stmts = r.loop(line, s.Stmts, nil, s.Name)
	case *ast.GenericForStmt:
		// gopher-lua would leave the iterator's missing arguments as whatever was in their registers.
		for r.expressions(s.Exprs); len(s.Exprs) < 3 && !spreads(s.Exprs[len(s.Exprs)-1]); {
			s.Exprs = append(s.Exprs, at(line, &ast.NilExpr{}))
		}
		s.Stmts = r.loop(line, s.Stmts, nil, s.Names...)
	case *ast.ReturnStmt:
		r.expressions(s.Exprs)
	}
	return s
}

func (r *rewriter) localAssignment(s *ast.LocalAssignStmt) {
	if len(s.Names) == 1 && len(s.Exprs) == 1 {
		if f, ok := s.Exprs[0].(*ast.FunctionExpr); ok && r.recursive[declaration{s.Line(), s.Names[0]}] {
			r.declare(s.Names...)
			r.function(f, false)
			return
		} else if ok {
			// With a second value, gopher-lua does not let the function see its own name.
			s.Exprs = append(s.Exprs, at(s.Line(), &ast.NilExpr{}))
		}
	}
	r.expressions(s.Exprs)
	r.declare(s.Names...)
}

// assignment takes values that have been rewritten, and targets that have not.
func (r *rewriter) assignment(line int, targets, values []ast.Expr) ast.Stmt {
	for _, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			field.Object, field.Key = r.expression(field.Object), r.expression(field.Key)
		}
	}
	// gopher-lua computes straight into a local, which breaks a swap, and a call whose result goes to the last parameter.
	_, isCall := values[0].(*ast.FuncCallExpr)
	variable, isName := targets[0].(*ast.IdentExpr)
	if len(targets) == 1 && len(values) == 1 && (!isCall || !isName || r.locals[variable.Value] == 0) {
		return r.store(line, targets[0], values[0])
	}
	var steps []ast.Stmt
	names := make([]string, len(targets))
	for i, target := range targets {
		names[i] = fmt.Sprintf("(value %d)", i)
		if field, ok := target.(*ast.AttrGetExpr); ok {
			table, key := fmt.Sprintf("(table %d)", i), fmt.Sprintf("(key %d)", i)
			steps = append(steps, local(line, []string{table, key}, field.Object, field.Key))
			field.Object, field.Key = name(line, table), name(line, key)
		}
	}
	steps = append(steps, local(line, names, values...))
	for i := len(targets) - 1; i >= 0; i-- {
		steps = append(steps, r.store(line, targets[i], name(line, names[i])))
	}
	return at(line, &ast.DoBlockStmt{Stmts: steps})
}

func (r *rewriter) store(line int, target, value ast.Expr) ast.Stmt {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		return at(line, &ast.FuncCallStmt{Expr: call(line, set, field.Object, field.Key, single(value))})
	}
	if variable := target.(*ast.IdentExpr).Value; r.locals[variable] == 0 {
		key := r.expression(at(line, &ast.StringExpr{Value: variable}))
		return at(line, &ast.FuncCallStmt{Expr: call(line, set, name(line, globals), key, single(value))})
	}
	return at(line, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}
