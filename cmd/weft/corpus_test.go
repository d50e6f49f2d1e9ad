package main

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"strings"
	"testing"
)

// enterCorpus makes the corpus the working folder, and returns the known facts of each file whose path starts with prefix.
func enterCorpus(t *testing.T, prefix string) (expected map[string]map[string]any) {
	t.Helper()
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	t.Chdir(corpus)
	must(0, json.Unmarshal(must(os.ReadFile("expected.json")), &expected))
	maps.DeleteFunc(expected, func(name string, _ map[string]any) bool { return !strings.HasPrefix(name, prefix) })
	if len(expected) == 0 {
		t.Fatalf("the corpus has nothing in %s", prefix)
	}
	return expected
}

// wantFacts checks that inspecting a file gives at least these facts.
func wantFacts(t *testing.T, name string, want map[string]any) {
	t.Helper()
	var got map[string]any
	must(0, json.Unmarshal([]byte(weft(t, "inspect "+name, 0)), &got))
	for key, value := range want {
		if found, has := got[key]; !has || !reflect.DeepEqual(found, value) {
			t.Errorf("%s: %s is %v, want %v", name, key, found, value)
		}
	}
}
