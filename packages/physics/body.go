package physics

import "github.com/weft-engine/weft/packages/physics/internal/solver"

// A BodyKind says what moves a body.
type BodyKind uint8

const (
	// Dynamic bodies are moved by gravity, forces and contacts.
	Dynamic BodyKind = iota
	// Kinematic bodies are moved only by their [Velocity], or by writing their position. They push and carry dynamic ones.
	Kinematic
	// Static bodies stay where they are put.
	Static
)

// Names returns each kind's name in files and scripts.
func (BodyKind) Names() []string { return []string{"dynamic", "kinematic", "static"} }

// Body makes physics move an entity's Position and Rotation. Writing those teleports it, except that a kinematic body glides
// there in the next step, unless that is more than a metre away. A dynamic body under a parent moves by itself.
type Body struct {
	Kind         BodyKind `doc:"What moves it."`
	Mass         float32  `weft:"min=0" doc:"In kilograms. Zero takes it from the colliders, or is 1 if there are none."`
	Damping      float32  `weft:"min=0" doc:"How quickly it slows by itself: at 1, to 37% in a second."`
	SpinDamping  float32  `weft:"min=0" doc:"The same for its spin."`
	LockRotation bool     `doc:"Keeps it from turning."`
	Bullet       bool     `doc:"Keeps it from passing through dynamic bodies, however fast it is. No body passes through other kinds."`
	NeverSleep   bool     `doc:"Keeps it awake, and all that it touches."`
}

// Velocity comes with every [Body]. Each step writes it, and a system can too.
type Velocity struct {
	X    float32 `doc:"That of the centre of mass, in units a second."`
	Y    float32 `doc:"That of the centre of mass, in units a second."`
	Spin float32 `doc:"Radians a second, counter-clockwise."`
}

// GravityScale multiplies the gravity on one body.
type GravityScale struct {
	Scale float32 `doc:"Zero floats, and less rises."`
}

func (b Body) outside(gravity float32) (bounded, bool) {
	return firstOutside(
		bounded{"kind", float32(b.Kind), 0, float32(Static)}, bounded{"mass", b.Mass, 0, largest}, bounded{"damping", b.Damping, 0, largest},
		bounded{"spinDamping", b.SpinDamping, 0, largest}, bounded{"its GravityScale", gravity, -1e6, 1e6},
	)
}

func (b Body) options(tag uint64, gravity float32) solver.BodyOptions {
	const lightest = 1e-9
	if b.Mass > 0 {
		b.Mass = max(b.Mass, lightest)
	}
	return solver.BodyOptions{
		Tag: tag, Kind: solver.Kind(b.Kind), LockRotation: b.LockRotation, Bullet: b.Bullet, NeverSleep: b.NeverSleep,
		Damping: b.Damping, SpinDamping: b.SpinDamping, GravityScale: gravity, Mass: b.Mass,
	}
}
