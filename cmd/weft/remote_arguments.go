package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxArguments is a byte more than the editor takes, so that it is the one to refuse.
const maxArguments = 8<<20 + 1

// arguments returns the body of a call, from its words on the command line.
func (r remote) arguments(method string, words []string, stdin io.Reader) ([]byte, error) {
	switch {
	case len(words) == 0:
		return nil, nil
	case len(words) == 1 && words[0] == "-":
		return io.ReadAll(io.LimitReader(stdin, maxArguments))
	case len(words) == 1 && strings.HasPrefix(strings.TrimSpace(words[0]), "{"):
		return []byte(words[0]), nil
	}
	described, err := r.methods(method)
	if err != nil {
		return nil, err
	}
	all := map[string]any{}
	for _, word := range words {
		key, text, isPair := strings.Cut(word, "=")
		path, kind := strings.Split(key, "."), "any"
		if !isPair || slices.Contains(path, "") || strings.HasPrefix(key, "{") {
			return nil, usageError{fmt.Errorf("%.60q is not KEY=VALUE; JSON goes in one argument, alone", word)}
		}
		if at := slices.IndexFunc(described[0].Args, func(a remoteArgument) bool { return a.Name == key }); at >= 0 {
			kind = described[0].Args[at].Type
		}
		if !putAt(all, path, valueOfKind(kind, text)) {
			return nil, usageError{fmt.Errorf("%.60q is given twice", key)}
		}
	}
	return json.Marshal(all)
}

func valueOfKind(kind, text string) any {
	valid := json.Valid([]byte(text))
	switch {
	case kind == "list" && (!valid || !strings.HasPrefix(strings.TrimSpace(text), "[")):
		if valid && strings.HasPrefix(text, "{") {
			return []any{json.RawMessage(text)}
		}
		items := []any{}
		for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			items = append(items, valueOfKind("any", item))
		}
		return items
	case kind == "string" || !valid:
		return text
	}
	return json.RawMessage(text)
}

// putAt reports false if there is a value at the path, or on the way.
func putAt(object map[string]any, path []string, value any) bool {
	old, taken := object[path[0]]
	if len(path) == 1 {
		object[path[0]] = value
		return !taken
	}
	if !taken {
		old = map[string]any{}
		object[path[0]] = old
	}
	inner, isObject := old.(map[string]any)
	return isObject && putAt(inner, path[1:], value)
}
