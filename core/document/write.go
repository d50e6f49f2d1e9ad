package document

import "github.com/go-json-experiment/json/jsontext"

// AppendJSON appends the value as strict JSON on one line, with members in the order of the file and numbers as written.
func (v Value) AppendJSON(b []byte) []byte {
	separator := ""
	switch v.Kind() {
	case Absent, Null:
		return append(b, "null"...)
	case String:
		return AppendString(b, v.Text())
	case List:
		b = append(b, '[')
		for _, item := range v.Items() {
			b, separator = item.AppendJSON(append(b, separator...)), ", "
		}
		return append(b, ']')
	case Object:
		b = append(b, '{')
		for key, value := range v.Members() {
			b, separator = value.AppendJSON(append(AppendString(append(b, separator...), key), ": "...)), ", "
		}
		return append(b, '}')
	}
	return append(b, v.Text()...)
}

// AppendString appends a JSON string. Invalid UTF-8 becomes U+FFFD.
func AppendString(b []byte, text string) []byte {
	b, _ = jsontext.AppendQuote(b, text) // It fails only to say that it replaced something.
	return b
}
