package light

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// Ambient lights everything alike, from no direction. It casts no shadows, but occluders can darken it where they are close.
type Ambient struct {
	Color           render.Color `doc:"Zero is white. Its alpha dims the light."`
	Intensity       float32      `weft:"min=0,max=10000" doc:"1 shows colours as they are. Zero means 1."`
	Off             bool         `doc:"Gives no light, but still keeps the view from being unlit."`
	Cookie          sprite.Image `doc:"Multiplies the light. It is tiled over the world, and follows the entity."`
	CookieWidth     float32      `weft:"min=0,max=10000000" doc:"Of one tile, in units. Zero takes the image's width in pixels."`
	Occlusion       float32      `weft:"min=0,max=1" doc:"The part of the light that is lost in the very corner of a room."`
	OcclusionRadius float32      `weft:"min=0,max=10000000" doc:"How far from an occluder the darkening reaches. Zero means 32."`
}

// Sun lights everything from one direction.
type Sun struct {
	Color        render.Color `doc:"Zero is white. Its alpha dims the light."`
	Intensity    float32      `weft:"min=0,max=10000" doc:"1 shows colours as they are. Zero means 1."`
	Off          bool         `doc:"Gives no light, but still keeps the view from being unlit."`
	Cookie       sprite.Image `doc:"Multiplies the light, as clouds do. It is tiled over the world, and follows the entity."`
	CookieWidth  float32      `weft:"min=0,max=10000000" doc:"Of one tile, in units. Zero takes the image's width in pixels."`
	Angle        float32      `doc:"The way that shadows fall, in radians from the entity's X axis."`
	Elevation    float32      `weft:"min=0,max=1.5708" doc:"Radians above the plane, for normal maps and highlights. Zero means an eighth of a turn."`
	Size         float32      `weft:"min=0,max=0.5" doc:"How far shadows blur to each side, for each unit of their length. Zero keeps them hard."`
	ShadowLength float32      `weft:"min=0,max=10000000" doc:"In units. With zero they never end."`
	NoShadow     bool         `doc:"Shines through occluders."`
}

// Point shines all round its entity, and fades smoothly to nothing at its radius. The entity's scale stretches it.
type Point struct {
	Color     render.Color `doc:"Zero is white. Its alpha dims the light."`
	Intensity float32      `weft:"min=0,max=10000" doc:"At the middle; 1 shows colours as they are. Zero means 1."`
	Off       bool         `doc:"Gives no light, but still keeps the view from being unlit."`
	Cookie    sprite.Image `doc:"Multiplies the light. It fills the square around the radius, and turns with the entity."`
	Radius    float32      `weft:"min=0,max=10000000" doc:"Where the light ends. Zero means 256."`
	Falloff   float32      `weft:"min=0,max=10000" doc:"More keeps the light nearer the middle. Zero means 4."`
	Height    float32      `weft:"min=0,max=10000000" doc:"Above the plane, for normal maps and highlights. Zero means a quarter of the radius."`
	Size      float32      `weft:"min=0,max=10000000" doc:"The radius of the flame or bulb. More softens shadows; zero keeps them hard."`
	NoShadow  bool         `doc:"Shines through occluders."`
}

// Cone is a [Point] that shines only along its entity's X axis.
type Cone struct {
	Color     render.Color `doc:"Zero is white. Its alpha dims the light."`
	Intensity float32      `weft:"min=0,max=10000" doc:"At the tip; 1 shows colours as they are. Zero means 1."`
	Off       bool         `doc:"Gives no light, but still keeps the view from being unlit."`
	Cookie    sprite.Image `doc:"Multiplies the light. It fills the square around the radius, and turns with the entity."`
	Radius    float32      `weft:"min=0,max=10000000" doc:"Where the light ends. Zero means 256."`
	Falloff   float32      `weft:"min=0,max=10000" doc:"More keeps the light nearer the tip. Zero means 4."`
	Height    float32      `weft:"min=0,max=10000000" doc:"Above the plane, for normal maps and highlights. Zero means a quarter of the radius."`
	Size      float32      `weft:"min=0,max=10000000" doc:"The radius of the flame or bulb. More softens shadows; zero keeps them hard."`
	NoShadow  bool         `doc:"Shines through occluders."`
	Spread    float32      `weft:"min=0,max=6.2832" doc:"The angle from side to side, in radians. Zero means a sixth of a turn."`
	Softness  float32      `weft:"min=0,max=1" doc:"The part of the way from each side to the axis over which it fades. Zero means 0.5."`
}

// Polygon lights the inside of an outline evenly, and fades outside it. Shadows fall away from the entity's position.
type Polygon struct {
	Color     render.Color `doc:"Zero is white. Its alpha dims the light."`
	Intensity float32      `weft:"min=0,max=10000" doc:"1 shows colours as they are. Zero means 1."`
	Off       bool         `doc:"Gives no light, but still keeps the view from being unlit."`
	Cookie    sprite.Image `doc:"Multiplies the light. It fills the rectangle around the points, and turns with the entity."`
	Points    []geom.Vec2  `doc:"From the entity, in either order. The outline can be concave. With none it is a square of 128 units."`
	Feather   float32      `weft:"min=0,max=10000000" doc:"How far outside the outline the light ends. Zero means 16."`
	Height    float32      `weft:"min=0,max=10000000" doc:"Above the plane, for normal maps and highlights. Zero means a quarter of its reach."`
	Size      float32      `weft:"min=0,max=10000000" doc:"The radius of the flame or bulb. More softens shadows; zero keeps them hard."`
	NoShadow  bool         `doc:"Shines through occluders."`
}

// Static marks a [Point], [Cone], [Polygon] or [Occluder] that seldom changes. Such lights are baked into a lightmap, and again
// whenever one of them or a static occluder changes. Only static occluders shade them. It does nothing to a sun or an ambient light.
type Static struct{}
