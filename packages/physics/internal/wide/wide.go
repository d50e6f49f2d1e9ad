// Package wide solves contacts eight at a time.
//
// Each kernel is written once, in contact.formulas. From that, the program in gen makes a Go function and its twin for AVX2,
// which do the same operations in the same order, and so give the same bits.
package wide

import "unsafe"

//go:generate go run ./gen

// Lanes is the number of contacts in a block.
const Lanes = 8

// A Lane holds one number for each contact of a block.
type Lane = [Lanes]float32

// The kernels read the next three types in rows of four numbers.

// Motion is how a body moves.
type Motion struct {
	VX, VY, Spin float32
	// Spare is overwritten.
	Spare float32
	// DX, DY and Turn say how far it has gone in this step.
	DX, DY, Turn float32
	_            float32
}

// Frame is where a body is at the start of a step, and how hard it is to move.
type Frame struct {
	// X and Y are its centre of mass.
	X, Y, Cos, Sin float32
	// Lightness and Agility are the inverses of its mass and inertia.
	Lightness, Agility float32
	OriginX, OriginY   float32
}

// Manifold is a contact between two bodies, in their own frames, so that it holds for as long as they move little.
type Manifold struct {
	// NX and NY are the normal, in the first body's frame.
	NX, NY, Friction, Bounce float32
	Points                   [2]ManifoldPoint
}

// ManifoldPoint is one point of a manifold.
type ManifoldPoint struct {
	// These are on the surface of each body, from its centre of mass.
	AX, AY, BX, BY float32
	// Push and Grip are the impulses of the last substep, along the normal and across it.
	Push, Grip float32
	// Weight is 1, or 0 for a point that is not there.
	Weight float32
	// Belt is how fast the surfaces want to slide.
	Belt float32
}

// A Block is up to eight contacts, as one step works on them. No two share a body that can be pushed.
type Block struct {
	// These refer to the two bodies and the manifold, as [Ref] makes.
	A, B, Manifold [Lanes]uint32

	NX, NY, LightA, AgileA, LightB, AgileB, Friction, Belt Lane

	Points [2]Point
	// Coupling is how much an impulse at one point changes the speed of the other.
	Coupling, Bounce Lane
	// Count is the number of lanes in use, and Two says whether any has a second point.
	Count int32
	Two   bool
	// Touching has a bit for each lane. The kernels ignore it.
	Touching uint8
	_        [26]byte
}

// Point is one point of each contact of a block.
type Point struct {
	// These are the lever arms of the two bodies about the normal and the tangent.
	NA, NB, TA, TB Lane
	// Gap is at the start of the step. Mass and GripMass are what an impulse along the normal or the tangent has to move.
	Gap, Mass, GripMass Lane
	Push, Grip          Lane
	// Total adds up the pushes of the step.
	Total Lane
	// Speed is along the normal at the start of the step, and negative if the bodies approach.
	Speed, Weight Lane
}

// Constants are what a pass over the blocks is given, the same in each lane.
type Constants struct {
	Zero, One Lane
	// Least bounds a divisor that nears zero for two points that act as one.
	Least Lane
	// Rate is the substeps in a second.
	Rate Lane
	// An overlap is pushed apart at Stiffness times its depth, down to the speed Slowest, which is negative.
	// Share scales the impulse, which softens that.
	Stiffness, Slowest, Share Lane
	// Lively is the negative speed past which contacts bounce.
	Lively Lane
}

// All returns a lane of one number.
func All(v float32) Lane { return Lane{v, v, v, v, v, v, v, v} }

// Tables holds what blocks refer to.
type Tables struct {
	Motions   []Motion
	Frames    []Frame
	Manifolds []Manifold
}

// Ref returns how a block refers to the T at an index: by its offset, plus fixed, which is 1 if it is never to be written.
func Ref[T Motion | Manifold](index int32, fixed uint8) uint32 {
	return uint32(index)*uint32(unsafe.Sizeof(*new(T))) | uint32(fixed)
}

func index[T Motion | Frame | Manifold](ref uint32) uint32 {
	return ref / uint32(unsafe.Sizeof(*new(T)))
}

// row returns one row of an element of a table.
func row[T Motion | Frame | Manifold](table []T, ref uint32, n uintptr) *[4]float32 {
	return (*[4]float32)(unsafe.Add(unsafe.Pointer(&table[index[T](ref)]), 16*n))
}

// A Kernel is one pass over blocks.
type Kernel uint8

// The kernels, in the order of a step.
const (
	// Prepare fills a block in from its references.
	Prepare Kernel = iota
	// Warm applies the impulses that the last step ended with.
	Warm
	// Solve corrects the velocities along the normals, softly, so that overlaps are pushed apart.
	Solve
	// Relax corrects them firmly and across the normals too, taking out the speed that pushing apart has put in.
	Relax
	// Rebound makes contacts bounce.
	Rebound
	// Store writes the impulses to the manifolds.
	Store

	kernelCount
)

// Run runs a kernel, on the vector unit if there is one and vector is set. GODEBUG=cpu.avx2=off also turns that off.
// Every reference, in unused lanes too, must be inside its table.
func (k Kernel) Run(blocks []Block, t *Tables, c *Constants, vector bool) {
	for len(blocks) > 0 {
		n, two := 1, blocks[0].Two
		for n < len(blocks) && blocks[n].Two == two {
			n++
		}
		if !vector || !runVector(k, two, blocks[:n], t, c) {
			runPlain(k, two, blocks[:n], t, c)
		}
		blocks = blocks[n:]
	}
}

// As the vector unit does, these two give their second argument unless the first is strictly beyond it.

func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func smaller(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func choose(which bool, a, b float32) float32 {
	if which {
		return a
	}
	return b
}
