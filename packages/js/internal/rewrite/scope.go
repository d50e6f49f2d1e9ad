package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// bound appends the variables in the target of a declaration or an assignment.
func bound(into []*ast.Identifier, target ast.Node) []*ast.Identifier {
	switch t := target.(type) {
	case *ast.Identifier:
		if t != nil {
			return append(into, t)
		}
	case *ast.Binding:
		return bound(into, t.Target)
	case *ast.AssignExpression:
		return bound(into, t.Left)
	case *ast.PropertyShort:
		return append(into, &t.Name)
	case *ast.PropertyKeyed:
		return bound(into, t.Value)
	case *ast.ArrayPattern:
		return bound(boundAll(into, t.Elements), t.Rest)
	case *ast.ObjectPattern:
		return bound(boundAll(into, t.Properties), t.Rest)
	}
	return into
}

func boundAll[T ast.Node](into []*ast.Identifier, targets []T) []*ast.Identifier {
	for _, target := range targets {
		into = bound(into, target)
	}
	return into
}

// declared returns the variables of a block, with those that are hoisted to it.
func declared(body []ast.Statement, hoisted []*ast.VariableDeclaration) (names []*ast.Identifier) {
	for _, statement := range body {
		switch s := statement.(type) {
		case *ast.LexicalDeclaration:
			names = boundAll(names, s.List)
		case *ast.FunctionDeclaration:
			names = bound(names, s.Function.Name)
		case *ast.ClassDeclaration:
			names = bound(names, s.Class.Name)
		}
	}
	for _, d := range hoisted {
		names = boundAll(names, d.List)
	}
	return names
}

// scopeOf returns the variables that a node declares for what is inside it.
func scopeOf(node ast.Node) []*ast.Identifier {
	switch n := node.(type) {
	case *ast.BlockStatement:
		return declared(n.List, nil)
	case *ast.FunctionLiteral:
		return bound(boundAll(declared(nil, n.DeclarationList), n.ParameterList.List), n.ParameterList.Rest)
	case *ast.ArrowFunctionLiteral:
		return bound(boundAll(declared(nil, n.DeclarationList), n.ParameterList.List), n.ParameterList.Rest)
	case *ast.ClassStaticBlock:
		return declared(nil, n.DeclarationList)
	case *ast.CatchStatement:
		return bound(nil, n.Parameter)
	case *ast.SwitchStatement:
		var names []*ast.Identifier
		for _, c := range n.Body {
			names = append(names, declared(c.Consequent, nil)...)
		}
		return names
	case *ast.ForStatement:
		if d, ok := n.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			return boundAll(nil, d.LexicalDeclaration.List)
		}
	case *ast.ForInStatement:
		return scopeOf(n.Into)
	case *ast.ForOfStatement:
		return scopeOf(n.Into)
	case *ast.ForDeclaration:
		return bound(nil, n.Target)
	}
	return nil
}

// global reports whether a name, here, is a variable of the top level.
func (w *walker) global(name unistring.String) bool {
	_, found := w.globals[name]
	return found && w.locals[name] == 0
}

// free reports whether the file has not declared a name, here.
func (w *walker) free(name unistring.String) bool {
	_, found := w.globals[name]
	return !found && w.locals[name] == 0
}
