package sheet_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/document/sheet"
	"pgregory.net/rapid"
)

func known(name string) bool { return slices.Contains([]string{"id", "name", "cost"}, name) }

func texts(s *sheet.Sheet) (rows [][]string) {
	for _, row := range append([][]sheet.Cell{s.Header}, s.Rows...) {
		var cells []string
		for _, cell := range row {
			cells = append(cells, cell.Text)
		}
		rows = append(rows, cells)
	}
	return rows
}

func wide(text string) string {
	b := []byte("\xff\xfe")
	for _, unit := range utf16.Encode([]rune(text)) {
		b = append(b, byte(unit), byte(unit>>8))
	}
	return string(b)
}

const clean = "id,name,cost\na,\"Épée, 12\"\"\",5\nb,,7\n"

var saved = map[string]string{
	"clean":           clean,
	"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
	"Windows-1252":    strings.ReplaceAll(clean, "Épée", "\xc9p\xe9e"),
	"UTF-16 and tabs": wide("id\tname\tcost\r\na\tÉpée, 12\"\t5\r\nb\t\t7"),
	"semicolons":      "id;name;cost\na;Épée, 12\";5\nb;;7\n",
	"sep":             "sep=|\nid|name|cost\na|Épée, 12\"|5\nb||7\n",
	"titles":          "Items, all, of, them;;\nA \"draft\n;;\nname;someone\nid;name;cost\na;Épée, 12\";5\n;;\n \nb;;7\n;;\n",
	"spaces":          " id , name , cost \n a , \"Épée, 12\"\"\" , 5\nb, ,7\u00a0\n",
	"empty columns":   ",id,name,cost,,\n,a,\"Épée, 12\"\"\",5,,\n,b,,7,,\n",
	"notes":           "id,name,# why,cost\n# Weapons, cheap\na,\"Épée, 12\"\"\",old,5\n,,later,\n// b,,,1\nb,,,7\n",
	"joined":          "```csv\nid,name,cost\na,\"Épée, 12\"\"\",5\nid,name,cost\n=\"b\",,7\n```\n",
}

func TestAsPeopleSaveIt(t *testing.T) {
	want := [][]string{{"id", "name", "cost"}, {"a", `Épée, 12"`, "5"}, {"b", "", "7"}}
	for name, text := range saved {
		s, err := sheet.Read("f.csv", []byte(text), known)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := texts(s); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestLinesAndShortRows(t *testing.T) {
	s, err := sheet.Read("f.csv", []byte("sep=,\nTitle\n\nid,name,cost\na,\" two\n\nlines\",5\n\nb\n"), known)
	if err != nil {
		t.Fatal(err)
	}
	want := [][]sheet.Cell{{{"a", 5}, {" two\n\nlines", 5}, {"5", 7}}, {{"b", 9}, {"", 9}, {"", 9}}}
	if s.Header[0].Line != 4 || !slices.EqualFunc(s.Rows, want, slices.Equal) {
		t.Errorf("got %v under %v", s.Rows, s.Header)
	}
}

func TestOneColumnIsNotSplit(t *testing.T) {
	s, err := sheet.Read("f.csv", []byte("cost\n1,5\n2;3\n"), known)
	if err != nil || fmt.Sprint(texts(s)) != "[[cost] [1,5] [2;3]]" {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "f.csv: the file is empty",
		",,\n\n":                          "f.csv: the file is empty",
		"PK\x03\x04\x00":                  "f.csv: it is a workbook",
		"id,name\na,b\nc,\"d\ne,f\n":      "f.csv:3: a quote opens here and is never closed",
		"id,name\na,\"b\nc,\"d\"\n":       "f.csv:2: a quote opens here, and its cell goes on",
		"id,name\na,b,c\n":                `f.csv:2: the row has more cells than the header, from "c" on`,
		"id,,name\na,b,c\n":               `f.csv:2: "b" is in column 2, which has no name`,
		"id,cost,name\na,1,5,\n":          "f.csv:2: the row has one cell more than the header; if 1,5 is one number",
		"id,name\n<<<<<<< HEAD\na,b\n":    "f.csv:2: a merge conflict",
		"decimal=colon\nid,name\n":        "f.csv:1: write decimal=comma or decimal=point",
		"id,name\n" + commas(1<<15):       "f.csv:2: there are more than 16384 columns",
		strings.Repeat(" ", 64<<20) + " ": "f.csv: it is larger than 64 MiB",
	} {
		if _, err := sheet.Read("f.csv", []byte(text), known); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func commas(n int) string { return strings.Repeat(",", n) }

func TestNumbers(t *testing.T) {
	const comma, semicolon, tab = "id,cost", "id;cost", "id\tcost"
	for _, c := range []struct {
		head, others, text string
		whole              bool
		want               string
	}{
		{comma, "", "007", true, "7"},
		{comma, "", "+12.0", true, "12"},
		{comma, "", ".5", false, "0.5"},
		{comma, "", "1,5", false, "1.5"},
		{comma, "", "0,125", false, "0.125"},
		{comma, "", "−3", true, "-3"},
		{comma, "", "-0,0", false, "0"},
		{comma, "", "(1,234.50)", false, "-1234.5"},
		{comma, "", "1.234.567", true, "1234567"},
		{comma, "", "12,34,567", true, "1234567"},
		{comma, "", "1\u202f234,5", false, "1234.5"},
		{comma, "", "1’234.5", false, "1234.5"},
		{comma, "", "１２．５", false, "12.5"},
		{tab, "", "1,234E+03", true, "1.234e3"},
		{comma, "", "12,5 %", false, "12.5e-2"},
		{comma, "", "100%", true, "is a percentage"},
		{comma, "", "1,2,3", false, "is not a number"},
		{comma, "", "1 2", false, "is not a number"},
		{comma, "", "$5", false, "is not a number"},
		{comma, "", "--5", false, "is not a number"},
		{comma, "", ".", false, "is not a number"},
		{comma, "", "17.10.2025", false, "is not a number"},

		{comma, "", "1.234", false, "1.234"},
		{comma, "", "1,234", true, "1234"},
		{comma, "", "1,234", false, "could be 1234 or 1.234"},
		{comma, "", "1.000", true, "could be 1 or 1000"},
		{semicolon, "", "1,234", false, "1.234"},
		{semicolon, "", "1.234", true, "1234"},
		{semicolon, "", "1.234", false, "could be"},
		{tab, "", "1.234", false, "could be"},
		{tab, "", "1.234", true, "could be"},
		{tab, "0.5", "1.234", false, "1.234"},
		{comma, "0,5", "1.234", false, "1234"},
		{semicolon, "1,000,000", "1,234", false, "1234"},
		{comma, "0,5 0.5", "1.234", false, "could be"},
		{"decimal=comma\n" + comma, "0.5", "1.234", false, "1234"},
		{"Decimal = point;\n" + semicolon, "", "1.234", false, "1.234"},
		{"decimal=point\n" + comma, "", "1,5", false, "with the decimal mark that this file names"},
	} {
		s, err := sheet.Read("f.csv", []byte(c.head), known)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range append(strings.Fields(c.others), c.text) {
			s.Observe(text)
		}
		if got, err := s.Number(c.text, c.whole); got != c.want && (err == nil || len(c.want) < 8 || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestReadsWhatPackageCSVWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringMatching(`[xé",;]([x ",;\t\n]{0,5}x)?`)
		rows := append([][]string{{"id", "name", "cost"}}, rapid.SliceOf(rapid.SliceOfN(cell, 3, 3)).Draw(t, "rows")...)
		var file bytes.Buffer
		w := csv.NewWriter(&file)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator"), rapid.Bool().Draw(t, "CRLF")
		if err := w.WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		s, err := sheet.Read("f.csv", file.Bytes(), known)
		if err != nil || !slices.EqualFunc(texts(s), rows, slices.Equal) {
			t.Fatalf("%q gave %v, %v", file.String(), s, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, text := range saved {
		f.Add([]byte(text))
	}
	f.Add([]byte("decimal=comma\nid;cost\n(1.234,5%);1e-3\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := sheet.Read("f.csv", data, known)
		if err != nil {
			if placed, ok := errors.AsType[*document.Error](err); !ok || placed.File != "f.csv" {
				t.Fatalf("%v names no file", err)
			}
			return
		}
		for _, row := range s.Rows {
			if len(row) != len(s.Header) {
				t.Fatalf("%v is not as long as %v", row, s.Header)
			}
			for _, cell := range row {
				s.Observe(cell.Text)
				if number, err := s.Number(cell.Text, false); err == nil && !json.Valid([]byte(number)) {
					t.Fatalf("%q gave %q", cell.Text, number)
				}
			}
		}
	})
}
