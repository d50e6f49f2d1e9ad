// Package userwgsl reads the WGSL that users write for materials and effects.
//
// Such a file defines one function, and declares what it needs in comments that start with "//!":
//
//	//! blend additive
//	//! unlit
//	//! param speed: number = 2
//	//! param glow: color = #ff8000
//	//! texture ripples = "water/ripples.png" repeat
//
// The package knows no GPU. It checks the directives and the limits, and leaves the language to the shader compiler.
package userwgsl

import (
	"fmt"
	"strings"

	"github.com/weft-engine/weft/core/document"
)

// A File is a user's WGSL, and what its directives declare.
type File struct {
	Name string
	// Text is the whole file as UTF-8, with \n at the ends of lines.
	Text string
	Declared
}

// Parse reads a file that must define the function entry. Its error is a *[document.Error], with the line where there is one.
// It refuses text that is past the limits in docs/materials.md, some of which would crash the shader compiler.
func Parse(name string, data []byte, entry string) (*File, error) {
	if len(data) > 4*maxBytes {
		return nil, tooLarge(name)
	}
	decoded, err := document.Decode(name, data)
	if err != nil {
		return nil, err
	}
	if len(decoded) > maxBytes {
		return nil, tooLarge(name)
	}
	f := &File{Name: name, Text: lookalikes().Replace(string(decoded))}
	fault := f.read(entry)
	if fault != nil {
		fault.File = name
		return nil, fault
	}
	return f, nil
}

// lookalikes makes plain spaces of the no-break spaces in text that is pasted from the web, and of what WGSL takes as the
// end of a comment though editors show no new line.
func lookalikes() *strings.Replacer {
	return strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\ufeff", " ", "\u200b", " ", "\v", " ", "\f", " ", "\r", " ",
		"\u0085", " ", "\u2028", " ", "\u2029", " ")
}

func (f *File) read(entry string) *document.Error {
	code, directives, fault := scan(f.Text)
	if fault != nil {
		return fault
	}
	for _, d := range directives {
		if err := f.obey(d.text, d.line); err != nil {
			return &document.Error{Line: d.line, Err: err}
		}
	}
	return check(code, entry)
}

func tooLarge(name string) error {
	return &document.Error{File: name, Err: fmt.Errorf("a shader can have at most %d KiB of text", maxBytes>>10)}
}

func faultAt(line int, format string, args ...any) *document.Error {
	return &document.Error{Line: line, Err: fmt.Errorf(format, args...)}
}

// Source returns the text followed by an accessor for each parameter and texture, so that the lines of errors are the file's.
// The parameter x is param_x(v), where v is of the type holder, which has a field "params: array<vec4f, 4>".
// The texture x is sample_x(uv), and is bound as [Declared.TextureWGSL] says.
func (f *File) Source(holder string) string {
	var b strings.Builder
	b.WriteString(f.Text + "\n")
	for _, p := range f.Params {
		fmt.Fprintf(&b, "fn param_%s(v: %s) -> %s { return v.%s; }\n", p.Name, holder, p.Type.WGSL(), p.Place())
	}
	for i, t := range f.Textures {
		b.WriteString(f.TextureWGSL(i, "sample_"+t.Name))
	}
	return b.String()
}
