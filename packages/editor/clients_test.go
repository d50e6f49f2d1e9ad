package editor_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// An answer is what a call from another client got.
type answer struct {
	status int
	body   string
}

// flood makes a call many times at once, and runs no frame.
func (r *rig) flood(n int, method, args string) <-chan answer {
	answers := make(chan answer, n)
	for range n {
		go func() {
			response, err := http.Post(r.base+"/api/"+method+"?token="+r.token, "application/json", strings.NewReader(args))
			if err != nil {
				answers <- answer{body: err.Error()}
				return
			}
			body, _ := io.ReadAll(response.Body) // Then it is not what the test wants.
			_ = response.Body.Close()
			answers <- answer{response.StatusCode, string(body)}
		}()
	}
	return answers
}

// expect takes some answers, each with a status and a text in it. While it waits, it runs ticks if asked to.
func (r *rig) expect(answers <-chan answer, n, status int, text string, ticking bool) {
	r.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); n > 0; {
		select {
		case a := <-answers:
			if n--; a.status != status || !strings.Contains(a.body, text) {
				r.t.Fatalf("got %d and %.200s, want %d and %s", a.status, a.body, status, text)
			}
		case <-time.After(time.Millisecond):
			if time.Now().After(deadline) {
				r.t.Fatalf("%d answers with %q have not come", n, text)
			} else if ticking {
				r.must(r.Step(1))
			}
		}
	}
}

func TestAStaleIDIsRefused(t *testing.T) {
	r := startKeep(t)
	r.write("yard.scene.json", `{"entities": [{"name": "well"}]}`)
	spawn := func() string {
		r.do("pause", nil)
		return r.do("create", nil).Selection[0]
	}
	keeper := r.do("select", `{"entities": ["@keeper"]}`).Selection[0]
	first := spawn()
	r.do("step", nil)
	r.do("rename", object{"entity": first, "name": "still here"})
	r.do("stop", nil)
	second := spawn()
	r.refuses("delete", object{"entities": []string{first}}, "stale: "+fmt.Sprintf("%q is from before", first))
	handle, _, _ := strings.Cut(second, ".")
	r.equal(r.do("select", object{"entities": []string{handle}}).Selection, []string{second})

	r.do("open", `{"path": "yard.scene.json"}`)
	r.refuses("delete", `{"entities": ["s1"]}`, `stale: "s1" is of a scene that is no longer open`)
	r.refuses("add", `{"entities": ["@well"], "type": "fort.Guard", "value": {"ward": "s1"}}`, "no longer open")
	r.refuses("delete", `{"entities": ["s99"]}`, "refused: there is no entity")
	r.equal(r.do("select", object{"entities": []string{keeper}}).Selection, []string{keeper})
}

func TestAMapsObjectKeepsItsIDWhileNothingCanTakeItsPlace(t *testing.T) {
	r := startField(t, `orientation="orthogonal"`, field)
	well := r.do("select", `{"entities": ["@well"]}`).Selection
	r.equal(r.do("transform", `{"entities": ["@field"], "move": {"x": 1}}`).Selection, well)
	r.do("create", nil)
	r.refuses("inspect", object{"entities": well}, "stale: ")
}

func (r *rig) drag(entity string, x int, merge string) state {
	r.t.Helper()
	return r.do("transform", object{"entities": []string{entity}, "move": object{"x": x}, "merge": merge})
}

func TestAnAbandonedGestureLeavesNoTrace(t *testing.T) {
	r := startKeep(t)
	for _, mode := range []string{"stop", "pause"} {
		r.do(mode, nil)
		r.do("rename", `{"entity": "@sentry", "name": "`+mode+`"}`)
		r.do("rename", `{"entity": "@`+mode+`", "name": "later"}`)
		r.do("undo", nil)
		look := func() []any { return []any{r.do("state", nil), r.text(), inWorld[transform.Position](r, "gate")} }
		before := look()
		r.drag("@gate", 5, "a")
		r.equal(r.drag("@gate", 9, "a").Redo, "")
		for range 2 {
			r.do("abandon", `{"merge": "a"}`)
			r.equal(look(), before)
		}
		r.do("redo", nil)
		r.do("rename", `{"entity": "@later", "name": "sentry"}`)
	}
	r.refuses("abandon", nil, "give the gesture's merge")
}

func TestTwoClientsDragAtOnce(t *testing.T) {
	r := startKeep(t)
	for x := 1; x <= 3; x++ {
		r.drag("@gate", 10*x, "mine")
		r.drag("@tower", x, "theirs")
	}
	r.equal([]any{inWorld[transform.Position](r, "gate"), inWorld[transform.Position](r, "tower")}, "[{130 0} {3 0}]")
	r.refuses("abandon", `{"merge": "mine"}`, "another change")
	r.refuses("abandon", `{"merge": "theirs"}`, "another change")
	for r.do("undo", nil).Undo != "" {
	}
	r.equal(r.text(), keep)
}

func TestEachChangeHasARevisionOfItsOwn(t *testing.T) {
	r := startKeep(t)
	r.do("preview", `{"on": false}`)
	type counted struct{ Revision, Entities int }
	before := call[counted](r, "state", nil)
	answers, seen := r.flood(12, "create", ""), map[counted]bool{}
	for len(answers) < 12 {
		now := call[counted](r, "state", nil)
		seen[counted{now.Revision - before.Revision, now.Entities - before.Entities}] = true
	}
	for range 12 {
		var got struct{ Result counted }
		r.must(json.Unmarshal([]byte((<-answers).body), &got))
		seen[counted{got.Result.Revision - before.Revision, got.Result.Entities - before.Entities}] = true
	}
	for n := range 13 {
		if n > 0 && !seen[counted{n, n}] {
			t.Errorf("no client was told of change %d", n)
		}
		delete(seen, counted{n, n})
	}
	r.equal(seen, "map[]")
}

func TestStrokesThatArriveLateAndOutOfOrderLoseNoCell(t *testing.T) {
	r := startField(t, `orientation="orthogonal"`, field)
	var pieces []object
	want := ""
	for i := range 12 {
		x, y := i%4*2, i/4
		from := geom.Vec2{X: float32(16*x + 8), Y: float32(-16*y - 8)}
		pieces = append(pieces, object{"map": "@field", "points": []geom.Vec2{from, from.Add(geom.Vec2{X: 16})}, "tile": 1, "merge": fmt.Sprint(y)})
		want += fmt.Sprintf("%d,%d=1 %d,%d=1 ", x, y, x+1, y)
	}
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 4))
		for _, i := range random.Perm(len(pieces)) {
			r.do("paint", pieces[i])
			r.must(r.Step(random.IntN(3)))
			r.do([]string{"state", "select", "stop"}[random.IntN(3)], nil)
		}
		r.equal(painted(t, r.World()), want+"objects: 1")
		r.do("stop", nil)
		r.equal(painted(t, r.World()), want+"objects: 1")
		for r.do("undo", nil).Undo != "" {
		}
		r.equal(r.text(), field)
	}
}

func TestTheRestOfAStrokeIsNotLostInAPlay(t *testing.T) {
	r := startField(t, `orientation="orthogonal"`, field)
	r.do("paint", `{"map": "@field", "points": [{"x": 8, "y": -8}], "tile": 1, "merge": "a"}`)
	r.do("pause", nil)
	r.refuses("paint", `{"map": "@field", "points": [{"x": 24, "y": -8}], "tile": 1, "merge": "a"}`, "stale: that gesture began while editing")
	r.refuses("transform", `{"entities": ["@field"], "move": {"x": 1}, "merge": "a"}`, "stale: ")
}

// clerk has a slow command, and notes the tick of each call.
type clerk struct{ ticks map[uint64]int }

func (clerk) Info() core.Info { return core.Info{Name: "clerk"} }

func (c clerk) Register(r *core.Registrar) {
	r.Command("ponder", "", func(_ struct{}, now core.Time) bool {
		time.Sleep(10 * time.Millisecond)
		c.ticks[now.Tick]++
		return true
	})
}

func TestAFloodIsBoundedAndTheGameGoesOn(t *testing.T) {
	slow := clerk{map[uint64]int{}}
	r := start(t, nil, "", slow)
	for _, c := range []struct {
		method, args, refusal string
		limit, status         int
	}{
		{"state", "", "256 calls are waiting", 256, http.StatusOK},
		{"state", strings.Repeat(" ", 8<<20), "64 MiB", 8, http.StatusOK},
		{"frame", `{"width": -1}`, "8 pictures", 8, http.StatusBadRequest},
	} {
		answers := r.flood(c.limit+2, c.method, c.args)
		r.expect(answers, 2, http.StatusTooManyRequests, c.refusal, false)
		r.expect(answers, c.limit, c.status, "", true)
	}

	answers := r.flood(12, "call", `{"command": "clerk.ponder"}`)
	time.Sleep(50 * time.Millisecond)
	r.expect(answers, 12, http.StatusOK, "true", true)
	if len(slow.ticks) < 4 {
		t.Errorf("slow calls have held up the ticks: %v", slow.ticks)
	}
}
