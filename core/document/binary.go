package document

import (
	"encoding/binary"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/weft-engine/weft/archetypes/codec"
)

const (
	// binaryMagic cannot start a text file.
	binaryMagic   = "\x89WEFTDOC"
	binaryVersion = 1
)

// Binary returns the value in a form that is smaller, and that [Parse] reads several times faster. It keeps the lines.
// The Absent value becomes null.
func (v Value) Binary() []byte {
	if v.doc == nil {
		v.doc = &document{nodes: []node{{kind: Null}}}
	}
	var texts, values codec.Encoder
	numbers := map[string]uint64{}
	nodes, line := v.doc.nodes[v.at:v.next().at], uint32(0)
	for _, n := range nodes {
		values.Uint(uint64(n.line-line)<<3 | uint64(n.kind))
		switch line = n.line; {
		case n.kind >= List:
			values.Uint(uint64(n.from))
		case n.kind != Null:
			text := v.doc.text[n.from:n.to]
			number, known := numbers[text]
			if !known {
				number = uint64(len(numbers))
				numbers[text] = number
				texts.Text(text)
			}
			values.Uint(number)
		}
	}
	b := binary.AppendUvarint(append([]byte(binaryMagic), binaryVersion), uint64(len(numbers)))
	b = binary.AppendUvarint(append(b, texts.Bytes...), uint64(len(nodes)))
	return append(b, values.Bytes...)
}

type binaryReader struct {
	codec.Decoder
	doc *document
	// texts holds the span of each text, as a node of the kind that it can be besides a String.
	texts []node
	line  uint64
	// room is the text that the values may still stand for, which keeps a small file from meaning an endless one.
	room int
}

func parseBinary(file string, data []byte) (Value, error) {
	r := binaryReader{Decoder: codec.Decoder{Bytes: data[len(binaryMagic):]}, doc: &document{file: file}, room: 2 * MaxBytes}
	if version := r.Uint(); version != binaryVersion {
		r.Fail(fmt.Errorf("it has version %d, and this program reads version %d; cook it again", version, binaryVersion))
	}
	for range r.count() {
		text := r.Take(r.Count(1))
		n := node{kind: String, to: uint32(len(data) - len(r.Bytes))}
		if n.from = n.to - uint32(len(text)); string(text) == "true" || string(text) == "false" {
			n.kind = Bool
		} else if isNumber(text) {
			n.kind = Number
		}
		r.texts = append(r.texts, n)
	}
	r.doc.text = string(data[:len(data)-len(r.Bytes)])
	r.doc.nodes = make([]node, 0, r.count())
	if r.value(0); r.Err == nil && len(r.Bytes) > 0 {
		r.Fail(codec.ErrDamaged)
	}
	if r.Err != nil {
		return Value{}, &Error{File: file, Err: fmt.Errorf("its cooked form cannot be read: %w", r.Err)}
	}
	return Value{doc: r.doc}, nil
}

func isNumber(text []byte) bool {
	digit := func(c byte) bool { return c >= '0' && c <= '9' }
	return len(text) > 0 && (text[0] == '-' || digit(text[0])) && digit(text[len(text)-1]) && jsontext.Value(text).IsValid()
}

func (r *binaryReader) count() int {
	n := r.Count(1)
	if n > maxValues {
		r.Fail(errTooMany)
		return 0
	}
	return n
}

func (r *binaryReader) value(depth int) Kind {
	head, here := r.Uint(), len(r.doc.nodes)
	r.line += head >> 3
	n := node{kind: Kind(head & 7), line: uint32(r.line)}
	if n.kind == Absent || n.kind > Object || r.line > MaxBytes || here == cap(r.doc.nodes) || n.kind >= List && depth == MaxDepth {
		r.Fail(codec.ErrDamaged)
		return Absent
	}
	r.doc.nodes = append(r.doc.nodes, n)
	switch {
	case n.kind >= List:
		n.from = uint32(r.count())
		for i := uint32(0); i < n.from && r.Err == nil; i++ {
			if n.kind == Object && r.value(depth+1) != String {
				r.Fail(codec.ErrDamaged)
			}
			r.value(depth + 1)
		}
		n.to = uint32(len(r.doc.nodes))
	case n.kind != Null:
		number := r.Uint()
		if number >= uint64(len(r.texts)) || n.kind != String && n.kind != r.texts[number].kind || r.room < 0 {
			r.Fail(codec.ErrDamaged)
			return Absent
		}
		n.from, n.to = r.texts[number].from, r.texts[number].to
		r.room -= int(n.to - n.from)
	}
	r.doc.nodes[here] = n
	return n.kind
}
