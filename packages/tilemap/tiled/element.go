package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/tilemap"
)

// An element is a part of a file, as the XML form has it. The JSON form is turned into the same.
type element struct {
	name     string
	attrs    []attribute
	children []*element
	text     string
	// value holds, from JSON, an array of tiles or a property's value.
	value document.Value
	tilemap.Place
}

type attribute struct {
	name, value string
	tilemap.Place
}

const maxElements = 1 << 23

// find takes a nil element, as child does.
func (e *element) find(name string) *attribute {
	for i := 0; e != nil && i < len(e.attrs); i++ {
		if e.attrs[i].name == name {
			return &e.attrs[i]
		}
	}
	return nil
}

func (e *element) attr(name string) string {
	if a := e.find(name); a != nil {
		return a.value
	}
	return ""
}

// class was called type before Tiled 1.9, and is again on objects and tiles since 1.10.
func (e *element) class() string {
	if class := e.attr("class"); class != "" {
		return class
	}
	return e.attr("type")
}

func (e *element) child(name string) *element {
	for i := 0; e != nil && i < len(e.children); i++ {
		if e.children[i].name == name {
			return e.children[i]
		}
	}
	return nil
}

func (e *element) all(name string) (found []*element) {
	for i := 0; e != nil && i < len(e.children); i++ {
		if e.children[i].name == name {
			found = append(found, e.children[i])
		}
	}
	return found
}

// parse reads either form, whatever the file is called.
func parse(file assets.Contents) (*element, error) {
	text, err := document.Decode(file.Path, file.Data)
	if err != nil {
		return nil, err
	} else if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return parseXML(file.Path, text)
	}
	root, err := file.Parse()
	if err != nil {
		return nil, err
	} else if kindOf(root) == "" {
		return nil, root.Errorf("it is no map, tileset or template of Tiled's")
	}
	return fromJSON(kindOf(root), root), nil
}

func parseXML(file string, text []byte) (*element, error) {
	d := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever it declares.
	d.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	top := new(element)
	open, texts := []*element{top}, [][]byte{nil}
	for count := 0; ; {
		line, _ := d.InputPos()
		at := tilemap.Place{File: file, Line: line}
		token, err := d.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			at.Line, err = syntax.Line, errors.New(strings.Replace(syntax.Msg, "unexpected EOF", "the file ends too soon", 1))
		}
		switch {
		case errors.Is(err, io.EOF) && len(top.children) == 1:
			return top.children[0], nil
		case errors.Is(err, io.EOF):
			return nil, at.Errorf("the file must have one element at its top, and has %d", len(top.children))
		case err != nil:
			return nil, at.Errorf("%w", err)
		}
		last := len(open) - 1
		switch token := token.(type) {
		case xml.StartElement:
			if count++; count > maxElements || last >= document.MaxDepth {
				return nil, at.Errorf("the file has more than %d elements, or nests them more than %d deep", maxElements, document.MaxDepth)
			}
			e := &element{name: token.Name.Local, Place: at}
			for _, a := range token.Attr {
				e.attrs = append(e.attrs, attribute{a.Name.Local, a.Value, at})
			}
			open[last].children, open, texts = append(open[last].children, e), append(open, e), append(texts, nil)
		case xml.CharData:
			texts[last] = append(texts[last], token...)
		case xml.EndElement:
			open[last].text, open, texts = string(texts[last]), open[:last], texts[:last]
		}
	}
}
