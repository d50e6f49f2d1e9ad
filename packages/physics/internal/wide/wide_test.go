package wide

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func TestLayout(t *testing.T) {
	for name, sizes := range map[string][2]uintptr{
		"Motion":   {unsafe.Sizeof(Motion{}), 32},
		"Frame":    {unsafe.Sizeof(Frame{}), unsafe.Sizeof(Motion{})}, // One reference serves for both.
		"Manifold": {unsafe.Sizeof(Manifold{}), 5 * 16},
		"Block":    {unsafe.Sizeof(Block{}), 38 * 32},
	} {
		if sizes[0] != sizes[1] {
			t.Errorf("a %s has %d bytes, want %d", name, sizes[0], sizes[1])
		}
	}
}

func raw[T any](list []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&list[0])), len(list)*int(unsafe.Sizeof(list[0])))
}

// randomWork returns blocks that are full or not, with one point or two, and some bodies that are fixed.
func randomWork(seed uint64) ([]Block, *Tables, *Constants) {
	random := rand.New(rand.NewPCG(seed, 0))
	signed := func() float32 { return float32(min(random.IntN(8), 1)) * (2*random.Float32() - 1) }
	positive := func() float32 { return max(signed(), 0) + max(signed(), 0) }
	t, blocks := &Tables{make([]Motion, 1), make([]Frame, 1), make([]Manifold, 1)}, make([]Block, 6)
	body := func() uint32 {
		t.Motions = append(t.Motions, Motion{VX: 3 * signed(), VY: 3 * signed(), Spin: signed(), DX: signed(), DY: signed(), Turn: signed()})
		t.Frames = append(t.Frames, Frame{X: signed(), Y: signed(), Cos: signed(), Sin: signed(), Lightness: positive(), Agility: positive()})
		return Ref[Motion](int32(len(t.Motions)-1), uint8(random.IntN(4)/3))
	}
	for i := range blocks {
		b := &blocks[i]
		b.Count, b.Two = min(1+random.Int32N(2*Lanes), Lanes), random.IntN(2) == 0
		for lane := range int32(Lanes) {
			if b.A[lane], b.B[lane], b.Manifold[lane] = 1, 1, 1; lane >= b.Count {
				continue
			}
			m := Manifold{NX: signed(), NY: signed(), Friction: positive(), Bounce: positive()}
			for p := range 1 + random.IntN(2) {
				m.Points[p] = ManifoldPoint{signed(), signed(), signed(), signed(), positive(), signed(), 1, signed()}
			}
			b.A[lane], b.B[lane], b.Manifold[lane] = body(), body(), Ref[Manifold](int32(len(t.Manifolds)), 0)
			t.Manifolds = append(t.Manifolds, m)
		}
	}
	return blocks, t, &Constants{
		One: All(1), Rate: All(240), Stiffness: All(17), Slowest: All(-3), Share: All(0.9), Lively: All(-1),
	}
}

func TestVectorKernelsMatchPlainOnes(t *testing.T) {
	if blocks, tables, c := randomWork(0); !runVector(Prepare, true, blocks, tables, c) {
		t.Skip("there is no vector unit")
	}
	for seed := range uint64(500) {
		blocks, tables, c := randomWork(seed)
		plainBlocks, plain, _ := randomWork(seed)
		for _, k := range []Kernel{Prepare, Warm, Solve, Relax, Solve, Relax, Rebound, Store} {
			k.Run(blocks, tables, c, true)
			k.Run(plainBlocks, plain, c, false)
			if !bytes.Equal(raw(tables.Motions), raw(plain.Motions)) || !bytes.Equal(raw(tables.Manifolds), raw(plain.Manifolds)) {
				t.Fatalf("seed %d: kernel %d leaves other tables", seed, k)
			}
			for i := range blocks {
				// From NX to Bounce, a block is all lanes. Those that are not in use can hold anything.
				const count = (unsafe.Offsetof(Block{}.Count) - unsafe.Offsetof(Block{}.NX)) / 32
				got, want := (*[count]Lane)(unsafe.Pointer(&blocks[i].NX)), (*[count]Lane)(unsafe.Pointer(&plainBlocks[i].NX))
				for j := range got {
					if used := blocks[i].Count; !bytes.Equal(raw(got[j][:used]), raw(want[j][:used])) {
						t.Fatalf("seed %d: kernel %d leaves %v in field %d, want %v", seed, k, got[j], j, want[j])
					}
				}
			}
		}
	}
}

func TestFixedBodiesAreNeverWritten(t *testing.T) {
	for seed := range uint64(20) {
		blocks, tables, c := randomWork(seed)
		before := slices.Clone(tables.Motions)
		for k := range kernelCount {
			k.Run(blocks, tables, c, seed%2 == 0)
		}
		for i := range blocks {
			for _, ref := range slices.Concat(blocks[i].A[:], blocks[i].B[:]) {
				if at := index[Motion](ref); ref&1 == 1 && tables.Motions[at] != before[at] {
					t.Fatalf("seed %d: body %d was written", seed, at)
				}
			}
		}
	}
}
