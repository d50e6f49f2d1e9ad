package skeleton

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tween/ease"
	"github.com/weft-engine/weft/render"
)

// A Definition is what a *.skeleton.json file holds. [New] checks it and makes a [Rig].
type Definition struct {
	Degrees     bool                          `doc:"Says that every angle here is in degrees, not radians."`
	Bones       []Bone                        `doc:"In any order."`
	Attachments []Attachment                  `doc:"What is drawn, from back to front."`
	Clips       map[string]Clip               `doc:"The animations, by name."`
	Blends      map[string]map[string]float32 `doc:"By name, clips with their places on a line, such as the speeds of a walk and a run. A layer plays one as it would a clip."`
	Masks       map[string]map[string]float32 `doc:"By name, bones with weights from 0 to 1. A bone that is left out has its parent's, and a root 0."`
	IK          []IK                          `weft:"name=ik" doc:"Solved in this order, after the clips."`
	Jiggles     []Jiggle                      `doc:"Bones that swing on springs, after the IK."`
}

// A Bone is given at rest, in its parent's space. It points along its own X axis.
type Bone struct {
	Name   string    `doc:"Unique in the rig."`
	Parent string    `doc:"None for a root."`
	X      float32   `doc:"Along the parent, from its start."`
	Y      float32   `doc:"To the parent's left."`
	Angle  float32   `doc:"Counter-clockwise from the parent."`
	Scale  geom.Vec2 `doc:"Zero along an axis means 1. A negative factor mirrors."`
	Length float32   `weft:"min=0" doc:"To its tip, which IK, jiggles and automatic weights use."`
	Min    float32   `doc:"The least turn from rest that IK gives it. If this and max are zero, it turns freely."`
	Max    float32   `doc:"The greatest turn from rest that IK gives it."`
}

// An Attachment is an image on bones: a rectangle, a grid over that rectangle, or a mesh of Vertices.
type Attachment struct {
	Name   string        `doc:"For showing and hiding it. Several can share one."`
	Bone   string        `doc:"The bone in whose space it is given, and which it follows unless it has weights. With none, the skeleton's own space."`
	Image  sprite.Image  `doc:"What to draw; none is plain white."`
	Region sprite.Region `doc:"The part of the image to use."`
	Filter sprite.Filter `doc:"How the image looks when it is not drawn pixel for pixel."`
	Color  render.Color  `doc:"Multiplies the image. All zeros means white."`
	X      float32       `doc:"Its centre, along the bone."`
	Y      float32       `doc:"Its centre, to the bone's left."`
	Angle  float32       `doc:"Counter-clockwise from the bone."`
	Width  float32       `doc:"Zero means the region's size in pixels, or with a height, whatever keeps its shape. A negative one mirrors."`
	Height float32       `doc:"As the width."`
	Hidden bool          `doc:"Leaves it out unless a skeleton shows it."`

	Skin      []string `doc:"Bones that bend it. Each vertex with no weights gets them by its distance from these at rest."`
	Columns   int      `weft:"min=0,max=128" doc:"Cells across the grid. Zero means 8 with a skin, and otherwise 1."`
	Rows      int      `weft:"min=0,max=128" doc:"Cells down the grid, likewise."`
	Vertices  []Vertex `doc:"A mesh, in place of the rectangle."`
	Triangles []int    `doc:"Three vertices for each, counted from 0. With none, the vertices are a fan round the first."`
}

// A Vertex is a corner of an attachment's mesh.
type Vertex struct {
	X       float32            `doc:"From the attachment's centre."`
	Y       float32            `doc:"From the attachment's centre."`
	U       float32            `doc:"Across the region, from 0 at its left to 1."`
	V       float32            `doc:"Down the region, from 0 at its top to 1."`
	Weights map[string]float32 `doc:"Up to four bones, with shares that add up to 1."`
}

// A Clip moves bones from their rest poses.
type Clip struct {
	Seconds float32 `weft:"min=0" doc:"Its length. Zero means up to its last key or event, or 1 if those are all at the start."`
	Loop    bool    `doc:"Starts again at its end. Each last key then leads back to the first."`
	// Ease stands in for a key's zero curve. In Go, a key that is to stay straight needs ease.CubicBezier(0, 0, 1, 1).
	Ease   ease.Curve       `doc:"For keys that have none."`
	Bones  map[string]Track `doc:"The keys, by bone."`
	Events []Event          `doc:"Moments that send a cue."`
}

// A Track holds one bone's keys, each list in order of time. Two keys at one time make a jump.
type Track struct {
	Position []PointKey `doc:"Added to the rest position."`
	Angle    []AngleKey `doc:"Added to the rest angle. Keys can be more than a turn apart."`
	Scale    []PointKey `doc:"Multiplies the rest scale. In a file, an axis that is left out is 1."`
}

// A PointKey is a position or a scale at a time.
type PointKey struct {
	At   float32    `weft:"min=0" doc:"Seconds into the clip."`
	X    float32    `doc:"The value along X."`
	Y    float32    `doc:"The value along Y."`
	Ease ease.Curve `doc:"Shapes the way from here to the next key."`
}

// An AngleKey is an angle at a time.
type AngleKey struct {
	At   float32    `weft:"min=0" doc:"Seconds into the clip."`
	Turn float32    `doc:"Counter-clockwise from rest."`
	Ease ease.Curve `doc:"Shapes the way from here to the next key."`
}

// An Event is a moment of a clip, at which a [Cue] is sent.
type Event struct {
	At   float32 `weft:"min=0" doc:"Seconds into the clip."`
	Name string  `doc:"What the cue is called."`
}

// An IK constraint turns a bone and some of its ancestors so that the bone's tip comes to a target. It does nothing
// unless it has a Target or the entity has a [Goal] for it.
type IK struct {
	Name      string  `doc:"For goals. With none, the bone's."`
	Bone      string  `doc:"The last bone, which needs a length."`
	Chain     int     `weft:"min=0,max=64" doc:"How many bones turn. Zero means 2; 1 aims the bone."`
	Clockwise bool    `doc:"Folds the joints clockwise, as the knee of a figure that faces right does."`
	Soft      float32 `weft:"min=0,max=1" doc:"The last part of its full reach, over which it straightens gently."`
	Weight    float32 `weft:"min=0,max=1" doc:"How much it overrides the clips. Zero means 1."`
	Target    string  `doc:"A bone outside the chain to reach for while there is no goal."`
}

// A Jiggle has a bone's tip follow its pose on a spring in the world, so that it swings when the entity or the clips move it.
type Jiggle struct {
	Bone      string    `doc:"It needs a length."`
	Frequency float32   `weft:"min=0" doc:"Swings a second. Zero means 3."`
	Damping   float32   `weft:"min=0" doc:"At 1 it comes back with no overshoot. Zero means 0.3."`
	Gravity   geom.Vec2 `doc:"Pulls the tip, in the world's units a second squared."`
	Limit     float32   `weft:"min=0" doc:"The widest swing to either side. Zero means a quarter turn."`
}
