package lua

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/lua/internal/compile"
	"github.com/weft-engine/weft/packages/lua/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
	glua "github.com/yuin/gopher-lua"
)

// The limits of a script's modules.
const (
	maxModules     = 256
	maxModuleDepth = 32
	maxRequires    = 8192
	maxTotalBytes  = 4 * script.MaxSourceBytes
)

// Source is the asset of a Lua script: its compiled file, and the modules that that requires.
type Source struct {
	// files has each module before those that require it, and so the script itself last.
	files []file
	// reads holds the globals that any of them reads.
	reads  map[string]bool
	digest uint64
}

type file struct {
	path  string
	proto *glua.FunctionProto
}

// Compile makes a script from text, for assets.Of.Add. Errors call it by name. It cannot require modules.
// Only its syntax is checked here; its top level runs when an entity first has it.
func Compile(name, text string) (*Source, error) {
	return link(assets.Contents{Path: name, Data: []byte(text)}, func(assets.Reference) (assets.Contents, error) {
		return assets.Contents{}, errors.New("a script that is made from text has no modules")
	})
}

// A linker compiles a script and its modules.
type linker struct {
	Source
	read func(assets.Reference) (assets.Contents, error)
	// found remembers where references have led.
	found map[assets.Reference]string
	// chain lists the files that are being compiled.
	chain []string
	texts []string
	bytes int
}

func link(main assets.Contents, read func(assets.Reference) (assets.Contents, error)) (*Source, error) {
	k := linker{Source: Source{reads: map[string]bool{}}, read: read, found: map[assets.Reference]string{}}
	if err := k.add(main); err != nil {
		return nil, err
	}
	return &Source{k.files, k.reads, script.Digest(k.texts...)}, nil
}

func (k *linker) add(c assets.Contents) error {
	text, err := script.Text(c.Path, c.Data)
	if err != nil {
		return err
	}
	k.chain, k.texts, k.bytes = append(k.chain, c.Path), append(k.texts, text), k.bytes+len(text)
	chunk, err := compile.File(c.Path, text, func(name string) (string, error) { return k.require(assets.Reference{Path: name, From: c.Path}) })
	k.chain, k.files = k.chain[:len(k.chain)-1], append(k.files, file{c.Path, chunk.Proto})
	maps.Copy(k.reads, chunk.Reads)
	return err
}

// require returns the path of a module, once that is compiled.
func (k *linker) require(r assets.Reference) (string, error) {
	if path, ok := k.found[r]; ok {
		return path, nil
	}
	c, err := k.find(r)
	switch start := slices.Index(k.chain, c.Path); {
	case err != nil:
	case start >= 0:
		err = fmt.Errorf("the modules require each other: %s → %s", strings.Join(k.chain[start:], " → "), c.Path)
	case len(k.found) >= maxRequires:
		err = fmt.Errorf("a script and its modules can have %d different calls of require", maxRequires)
	case slices.ContainsFunc(k.files, func(f file) bool { return f.path == c.Path }):
	case len(k.texts) > maxModules || len(k.chain) > maxModuleDepth || k.bytes+len(c.Data) > maxTotalBytes:
		err = fmt.Errorf("a script can have %d modules, %d deep, of %d bytes in all", maxModules, maxModuleDepth, maxTotalBytes)
	default:
		err = k.add(c)
	}
	k.found[r] = c.Path
	return c.Path, err
}

// find takes a path with or without its extension, or with dots for slashes.
func (k *linker) find(r assets.Reference) (assets.Contents, error) {
	name := r.Path
	if strings.HasSuffix(strings.ToLower(name), ".lua") {
		return k.read(r)
	}
	r.Path = name + ".lua"
	c, err := k.read(r)
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(name, ".") && !strings.ContainsAny(name, `/\`) {
		r.Path = strings.ReplaceAll(name, ".", "/") + ".lua"
		return k.read(r)
	}
	return c, err
}

func (l language) load(loading *assets.Loading) (*Source, error) {
	source, err := link(loading.Contents, loading.Read)
	if err != nil {
		return nil, err
	}
	p, err := l.rehearse(source)
	if p != nil {
		for _, warning := range append(p.nearMisses(), p.hiddenLocals()...) {
			loading.Warn(warning)
		}
	}
	return source, err
}

// rehearse runs a top level with no game. It gives neither a program nor an error if that may have failed only for want of
// a package's namespace, or of a global that a module gets from the script that requires it.
func (l language) rehearse(source *Source) (*program, error) {
	p, err := l.open(nil, source)
	if _, unset := errors.AsType[sandbox.UnsetError](err); unset {
		return nil, nil
	}
	return p, err
}

// An outline is what weft inspect prints.
type outline struct {
	Hooks      []string   `json:"hooks,omitempty"`
	On         []string   `json:"on,omitempty"`
	OnAny      []string   `json:"onAny,omitempty"`
	Steps      []string   `json:"steps,omitempty"`
	Properties []outlined `json:"properties,omitempty"`
	State      []outlined `json:"state,omitempty"`
	Modules    []string   `json:"modules,omitempty"`
	Note       string     `json:"note,omitempty"`
}

type outlined struct {
	Name    string `json:"name"`
	Default any    `json:"default"`
	Doc     string `json:"doc,omitempty"`
}

func (l language) inspect(_ *assets.Loading, source *Source) (any, error) {
	var o outline
	for _, module := range source.files[:len(source.files)-1] {
		o.Modules = append(o.Modules, module.path)
	}
	p, err := l.rehearse(source)
	if p == nil {
		o.Note = "its top level uses a global that only a game can give, so what it declares is not known"
		return o, err
	}
	for _, hook := range p.manifest.Hooks {
		o.Hooks = append(o.Hooks, hookNames()[hook])
	}
	o.On, o.OnAny, o.Steps = p.manifest.On, p.manifest.OnAny, p.manifest.Steps
	o.Properties, o.State = outlineOf(p.manifest.Properties), outlineOf(p.manifest.State)
	return o, nil
}

func outlineOf(declared []script.Declared) (list []outlined) {
	for _, d := range declared {
		initial := d.Default.Any()
		if _, err := json.Marshal(initial); err != nil {
			initial = fmt.Sprint(initial) // JSON has no infinity.
		}
		list = append(list, outlined{d.Name, initial, d.Doc})
	}
	return list
}
