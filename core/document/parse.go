package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits of one file.
const (
	MaxBytes  = 512 << 20
	MaxValues = 1 << 26
	MaxDepth  = 200
)

var (
	errTooDeep = fmt.Errorf("lists and objects nest more than %d deep", MaxDepth)
	errTooMany = fmt.Errorf("there are more than %d values", MaxValues)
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
	p := parser{text: text, strict: text, nodes: make([]node, 0, min(len(text)/8+8, MaxValues))}
	at, err := p.run()
	if _, syntax := errors.AsType[*jsontext.SyntacticError](err); syntax {
		p.strict, p.literal = relax(text)
		at, err = p.run()
	}
	if err != nil {
		at, err = explain(p.strict, at, err)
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
		} else if len(p.nodes) > MaxValues {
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

// explain puts the usual mistakes into a writer's words.
func explain(text []byte, at int, err error) (int, error) {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		at, err = min(int(syntax.ByteOffset), len(text)), syntax.Err
	}
	rest, message := string(text[at:min(len(text), at+8)]), err.Error()
	starts := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(rest, prefix) {
				return true
			}
		}
		return false
	}
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return 0, errors.New("the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return len(bytes.TrimRight(text, " \n\t")), errors.New("the file ends too soon: it is cut short, or a bracket or a quote is not closed")
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		message = "it is a Git LFS pointer that was never fetched"
	case starts("<<<<<<<", "=======", ">>>>>>>"):
		message = "a merge conflict is not resolved"
	case starts("/*"):
		message = "this comment is never closed"
	case starts("\n"):
		message = "a string is not closed on this line"
	case starts("'", "“", "”", "„", "‘", "’") && !strings.Contains(message, "in string"):
		message = `text and keys go in straight double quotes: "`
	case strings.Contains(message, "expecting ','") && starts(`"`, "{", "["):
		message = "a comma is missing before this"
	}
	return at, errors.New(message)
}
