package input_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/weft-engine/weft/systems/input"
)

func TestNamesMatchTheConstants(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "button.go", nil, 0)
	must(t, err)
	var constants []string
	ast.Inspect(file, func(n ast.Node) bool {
		if spec, ok := n.(*ast.ValueSpec); ok && spec.Names[0].IsExported() {
			constants = append(constants, strings.TrimPrefix(spec.Names[0].Name, "Key"))
		}
		return true
	})
	constants[0] = "None"
	equal(t, len(input.NoButton.Names()), len(constants))
	for b, constant := range constants {
		equal(t, input.Button(b).String(), strings.ToLower(constant[:1])+constant[1:])
	}
	equal(t, input.Button(255).String(), "button 255")
}

// Recordings hold these numbers.
func TestNumbersArePinned(t *testing.T) {
	equal(t, [5]input.Button{input.KeyA, input.KeySpace, input.KeyF1, input.MouseLeft, input.RightStickUp}, [5]input.Button{1, 41, 78, 107, 138})
}
