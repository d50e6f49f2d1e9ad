package report_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/weft-engine/weft/core/internal/report"
)

func TestItWritesWhatTheStandardLibraryDoes(t *testing.T) {
	type inner struct {
		Depth *int `json:"depth,omitempty"`
		Bound *int `json:"bound,omitempty"`
	}
	value := struct {
		Name  string   `json:"name"`
		Note  string   `json:"note,omitempty"`
		Empty []string `json:"empty,omitempty"`
		inner
		Raw  json.RawMessage `json:"raw"`
		Rest map[string]any  `json:"rest"`
	}{
		Name: "a \"b\"\n", Empty: []string{}, inner: inner{Depth: new(0)}, Raw: json.RawMessage("12"),
		Rest: map[string]any{"z": []any{1, 0.25, true, nil}, "a": map[string]any{}, "none": []int(nil), "list": []int{}, "big": int64(1) << 62},
	}
	var got bytes.Buffer
	want, err := json.MarshalIndent(value, "", "  ")
	if err == nil {
		err = report.Write(&got, value)
	}
	if err != nil || got.String() != string(want)+"\n" {
		t.Errorf("got %v and\n%s\nwant\n%s", err, &got, want)
	}
}
