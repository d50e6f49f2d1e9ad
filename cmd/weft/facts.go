package main

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"
)

// facts is one JSON object.
type facts map[string]json.RawMessage

// factsFrom merges values that encoding/json writes as objects.
func factsFrom(values ...any) (facts, error) {
	merged := facts{}
	for _, value := range values {
		if value == nil {
			continue
		}
		var data bytes.Buffer
		if err := encodeJSON(&data, value); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(data.Bytes(), &merged); err != nil {
			return nil, err
		}
	}
	return merged, nil
}

func encodeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printFacts gives a line to each key, in order, and to each item of a long list.
func printFacts(out io.Writer, found facts) error {
	const longestLine = 120
	text := []byte("{")
	for i, key := range slices.Sorted(maps.Keys(found)) {
		if i > 0 {
			text = append(text, ',')
		}
		quoted, _ := json.Marshal(key)
		text = append(append(append(text, "\n  "...), quoted...), ": "...)
		var items []json.RawMessage
		if value := found[key]; len(value) <= longestLine || json.Unmarshal(value, &items) != nil {
			text = append(text, value...)
			continue
		}
		separator := "["
		for _, item := range items {
			text, separator = append(append(text, separator+"\n    "...), item...), ","
		}
		text = append(text, "\n  ]"...)
	}
	_, err := out.Write(append(text, "\n}\n"...))
	return err
}
