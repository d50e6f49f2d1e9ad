package path

import (
	"cmp"
	"fmt"
	"strings"
)

// A Condition tests a field's value.
type Condition struct {
	// Path is the text of the field's.
	Path              string
	operator, operand string
	against           Value
}

// ParseCondition takes apart "path", "!path", or a path, an operator and a value. [Condition.Fit] must follow.
func ParseCondition(text string) (Condition, error) {
	text = strings.TrimSpace(text)
	at := strings.IndexAny(text, "=!<>")
	switch {
	case at < 0:
		return Condition{Path: text}, nil
	case text[0] == '!' && !strings.ContainsAny(text[1:], "=!<>"):
		return Condition{Path: strings.TrimSpace(text[1:]), operator: "!"}, nil
	}
	for _, operator := range [...]string{"==", "!=", "<=", ">=", "<", ">"} {
		if operand, ok := strings.CutPrefix(text[at:], operator); ok && at > 0 {
			operand = strings.TrimSpace(operand)
			if n := len(operand); n >= 2 && operand[0] == operand[n-1] && strings.ContainsAny(operand[:1], `'"`) {
				operand = operand[1 : n-1]
			}
			return Condition{Path: strings.TrimSpace(text[:at]), operator: operator, operand: operand}, nil
		}
	}
	return Condition{}, fmt.Errorf("a condition is a path, ! and a path, or a path, one of == != < <= > >=, and a value; not %.60q", text)
}

// Bare reports whether the condition is only a path.
func (c *Condition) Bare() bool { return c.operator == "" }

// Fit reads the condition's value as one of a field's.
func (c *Condition) Fit(f *Field) (err error) {
	if f.Kind == Other {
		return fmt.Errorf("it is %v; name one of its fields", f.Kind)
	}
	if c.operator != "" && c.operator != "!" {
		c.against, err = f.Read(c.operand)
	}
	return err
}

// Holds reports whether the condition is true of a value.
func (c *Condition) Holds(f *Field, v Value) bool {
	order := cmp.Or(cmp.Compare(v.Number, c.against.Number), cmp.Compare(v.Handle, 0))
	if f.Kind == Text {
		order = strings.Compare(v.Text, c.against.Text)
	}
	switch c.operator {
	case "!", "==":
		return order == 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	}
	return order != 0
}
