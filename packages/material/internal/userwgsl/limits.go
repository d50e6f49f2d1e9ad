package userwgsl

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// The shader compiler recurses through expressions, blocks and declarations, and an overflow of its stack ends the process.
// Drivers then inline every call and lay out every array, which can take hours.
const (
	maxBytes        = 256 << 10
	maxNesting      = 32
	maxOperators    = 256
	maxElses        = 64
	maxDeclarations = 512
	maxInlined      = 200_000
	maxArray        = 4096
)

func check(code []token, entry string) *document.Error {
	if fault := cmp.Or(checkShape(code), checkArrays(code)); fault != nil {
		return fault
	}
	all := declarations(code)
	if len(all) > maxDeclarations {
		return faultAt(all[maxDeclarations].line, "a shader can have at most %d functions, constants and types", maxDeclarations)
	}
	named, functions := map[string]*declaration{}, map[string]bool{}
	for _, d := range all {
		if named[d.name] = d; d.function {
			functions[d.name] = true
		}
	}
	if !functions[entry] {
		return faultAt(0, "it does not define the function %q%s", entry,
			strings.Replace(schema.Suggest(entry, slices.Sorted(maps.Keys(functions))), "did you mean", "is it misspelt as", 1))
	}
	for _, d := range all {
		if d.measure(named) > maxInlined {
			return faultAt(d.line, "%.40s is too large: with all that it uses written out in place, it has over %d words and signs", d.name, maxInlined)
		}
	}
	return nil
}

// checkShape also finds brackets that are left open, which the compiler would blame on the text that is added after the file.
func checkShape(code []token) *document.Error {
	type level struct {
		opener           token
		operators, elses int
	}
	open := []level{{}}
	for i, t := range code {
		top := &open[len(open)-1]
		switch t.text {
		case "(", "[", "{":
			if t.text == "[" {
				top.operators++
			}
			if open = append(open, level{t, top.operators, top.elses}); len(open) > maxNesting+1 {
				return faultAt(t.line, "brackets nest more than %d deep", maxNesting)
			}
		case ")", "]", "}":
			if len(open) == 1 {
				return faultAt(t.line, "this %s closes nothing", t.text)
			}
			if !slices.Contains([]string{"()", "[]", "{}"}, top.opener.text+t.text) {
				return faultAt(t.line, "this %s does not match the %s on line %d", t.text, top.opener.text, top.opener.line)
			}
			open = open[:len(open)-1]
			if outer := &open[len(open)-1]; t.text == "}" {
				outer.operators = 0
			} else {
				outer.operators = top.operators
			}
		case ";":
			top.operators = 0
		case "if":
			if len(open) > 1 && code[i-1].text != "else" {
				top.elses = open[len(open)-2].elses
			}
		case "else":
			if top.elses++; top.elses > maxElses {
				return faultAt(t.line, "more than %d branches follow one if; use a switch", maxElses)
			}
		case "+", "-", "*", "/", "%", "&", "|", "^", "!", "~", "<", ">", ".":
			if !partOfNumber(code, i) {
				top.operators++
			}
		}
		if top.operators > maxOperators {
			return faultAt(t.line, "one statement has more than %d operators; split it with let", maxOperators)
		}
	}
	if last := open[len(open)-1].opener; len(open) > 1 {
		return faultAt(last.line, "this %s is never closed", last.text)
	}
	return nil
}

// partOfNumber spares tables of numbers, whose points and signs nest nothing.
func partOfNumber(code []token, i int) bool {
	digits := func(i int) bool { return i < len(code) && code[i].text[0] >= '0' && code[i].text[0] <= '9' }
	return i > 0 && (code[i].text == "." && (digits(i-1) || digits(i+1)) || code[i].text == "-" && code[i-1].text == ",")
}

func checkArrays(code []token) *document.Error {
	constants := map[string]int{}
	for i, t := range code {
		if t.text != "const" {
			continue
		}
		rest := code[i+1 : min(i+7, len(code))]
		if end := slices.IndexFunc(rest, func(t token) bool { return t.text == ";" }); end > 2 && rest[end-2].text == "=" {
			constants[rest[0].text] = max(constants[rest[0].text], whole(rest[end-1].text))
		}
	}
	// inside has an entry for each open list of a type's arguments, which is true for an array's.
	var inside []bool
	elements := 1
	for i, t := range code {
		switch {
		case t.text == "<" && i > 0 && (code[i-1].text == "array" || len(inside) > 0):
			inside = append(inside, code[i-1].text == "array")
		case len(inside) == 0:
			elements = 1
		case t.text == ">":
			inside = inside[:len(inside)-1]
		case t.text == "," && inside[len(inside)-1] && i+2 < len(code) && code[i+1].text != ">":
			length := cmp.Or(whole(code[i+1].text), constants[code[i+1].text])
			if after := code[i+2].text; length == 0 || after != ">" && after != "," {
				return faultAt(t.line, "write an array's length as a whole number, or as a const that is set to one")
			}
			if elements *= length; elements > maxArray {
				return faultAt(t.line, "an array can have at most %d elements", maxArray)
			}
		}
		if len(inside) > maxNesting {
			return faultAt(t.line, "types nest more than %d deep", maxNesting)
		}
	}
	return nil
}

// whole returns the value of an integer literal, up to just past the limit of an array, or zero for other text.
func whole(text string) int {
	n, _ := strconv.ParseUint(strings.TrimRight(text, "iu"), 0, 64)
	return int(min(n, maxArray+1))
}

type declaration struct {
	name     string
	line     int
	function bool
	code     []token
	size     int
}

// declarations splits code whose brackets match at the ends of its outermost statements and blocks.
func declarations(code []token) (all []*declaration) {
	start, depth := 0, 0
	for i, t := range code {
		switch t.text {
		case "{":
			depth++
		case "}":
			depth--
		}
		if depth > 0 || t.text != "}" && t.text != ";" {
			continue
		}
		own := code[start : i+1]
		at := slices.IndexFunc(own, func(t token) bool {
			return slices.Contains([]string{"fn", "const", "struct", "alias", "var", "override"}, t.text)
		})
		if start = i + 1; at >= 0 {
			all = append(all, &declaration{name: own[at+1].text, line: own[at].line, function: own[at].text == "fn", code: own[at+2:]})
		}
	}
	return all
}

// measure counts a declaration's tokens with those of each call in it; for a constant or a type, of each name in it.
func (d *declaration) measure(named map[string]*declaration) int {
	if d.size > 0 {
		return d.size
	}
	// Set first, so that recursion, which the compiler reports, comes to an end.
	d.size = 1
	size := len(d.code)
	for i, t := range d.code {
		if other := named[t.text]; other != nil && (!d.function || other.function && i+1 < len(d.code) && d.code[i+1].text == "(") {
			size = min(size+other.measure(named), maxInlined+1)
		}
	}
	d.size = max(size, 1)
	return d.size
}
