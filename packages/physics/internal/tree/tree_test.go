package tree

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core/geom"
)

func square(x, y, side float32) geom.Rect {
	return geom.Rect{Min: geom.Vec2{X: x, Y: y}, Max: geom.Vec2{X: x + side, Y: y + side}}
}

// entry returns the part of the way at which a moving rectangle meets another that is grown by a margin, or infinity.
func entry(box geom.Rect, delta geom.Vec2, other geom.Rect, margin float64) float64 {
	from, to := 0.0, 1.0
	for _, axis := range [][3]float32{{other.Min.X - box.Max.X, other.Max.X - box.Min.X, delta.X}, {other.Min.Y - box.Max.Y, other.Max.Y - box.Min.Y, delta.Y}} {
		a, b := (float64(axis[0])-margin)/float64(axis[2]), (float64(axis[1])+margin)/float64(axis[2])
		from, to = max(from, min(a, b)), min(to, max(a, b))
	}
	if from > to {
		return math.Inf(1)
	}
	return from
}

func TestAgainstBruteForce(t *testing.T) {
	var tree Tree
	var scratch Scratch
	random, boxes := rand.New(rand.NewPCG(1, 2)), map[int32]geom.Rect{}
	anywhere := func() geom.Rect {
		return square(float32(random.IntN(100))/2, float32(random.IntN(100))/2, float32(random.IntN(4)*random.IntN(4)))
	}
	for round := range 8000 {
		// The tree fills and empties in turns.
		item, filling := 1+random.Int32N(200), round/2000%2 == 0
		switch _, there := boxes[item]; {
		case !there && filling:
			boxes[item] = anywhere()
			tree.Insert(item, boxes[item])
		case !there:
			tree.Tidy(&scratch)
		case !filling || random.IntN(4) == 0:
			delete(boxes, item)
			tree.Remove(item)
		case random.IntN(8) == 0:
			for other := range item {
				if _, there := boxes[other]; there {
					boxes[other] = anywhere()
					tree.Set(other, boxes[other])
				}
			}
			tree.Refit(&scratch)
		default:
			boxes[item] = anywhere()
			tree.Move(item, boxes[item])
		}
		box, delta := anywhere(), geom.Vec2{X: float32(random.IntN(9)-4) * 7.3, Y: float32(random.IntN(9)-4) * 5.1}
		var found, swept []int32
		tree.Search(box, func(item int32) bool { found = append(found, item); return true })
		tree.Sweep(box, delta, 1, func(item int32) float32 { swept = append(swept, item); return 1 })
		first := tree.Sweep(box, delta, 1, func(item int32) float32 { return float32(entry(box, delta, boxes[item], 0.001)) })
		meeting := 0
		for item, other := range boxes {
			if other.Overlaps(box) {
				meeting++
			}
			visited, sure := slices.Contains(swept, item), entry(box, delta, other.Grow(geom.Vec2{X: 1, Y: 1}), -1.001)
			if size := other.Size().Add(box.Size()); size.X == 0 {
				sure = math.Inf(1)
			}
			if slices.Contains(found, item) != other.Overlaps(box) || visited && entry(box, delta, other, 0.001) > 1 || !visited && sure <= 1 || sure < float64(first)-1e-4 {
				t.Fatalf("round %d: %v, moving by %v, and item %d at %v: found %v, swept %v, first %v", round, box, delta, item, other, found, swept, first)
			}
		}
		if len(found) != meeting || tree.Len() != len(boxes) {
			t.Fatalf("round %d: found %d of %d, in %d of %d", round, len(found), meeting, tree.Len(), len(boxes))
		}
	}
}

func TestOnlyItem(t *testing.T) {
	var tree Tree
	tree.Insert(3, square(0, 0, 1))
	tree.Set(3, square(5, 5, 1))
	tree.Refit(new(Scratch))
	stop := func(int32) bool { return false }
	if !tree.Search(square(0, 0, 1), stop) || tree.Search(square(5, 5, 1), stop) {
		t.Error("the item has not moved")
	}
}

func TestHeightInAnyOrder(t *testing.T) {
	const count = 1 << 13
	for name, box := range map[string]func(i float32) geom.Rect{
		"row":      func(i float32) geom.Rect { return square(i, 0, 1) },
		"grid":     func(i float32) geom.Rect { return square(float32(int(i)%90), float32(int(i)/90), 1) },
		"same":     func(float32) geom.Rect { return square(0, 0, 1) },
		"growing":  func(i float32) geom.Rect { return square(-i, -i, 2*i) },
		"doubling": func(i float32) geom.Rect { return square(float32(math.Pow(1.004, float64(i))), 0, 1) },
	} {
		var tree Tree
		for i := range int32(count) {
			tree.Insert(i+1, box(float32(i)))
			if name == "growing" {
				tree.Tidy(new(Scratch))
			}
		}
		built := tree.heightAt(0)
		tree.Tidy(new(Scratch))
		if built > 39 && name != "growing" || built > stackSize || tree.heightAt(0) > stackSize {
			t.Errorf("%s: the height is %d, and %d once rebuilt", name, built, tree.heightAt(0))
		}
		if n := testing.AllocsPerRun(1, func() { tree.Search(square(-1e20, -1e20, 2e20), func(int32) bool { return true }) }); n != 0 {
			t.Errorf("%s: a search allocates %v times", name, n)
		}
	}
}
