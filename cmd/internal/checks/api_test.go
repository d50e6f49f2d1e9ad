package checks

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// engine lists the folders of the engine's packages, and returns a reader of what the compiler has made of them.
func engine(t *testing.T) (folders []string, compiled types.Importer) {
	args := []string{"go", "list", "-buildvcs=false", "-export", "-deps", "-f", "{{.ImportPath}}\t{{.Name}}\t{{.Export}}"}
	for _, row := range rows[:rowOf("packages")+1] {
		args = append(args, "./"+row+"/...")
	}
	exports := map[string]string{}
	for line := range strings.Lines(output(t, command(t, root, nil, args...))) {
		columns := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		exports[columns[0]] = columns[2]
		if folder, ours := strings.CutPrefix(columns[0], module+"/"); ours && columns[1] != "main" && columns[2] != "" {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	return folders, importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
}

func internal(path string) bool { return strings.Contains(path+"/", "/internal/") }

func goAPI(t *testing.T) []string {
	folders, compiled := engine(t)
	var public []*types.Package
	for _, folder := range slices.DeleteFunc(folders, internal) {
		p, err := compiled.Import(module + "/" + folder)
		if err != nil {
			t.Fatal(err)
		}
		public = append(public, p)
	}
	return describeAPI(public)
}

// An api has a line for each thing that a program can rely on, in the manner of Go's own api/*.txt.
type api struct {
	lines []string
	// in is the package that is being described.
	in *types.Package
	// names has the public name of each hidden type that has one, through an alias.
	names map[*types.TypeName]*types.TypeName
	// reached has the hidden types that have none, but whose fields and methods a program can get at.
	reached []*types.TypeName
}

func hidden(name *types.TypeName) bool {
	return name.Pkg() != nil && strings.HasPrefix(name.Pkg().Path(), module) && (!name.Exported() || internal(name.Pkg().Path()))
}

func describeAPI(public []*types.Package) []string {
	a := api{names: map[*types.TypeName]*types.TypeName{}}
	exported := func(visit func(types.Object)) {
		for _, a.in = range public {
			for _, name := range a.in.Scope().Names() {
				if token.IsExported(name) {
					visit(a.in.Scope().Lookup(name))
				}
			}
		}
	}
	exported(func(o types.Object) {
		name, isType := o.(*types.TypeName)
		if to, ok := types.Unalias(o.Type()).(*types.Named); isType && ok && hidden(to.Obj()) && a.names[to.Obj()] == nil && to.TypeArgs() == nil {
			a.names[to.Obj()] = name
		}
	})
	exported(func(o types.Object) {
		switch o := o.(type) {
		case *types.Const:
			// A limit can be raised.
			if a.add("const %s %s", o.Name(), a.text(o.Type())); !strings.HasPrefix(o.Name(), "Max") {
				a.add("const %s = %s", o.Name(), o.Val().ExactString())
			}
		case *types.Var:
			a.add("var %s %s", o.Name(), a.text(o.Type()))
		case *types.Func:
			a.add("func %s%s%s", o.Name(), a.parameters(o.Signature().TypeParams()), a.signature(o.Signature()))
		case *types.TypeName:
			if to, ok := types.Unalias(o.Type()).(*types.Named); ok && (to.Obj() == o || a.names[to.Obj()] == o) {
				a.describe(o.Name(), to)
			} else {
				a.add("type %s = %s", o.Name(), a.text(o.Type()))
			}
		}
	})
	for i := 0; i < len(a.reached); i++ {
		a.in = a.reached[i].Pkg()
		a.describe(a.reached[i].Name(), a.reached[i].Type().(*types.Named))
	}
	return a.lines
}

func (a *api) add(format string, args ...any) {
	a.lines = append(a.lines, "pkg "+strings.TrimPrefix(a.in.Path(), module+"/")+", "+fmt.Sprintf(format, args...))
}

func (a *api) describe(name string, named *types.Named) {
	head := "type " + name + a.parameters(named.TypeParams())
	switch under := named.Underlying().(type) {
	case *types.Struct:
		a.add("%s struct", head)
		a.fields(head, named, under, map[types.Type]bool{})
	case *types.Interface:
		// One line names all the methods, since one more would break whoever implements it.
		var names []string
		for m := range under.Methods() {
			if m.Exported() {
				names = append(names, m.Name())
				a.add("%s interface, %s%s", head, m.Name(), a.signature(m.Signature()))
			}
		}
		switch {
		case len(names) < under.NumMethods():
			a.add("%s interface, unexported methods", head)
		case !under.IsMethodSet():
			a.add("%s %s", head, a.text(under))
		default:
			a.add("%s interface { %s }", head, strings.Join(names, ", "))
		}
		return
	case *types.Signature:
		// What an option is applied to is its package's own business.
		if p := under.Params(); p.Len() == 1 && under.Results().Len() == 0 && opaque(p.At(0).Type()) {
			a.add("%s func(unexported)", head)
		} else {
			a.add("%s %s", head, a.text(under))
		}
	default:
		a.add("%s %s", head, a.text(under))
	}
	ofValue := types.NewMethodSet(named)
	for m := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if o := m.Obj(); o.Exported() {
			star := "*"
			if ofValue.Lookup(o.Pkg(), o.Name()) != nil {
				star = ""
			}
			a.add("method (%s%s) %s%s", star, name, o.Name(), a.signature(m.Type().(*types.Signature)))
		}
	}
}

func opaque(of types.Type) bool {
	if pointer, ok := of.(*types.Pointer); ok {
		of = pointer.Elem()
	}
	named, ok := of.(*types.Named)
	return ok && hidden(named.Obj())
}

// fields includes those that come through an embedded type which a program cannot name.
func (a *api) fields(head string, outer *types.Named, s *types.Struct, seen map[types.Type]bool) {
	seen[s] = true
	for f := range s.Fields() {
		inner := f.Type()
		if pointer, ok := inner.(*types.Pointer); ok {
			inner = pointer.Elem()
		}
		if found, _, _ := types.LookupFieldOrMethod(outer, true, nil, f.Name()); f.Exported() && found == f && f.Embedded() {
			a.add("%s struct, embedded %s %s", head, f.Name(), a.text(f.Type()))
		} else if f.Exported() && found == f {
			a.add("%s struct, %s %s", head, f.Name(), a.text(f.Type()))
		} else if embedded, ok := inner.Underlying().(*types.Struct); ok && f.Embedded() && !seen[embedded] {
			a.fields(head, outer, embedded, seen)
		}
	}
}

func joined[T any](items func(func(T) bool), between string, text func(T) string) string {
	var texts []string
	for item := range items {
		texts = append(texts, text(item))
	}
	return strings.Join(texts, between)
}

func (a *api) parameters(list *types.TypeParamList) string {
	if list.Len() == 0 {
		return ""
	}
	return "[" + joined(list.TypeParams(), ", ", func(p *types.TypeParam) string { return a.text(p) + " " + a.text(p.Constraint()) }) + "]"
}

func (a *api) signature(s *types.Signature) string {
	list := func(of *types.Tuple) string {
		return joined(of.Variables(), ", ", func(v *types.Var) string {
			if s.Variadic() && of == s.Params() && v == of.At(of.Len()-1) {
				return "..." + a.text(v.Type().(*types.Slice).Elem())
			}
			return a.text(v.Type())
		})
	}
	text, results := "("+list(s.Params())+")", list(s.Results())
	if s.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(text + " " + results)
}

// text writes a type without the names of parameters, which can change.
func (a *api) text(of types.Type) string {
	switch of := types.Unalias(of).(type) {
	case *types.Basic:
		// This makes byte and uint8 one.
		return types.Typ[of.Kind()].String()
	case *types.TypeParam:
		return fmt.Sprint("$", of.Index())
	case *types.Pointer:
		return "*" + a.text(of.Elem())
	case *types.Slice:
		return "[]" + a.text(of.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", of.Len(), a.text(of.Elem()))
	case *types.Map:
		return "map[" + a.text(of.Key()) + "]" + a.text(of.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[of.Dir()] + a.text(of.Elem())
	case *types.Signature:
		return "func" + a.signature(of)
	case *types.Struct:
		return "struct{" + joined(of.Fields(), "; ", func(f *types.Var) string { return f.Name() + " " + a.text(f.Type()) }) + "}"
	case *types.Union:
		return joined(of.Terms(), " | ", func(term *types.Term) string {
			if term.Tilde() {
				return "~" + a.text(term.Type())
			}
			return a.text(term.Type())
		})
	case *types.Interface:
		if of.Empty() {
			return "any"
		}
		methods := joined(of.ExplicitMethods(), "; ", func(m *types.Func) string { return m.Name() + a.signature(m.Signature()) })
		return "interface{" + strings.Trim(joined(of.EmbeddedTypes(), "; ", a.text)+"; "+methods, "; ") + "}"
	case *types.Named:
		name := of.Obj()
		if public := a.names[name]; public != nil {
			name = public
		} else if hidden(name) && !slices.Contains(a.reached, name) {
			a.reached = append(a.reached, name)
		}
		text := name.Name()
		if name.Pkg() != nil && name.Pkg() != a.in {
			text = strings.TrimPrefix(name.Pkg().Path(), module+"/") + "." + text
		}
		if of.TypeArgs().Len() > 0 {
			text += "[" + joined(of.TypeArgs().Types(), ", ", a.text) + "]"
		}
		return text
	}
	panic(fmt.Sprintf("the type %v is of an unknown kind", of))
}

// checkSource type-checks one file that imports nothing.
func checkSource(t *testing.T, source string, info *types.Info) (*types.Package, []*ast.File) {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "p.go", "package p\n"+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	p, err := new(types.Config).Check(module+"/p", positions, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	return p, []*ast.File{file}
}

func TestDescribingAnAPI(t *testing.T) {
	p, _ := checkSource(t, `
		const Two, MaxThings, small = 2, 9, 1
		var Err error
		type base struct{ Shown, unseen byte }
		func (*base) Promoted(name string, rest ...int) (n int, err error) { return }
		type Box[T any] struct{ base; Value T }
		func (b Box[U]) Get() U { return b.Value }
		type Doer interface{ Do(func(x int)); Undo() }
		type inner struct{ Deep map[string][2]bool }
		type Outer = inner
		type secret int
		func (secret) Tell() {}
		func Make[N ~int | ~uint](N, *inner) secret { return 0 }`, nil)
	want := `const MaxThings untyped int
const Two = 2
const Two untyped int
func Make[$0 interface{~int | ~uint}]($0, *Outer) secret
method (*Box) Promoted(string, ...int) (int, error)
method (Box) Get() $0
method (secret) Tell()
type Box[$0 any] struct
type Box[$0 any] struct, Shown uint8
type Box[$0 any] struct, Value $0
type Doer interface { Do, Undo }
type Doer interface, Do(func(int))
type Doer interface, Undo()
type Outer struct
type Outer struct, Deep map[string][2]bool
type secret int
var Err error`
	if got := strings.ReplaceAll(strings.Join(slices.Sorted(slices.Values(describeAPI([]*types.Package{p}))), "\n"), "pkg p, ", ""); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
