package document

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits of one file.
const (
	MaxBytes  = 512 << 20
	maxValues = 1 << 26
	MaxDepth  = 200
)

var (
	errTooDeep = fmt.Errorf("lists and objects nest more than %d deep", MaxDepth)
	errTooMany = fmt.Errorf("there are more than %d values", maxValues)
)

// Parse reads the one value in a file, which can be text or the result of [Value.Binary]. Its errors are of type *[Error].
// It does not keep or change data.
func Parse(file string, data []byte) (Value, error) {
	if len(data) > MaxBytes {
		return Value{}, &Error{File: file, Err: fmt.Errorf("it is larger than %d MiB, the limit for JSON", MaxBytes>>20)}
	}
	if bytes.HasPrefix(data, []byte(binaryMagic)) {
		return parseBinary(file, data)
	}
	text, err := Decode(file, data)
	if err != nil {
		return Value{}, err
	}
	p := parser{text: text, strict: text, nodes: make([]node, 0, min(len(text)/8+8, maxValues))}
	at, err := p.run()
	if _, syntax := errors.AsType[*jsontext.SyntacticError](err); syntax {
		p.strict, p.literal = relax(text)
		at, err = p.run()
	}
	if err != nil {
		at, err = explain(text, p.strict, at, err)
		return Value{}, errorAt(file, text, at, err)
	}
	return Value{doc: &document{file, p.unescaped(), p.nodes}}, nil
}

type parser struct {
	text, strict []byte
	literal      map[int]bool
	nodes        []node
	// escaped lists the strings that have escapes.
	escaped []uint32
}

// run fills in the nodes, or returns the offset of what is wrong.
func (p *parser) run() (end int, err error) {
	p.nodes, p.escaped = p.nodes[:0], p.escaped[:0]
	// A bytes.Buffer is read in place. Those who read objects find repeated keys, in any letter case.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(p.strict), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var open []uint32
	for line := uint32(1); len(p.nodes) == 0 || len(open) > 0; {
		if _, err := decoder.ReadToken(); err != nil {
			return end, err
		}
		start := end
		for c := p.strict[start]; c <= ' ' || c == ',' || c == ':'; c = p.strict[start] {
			if start++; c == '\n' {
				line++
			}
		}
		end = int(decoder.InputOffset())
		here, n := uint32(len(p.nodes)), node{Number, line, uint32(start), uint32(end)}
		switch p.strict[start] {
		case ']', '}':
			closed := &p.nodes[open[len(open)-1]]
			if closed.to, open = here, open[:len(open)-1]; closed.kind == Object {
				closed.from /= 2
			}
			continue
		case '[':
			n.kind, n.from = List, 0
		case '{':
			n.kind, n.from = Object, 0
		case 'n':
			n.kind = Null
		case 't', 'f':
			n.kind = Bool
		case '"':
			if n.kind, n.from, n.to = String, n.from+1, n.to-1; bytes.IndexByte(p.strict[start:end], '\\') >= 0 && !p.literal[start] {
				p.escaped = append(p.escaped, here)
			}
		}
		if len(open) > 0 {
			p.nodes[open[len(open)-1]].from++
		}
		if p.nodes = append(p.nodes, n); n.kind >= List {
			open = append(open, here)
		}
		if len(open) > MaxDepth {
			return start, errTooDeep
		} else if len(p.nodes) > maxValues {
			return start, errTooMany
		}
	}
	if rest := bytes.TrimLeft(p.strict[end:], " \n\t"); len(rest) > 0 {
		at := len(p.strict) - len(rest)
		return at, &jsontext.SyntacticError{ByteOffset: int64(at), Err: errors.New("there is more after the end of the value")}
	}
	return end, nil
}

// unescaped returns the text, followed by what each string with escapes stands for.
func (p *parser) unescaped() string {
	var extra []byte
	for _, at := range p.escaped {
		n, from := &p.nodes[at], len(p.text)+len(extra)
		extra, _ = jsontext.AppendUnquote(extra, p.text[n.from-1:n.to+1]) // Half of a surrogate pair becomes U+FFFD.
		n.from, n.to = uint32(from), uint32(len(p.text)+len(extra))
	}
	var all strings.Builder
	all.Grow(len(p.text) + len(extra))
	all.Write(p.text)
	all.Write(extra)
	return all.String()
}
