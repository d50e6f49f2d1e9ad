package schema_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/weft-engine/weft/core/schema"
)

func write(t testing.TB, described *schema.Type, value any) string {
	t.Helper()
	var w schema.Writer
	must(t, w.Value(described, reflect.ValueOf(value)))
	if !json.Valid(w.Bytes) {
		t.Fatalf("not JSON: %s", w.Bytes)
	}
	return string(w.Bytes)
}

func TestWrite(t *testing.T) {
	equal(t, write(t, describe[sample](t), sample{
		base: base{3}, On: true, Count: -4, Big: math.MaxUint64, Speed: 0.1, Small: 1e-7, Wide: math.Inf(1), Text: "\"\\\n\x01\xff",
		Shape: 1, Side: 9, Target: 5, Tags: map[string]int{"b": 1, "a": 2}, Wait: 2 * time.Second, Cache: 8,
	}), `{"level": 3, "on": true, "count": -4, "big": 18446744073709551615, "speed": 0.1, "small": 1e-07, "wide": "Infinity", `+
		`"text": "\"\\\n\u0001`+"\ufffd"+`", "shape": "circle", "side": 9, "target": 5, "pair": [0, 0], "kids": [], `+
		`"tags": {"a": 2, "b": 1}, "next": null, "wait": 2}`)
}

func TestWriteRefusesACycle(t *testing.T) {
	var loop sample
	loop.Next = &loop
	wantError(t, new(schema.Writer).Value(describe[sample](t), reflect.ValueOf(loop)), "next.next…: the value nests more than 100 deep")
}

func TestFloatsRoundTrip(t *testing.T) {
	values := []float32{math.MaxFloat32, -math.MaxFloat32, math.SmallestNonzeroFloat32, float32(math.Copysign(0, -1)),
		float32(math.Inf(-1)), float32(math.NaN()), 1e21, 7.038531e-26}
	random, count := rand.New(rand.NewPCG(1, 2)), 5000
	if os.Getenv("WEFT_FULL") == "1" {
		count *= 20
	}
	for range count {
		values = append(values, math.Float32frombits(random.Uint32()))
	}
	described := describe[float32](t)
	for _, want := range values {
		var got float32
		must(t, assign(t, described, &got, write(t, described, want)))
		if math.Float32bits(got) != math.Float32bits(want) && !(math.IsNaN(float64(got)) && math.IsNaN(float64(want))) {
			t.Errorf("%v comes back as %v", want, got)
		}
	}
}
