// Package solver simulates rigid bodies in the plane. It knows nothing of entities, and takes its input to be valid.
//
// A step finds new pairs of shapes in bounding-volume trees, brings their contacts up to date, and then solves contacts and
// joints as soft constraints in a few substeps. Contacts are coloured so that those of one colour share no body: they can be
// solved eight at a time and on any number of cores, with the same bits. docs/physics.md has the method.
package solver

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/team"
	"github.com/weft-engine/weft/packages/physics/internal/tree"
	"github.com/weft-engine/weft/packages/physics/internal/wide"
)

// Vec is a point or a direction.
type Vec = geom.Vec2

// Settings apply to the whole world. Lengths are in the world's own units, and masses in kilograms.
type Settings struct {
	Gravity Vec
	// Metre is the length of one, to which tolerances are in proportion. It must not change while there are bodies.
	Metre    float32
	Substeps int
	Sleep    bool
}

// These are in metres and seconds.
const (
	// Slop is a distance too small to matter, and near the one at which shapes get a contact.
	Slop = 0.005
	near = 4 * Slop
	// drift is how far two bodies can move before their contact is worked out again.
	drift = Slop / 5

	// MaxSpeed and MaxDistance, from the origin along either axis, bound what a body can reach.
	MaxSpeed    = 2000
	MaxDistance = 1e6

	// pushSpeed is the fastest that an overlap is undone, and livelySpeed the slowest approach that bounces or is a hit.
	pushSpeed   = 3
	livelySpeed = 1

	// A body that has been slower than restSpeed for restTime can sleep.
	restSpeed = 0.05
	restTime  = 0.5
)

// State is all that a world carries from one step to the next. It is plain data, to be copied, hashed and saved.
// The zero State is an empty world. Number 0 in each list stands for none; as a body it is the fixed world.
type State struct {
	settings Settings
	steps    uint64

	bodies  []body
	motions []wide.Motion
	frames  []wide.Frame
	tracks  []track
	awake   []int32
	// unweighed lists the bodies whose mass is to be worked out, and jolted those whose tracks are marked so.
	unweighed, jolted []int32

	shapes []shape
	hulls  hulls
	// trees holds the shapes of each kind of body, and moved lists those whose boxes have changed since pairs were last found.
	trees [kindCount]tree.Tree
	moved []int32

	pairs     []pair
	manifolds []wide.Manifold
	// active holds the pairs that have a body awake.
	active []activePair
	// churn counts the pairs that have come and gone there since it was last in order.
	churn  int
	layout layout

	joints []joint
	// liveJoints lists those that have a body awake, unless jointsStale is set.
	liveJoints  []int32
	jointsStale bool

	freeBodies, freeShapes, freePairs, freeJoints []int32

	// ended holds the touches that edits have ended since the last step.
	ended []Touch
}

// A Runner calls job.Do for each member from 0 to size-1, starting them in that order, on as many goroutines as it likes.
type Runner func(size int, job *team.Team)

// A World is a [State] with the memory that stepping it needs. The State can be overwritten between calls.
type World struct {
	*State
	// Run lends up to Workers goroutines to a step. If it is nil, the caller does everything.
	Run     Runner
	Workers int
	// Plain turns the vector kernels off.
	Plain bool
	// Events describes the last step, until the next.
	Events Events

	team   team.Team
	stages stages
	parts  [team.MaxParts]part

	// dt is the length of the step in progress, and h of its substeps.
	dt, h     float32
	tables    wide.Tables
	constants wide.Constants
	// pass says what the loop over blocks does.
	pass struct {
		kernel wide.Kernel
		// blocks are those of one colour, from the block first on.
		blocks []wide.Block
		first  int
		// again is set after the first substep.
		again bool
	}
	blocks []wide.Block
	pushes []push
	links  []link
	// strains is by place among the awake.
	strains []strain
	// firm is the softness of what a joint holds.
	firm softness
	// bouncy is set if any contact of this step can bounce.
	bouncy bool
	// fast, bullets and outgrown list the bodies that are to be swept, and the shapes that have left their boxes.
	fast, bullets, outgrown, sweeping []int32
	groups                            []int32
	keys                              []uint16
	regrouped                         []activePair
	rebuilding                        tree.Scratch
}

// stages holds the bodies of the parallel loops, since a method value would be allocated each time.
type stages struct {
	step                                                                        func()
	search, collide, begin, prepare, blocks, move, carry, store, advance, sweep func(part, from, to int)
}

// A part is what one range of a loop finds. Taken in order, the parts give what one range would have.
type part struct {
	found                   [][2]int32
	changed                 []change
	fast, bullets, outgrown []int32
	touched                 []int32
	hits                    []Hit
	crossed                 []Touch
	lost                    []int32
	bouncy                  bool
	_                       [64]byte
}

// New returns a world over a state, which it keeps.
func New(s *State) *World {
	w := &World{State: s}
	w.stages = stages{
		w.step, w.search, w.collide, w.beginBodies, w.prepareBlocks, w.runBlocks, w.moveBodies, w.carryBodies, w.storeBlocks, w.advance, w.sweep,
	}
	return w
}

// Configure sets the settings. It must come before the first body. A change of gravity wakes everything.
func (s *State) Configure(settings Settings) {
	if len(s.bodies) == 0 {
		s.bodies, s.motions, s.tracks = make([]body, 1), make([]wide.Motion, 1), make([]track, 1)
		s.frames = []wide.Frame{{Cos: 1}}
		s.bodies[0].Kind = Static
		s.shapes = make([]shape, 1)
		s.hulls.set(0, convex.Hull{})
		s.pairs, s.manifolds, s.joints = make([]pair, 1), make([]wide.Manifold, 1), make([]joint, 1)
	}
	if settings.Gravity != s.settings.Gravity || settings.Sleep != s.settings.Sleep {
		for id := range s.bodies {
			s.Wake(BodyID(id))
		}
	}
	s.settings = settings
}

// Settings returns the settings, which are zero until [State.Configure].
func (s *State) Settings() Settings { return s.settings }

// metres returns a length in the world's units.
func (s *State) metres(length float32) float32 { return float32(length * s.settings.Metre) }

// Counts describes the size of a world.
type Counts struct{ Bodies, Awake, Shapes, Pairs, Contacts, Joints int }

// Counts returns the size of the world. Contacts are those that the last step solved.
func (s *State) Counts() Counts {
	in := func(length int, free []int32) int { return max(length-1-len(free), 0) }
	return Counts{
		in(len(s.bodies), s.freeBodies), len(s.awake), in(len(s.shapes), s.freeShapes), in(len(s.pairs), s.freePairs),
		int(s.layout.contacts), in(len(s.joints), s.freeJoints),
	}
}

// take returns a free number, or the length of the list, which must then grow.
func take(free *[]int32, length int) (id int32, fresh bool) {
	last := len(*free) - 1
	if last < 0 {
		return int32(length), true
	}
	id, *free = (*free)[last], (*free)[:last]
	return id, false
}

// Events is what happened in one step. Its lists are reused.
type Events struct {
	// Began and Ended are for whole colliders, however many pieces they have. One that a fast body crossed is in both.
	Began, Ended []Touch
	Hits         []Hit
	// Broken lists the joints that have given way and been removed.
	Broken []Break
	// Slept lists the bodies that have fallen asleep, and Lost those that were stopped for leaving the world or the numbers.
	Slept, Lost []int32

	cancelled []bool
}

// A Touch is two colliders that meet, by their tags.
type Touch struct {
	A, B         uint64
	BodyA, BodyB uint64
	// Sensor is set if A is one.
	Sensor bool
	// Point and Normal, from A to B, are set when a touch begins.
	Point, Normal Vec
}

// A Hit is a touch at some speed.
type Hit struct {
	Touch
	Speed, Impulse float32
}

// A Break is a joint that has given way.
type Break struct {
	Tag           uint64
	Force, Torque float32
}
