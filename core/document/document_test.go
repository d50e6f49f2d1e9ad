package document_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/core/document"
)

func parse(t testing.TB, text string) document.Value {
	t.Helper()
	v, err := document.Parse("a.json", []byte(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return v
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func strict(v document.Value) string { return string(v.AppendJSON(nil)) }

// lines returns the line of a value and of each inside it.
func lines(v document.Value) []int {
	list := []int{v.Line()}
	for _, item := range v.Items() {
		list = append(list, lines(item)...)
	}
	for _, member := range v.Members() {
		list = append(list, lines(member)...)
	}
	return list
}

const sample = `{
	"Name": "café “€”",

	"list": [1.50, true,
		null, [], {}],
	"name":
		"a\n\u00e9\ud83d\udc1d"
}
`

func TestValues(t *testing.T) {
	v := parse(t, sample)
	equal(t, strict(v), `{"Name": "café “€”", "list": [1.50, true, null, [], {}], "name": "a\né🐝"}`)
	equal(t, lines(v), []int{1, 2, 4, 4, 4, 5, 5, 5, 7})
	equal(t, v.Member("name").Text(), "café “€”")
	list := v.Member("LIST")
	equal(t, []int{v.Len(), list.Len(), v.Member("name").Len()}, []int{3, 5, 0})
	equal(t, list.Any(), any([]any{json.Number("1.50"), true, nil, []any{}, map[string]any{}}))
	equal(t, list.Size(), int64(6*16+len("1.50true")))
	equal(t, list.Expect(document.List, "it"), nil)
	equal(t, list.Expect(document.String, "it").Error(), "a.json:4: it must be text, not a list")

	cause := errors.New("why")
	equal(t, errors.Is(v.Errorf("%w", cause), cause), true)
}

func TestTheAbsentValue(t *testing.T) {
	v := parse(t, `[1]`).Member("none").Member("deeper")
	equal(t, fmt.Sprint(v.Kind(), v.Line(), v.Len(), v.Size(), v.Any(), v.Text()+v.File(), v, lines(v)), "0 0 0 0 <nil>nothing [0]")
	equal(t, []string{strict(v), strict(parse(t, string(v.Binary())))}, []string{"null", "null"})
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func variants() map[string]string {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	crlf := replace("\n", "\r\n", `\ud83d\udc1d`, "🐝")
	return map[string]string{
		"BOM": "\ufeff" + sample, "two BOMs": "\ufeff\ufeff" + sample, "CRLF": crlf, "CR": replace("\n", "\r"), "Ctrl-Z": sample + "\x1a",
		"UTF-16LE": inUTF16(crlf, binary.LittleEndian), "UTF-16LE with BOM": inUTF16("\ufeff"+crlf, binary.LittleEndian),
		"UTF-16BE": inUTF16(crlf, binary.BigEndian), "UTF-16BE with BOM": inUTF16("\ufeff"+crlf, binary.BigEndian),
		"Windows-1252":    replace("é", "\xe9", "“", "\x93", "€", "\x80", "”", "\x94"),
		"line comments":   replace("\n", " // \"it's\" /* [\n") + "// the end",
		"block comments":  replace("\n\n", "/* \" //\n\n*/", ":", "/**/:/***/"),
		"trailing commas": replace("{}]", "{},/* , */]", "\n}", ",\n}"),
		"no-break spaces": replace("\t", "\u00a0"),
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := parse(t, sample)
	for way, text := range variants() {
		t.Run(way, func(t *testing.T) {
			data := []byte(text)
			got, err := document.Parse("a.json", data)
			equal(t, err, nil)
			equal(t, string(data), text)
			clear(data)
			equal(t, strict(got), strict(want))
			equal(t, lines(got), lines(want))
		})
	}
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		`"http://a/*b*/,]"`:    "http://a/*b*/,]",
		"\"a\u00a0b\"":         "a\u00a0b",
		`"art\\hero.png"`:      `art\hero.png`,
		`"art\hero.png"`:       `art\hero.png`,
		`"art\new\units\a"`:    `art\new\units\a`,
		`"say \"no\" // here"`: `say "no" // here`,
		`"a\ud800"`:            "a\ufffd",
		`"\ud800\u0041b"`:      "\ufffdAb",
	} {
		// The comment makes the lenient reading run too.
		equal(t, []string{parse(t, text).Text(), parse(t, text+"//").Text()}, []string{want, want})
	}
}

func mistakes() map[string]string {
	return map[string]string{
		" \n// nothing":                    "1:1: the file is empty",
		"{\n\"a\": [1,\n\n":                "2:9: the file ends too soon",
		"{\"a\": 1\n \"b\": 2}":            "2:2: a comma is missing before this",
		"[1\n2]":                           "2:1: a comma is missing before this",
		"[true false]":                     "1:7: a comma is missing before this",
		"{\"é\": 'x'}":                     "1:7: text and keys go in straight double quotes",
		"{“a”: 1}":                         "1:2: text and keys go in straight double quotes",
		"{\nname: 1}":                      "2:1: text and keys go in straight double quotes",
		"[\"a\n]":                          "1:4: a string is not closed on this line",
		"[1, /* 2 ]":                       "1:5: this comment is never closed",
		"[1]\n[2]":                         "2:1: there is more after the end of the value",
		"[1,,]":                            "1:4: invalid character ','",
		"[True]":                           "1:2: text and keys go in straight double quotes; the only bare words are true, false and null",
		"[1.\n]":                           "1:4: invalid character '\\n' in number",
		"[,]":                              "1:2: invalid character ','",
		`["a \"b\" \q"]`:                   "1:11: invalid escape sequence `\\q`",
		"[\n<<<<<<< HEAD\n]":               "2:1: a merge conflict is not resolved",
		"version https://git-lfs.a/v1":     "1:1: it is a Git LFS pointer",
		"[1,\n\x00\x00\x00":                "2:1: it is not a text file",
		"\xff\xfe\x00\x00[\x00\x00\x00":    " it is UTF-32; save it as UTF-8",
		"[\n\"\xcf\xf0\xe8\xe2\xe5\xf2\"]": "2:2: the text here is not UTF-8",
		"[\"é\",\n\"\xe9\"]":               "2:2: the text here is not UTF-8",
		strings.Repeat("[", 1<<20):         "1:201: lists and objects nest more than 200 deep",
		"\x89WEFTDOC\x02":                  " its cooked form cannot be read: it has version 2, and this program reads version 1",
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range mistakes() {
		_, err := document.Parse("a.json", []byte(text))
		if _, placed := errors.AsType[*document.Error](err); !placed || !strings.HasPrefix(err.Error(), "a.json:"+want) {
			t.Errorf("%.40q: the error is %v, want %s", text, err, want)
		}
	}
}

func TestBinary(t *testing.T) {
	deepest := strings.Repeat("[", document.MaxDepth) + strings.Repeat("]", document.MaxDepth)
	root := parse(t, sample)
	for _, v := range []document.Value{root, root.Member("list"), parse(t, `["1", 1, "true", true, ""]`), parse(t, deepest)} {
		data := v.Binary()
		again := parse(t, string(data))
		equal(t, strict(again), strict(v))
		equal(t, lines(again), lines(v))
		for cut := len("\x89WEFTDOC"); cut <= len(data); cut++ {
			damaged := data[:cut]
			if cut == len(data) {
				damaged = append(damaged, 0)
			}
			if _, err := document.Parse("a.json", damaged); err == nil || !strings.Contains(err.Error(), "a.json: its cooked form cannot be read") {
				t.Errorf("%d bytes of %d: the error is %v", len(damaged), len(data), err)
			}
		}
	}
	// The manual describes these bytes.
	equal(t, string(parse(t, "{\"a\":\n[\"a\", 7]}").Binary()), "\x89WEFTDOC\x01"+"\x02\x01a\x017"+"\x05"+"\x0e\x01"+"\x04\x00"+"\x0d\x02"+"\x04\x00"+"\x03\x01")
}

func TestASmallBinaryFileCannotStandForAHugeOne(t *testing.T) {
	const n = 1 << 16
	data := append(binary.AppendUvarint([]byte("\x89WEFTDOC\x01\x01"), n), make([]byte, n)...)
	data = binary.AppendUvarint(append(binary.AppendUvarint(data, n+1), byte(document.List)), n)
	if _, err := document.Parse("a.json", append(data, bytes.Repeat([]byte{byte(document.String), 0}, n)...)); err == nil {
		t.Error("4 GiB of text were accepted")
	}
}

func standard(data []byte) (v any, err error) {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	err = d.Decode(&v)
	return v, err
}

// sound checks that a value's two written forms mean what it does.
func sound(t *testing.T, v document.Value) {
	written, err := standard(v.AppendJSON(nil))
	equal(t, err, nil)
	equal(t, parse(t, strict(v)).Any(), written)
	again := parse(t, string(v.Binary()))
	equal(t, strict(again), strict(v))
	equal(t, lines(again), lines(v))
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(`{"a": 1, "a": -0.0e+1, "\ud800": "\udc00\ud800\\\/"}`))
	for _, text := range variants() {
		f.Add([]byte(text))
	}
	for text := range mistakes() {
		f.Add([]byte(text[:min(len(text), 300)]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := document.Parse("a.json", data)
		if _, placed := errors.AsType[*document.Error](err); err != nil && !placed {
			t.Fatalf("the error has no place: %v", err)
		} else if err == nil {
			sound(t, v)
		}
		if json.Valid(data) && utf8.Valid(data) && (err == nil || !strings.Contains(err.Error(), "nest more than")) {
			want, _ := standard(data)
			equal(t, err, nil)
			equal(t, v.Any(), want)
		}
	})
}

func FuzzBinary(f *testing.F) {
	const start = "\x89WEFTDOC\x01"
	f.Add(parse(f, sample).Binary()[len(start):])
	f.Add(parse(f, `[[[1, "1"], {"true": true}]]`).Binary()[len(start):])
	f.Fuzz(func(t *testing.T, data []byte) {
		if v, err := document.Parse("a.json", append([]byte(start), data...)); err == nil {
			sound(t, v)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := "[" + strings.Repeat(sample+",", 10_000) + "0]"
	for name, data := range map[string][]byte{"strict": []byte(text), "commented": []byte(text + "//"), "binary": parse(b, text).Binary()} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := document.Parse("a.json", data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func ExampleParse() {
	root, _ := document.Parse("hero.json", []byte(`{
		// As it was typed.
		"Image": "art\hero.png",
		"speed": "fast",
	}`))
	fmt.Println(root.Member("image").Text())
	fmt.Println(root.Member("speed").Expect(document.Number, "the speed"))
	// Output:
	// art\hero.png
	// hero.json:4: the speed must be a number, not the text "fast"
}
