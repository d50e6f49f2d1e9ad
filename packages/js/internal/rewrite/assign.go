package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// target visits what is assigned to, which must keep its form. The parser has bounded its depth.
func (w *walker) target(field *ast.Expression) {
	w.cost++
	switch t := (*field).(type) {
	case nil:
	case *ast.Identifier:
		w.at = t.Idx
	case *ast.AssignExpression:
		w.target(&t.Left)
		w.early(&t.Right)
	case *ast.ArrayPattern:
		for i := range t.Elements {
			w.target(&t.Elements[i])
		}
		w.target(&t.Rest)
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			switch p := property.(type) {
			case *ast.PropertyShort:
				w.early(&p.Initializer)
			case *ast.PropertyKeyed:
				if p.Computed {
					w.early(&p.Key)
				}
				w.target(&p.Value)
			}
		}
		w.target(&t.Rest)
	case *ast.PrivateDotExpression:
		w.visit(&t.Left)
		t.Left = Private.call(t.Identifier.Idx, t.Left)
	default:
		w.cost += propertyCost / 2
		w.visit(field)
	}
}

// guard puts a check before an expression that assigns to a target, if that has a global and this is in a function.
func (w *walker) guard(target, e ast.Expression) ast.Expression {
	for _, id := range bound(nil, target) {
		if w.functions > 0 && w.global(id.Name) {
			return sequence(Global.call(id.Idx, quoted(id)), e)
		}
	}
	return e
}

// declaration notes the value, if it is the top level's for state or properties.
func (w *walker) declaration(target ast.Expression, value *ast.Expression) {
	id, ok := target.(*ast.Identifier)
	if ok && *value != nil && w.functions == 0 && (id.Name == "state" || id.Name == "properties") && w.global(id.Name) {
		w.declarations = append(w.declarations, func() { *value = Declare.call(id.Idx, quoted(id), *value) })
	}
}

func (w *walker) assignment(n *ast.AssignExpression) ast.Expression {
	private, isPrivate := n.Left.(*ast.PrivateDotExpression)
	if isPrivate && n.Operator == token.EXPONENT {
		switch private.Left.(type) {
		case *ast.ThisExpression, *ast.Identifier:
		default:
			w.refuse(private.Identifier.Idx, "**= on a private field needs this or a variable before the dot")
		}
	}
	w.target(&n.Left)
	at := w.at
	w.visit(&n.Right)
	switch n.Operator {
	case token.ASSIGN:
		w.declaration(n.Left, &n.Right)
	case token.PLUS:
		if !bounded(n.Right) {
			return w.guard(n.Left, Sum.call(at, n))
		}
	case token.EXPONENT:
		switch left := n.Left.(type) {
		case *ast.DotExpression:
			return Raise.call(at, left.Left, quoted(&left.Identifier), n.Right)
		case *ast.BracketExpression:
			return Raise.call(at, left.Left, left.Member, n.Right)
		}
		n.Operator, n.Right = token.ASSIGN, Power.call(at, n.Left, n.Right)
	case token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE:
		// These assign only if they come to the right side.
		n.Right = w.guard(n.Left, n.Right)
		return n
	}
	return w.guard(n.Left, n)
}
