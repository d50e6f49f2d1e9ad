package format

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf/internal/keys"
)

// A Material is a metallic-roughness surface, with glTF's defaults filled in. Colours are linear.
type Material struct {
	Color               [4]float32
	Metallic, Roughness float32
	Emission            geom3.Vec3

	ColorMap, MetallicRoughnessMap, NormalMap, OcclusionMap, EmissionMap Map
	NormalScale, OcclusionStrength                                       float32

	// Alpha is 0 for opaque, 1 for a mask and 2 for blending.
	Alpha              int
	Cutoff             float32
	DoubleSided, Unlit bool
}

// A Map is an image, and how it is laid on a surface.
type Map struct {
	Image         int
	SecondUVs     bool
	Scale, Offset geom.Vec2
	Rotation      float32
	// WrapU and WrapV are 0 to repeat, 1 to clamp and 2 to mirror.
	WrapU, WrapV       int
	Nearest, NoMipmaps bool
}

// An Image is still encoded: in Data, or else in the file at Path. One that no material uses has neither.
type Image struct {
	Data []byte
	Path string
	// WebP is set if the file says that it is one.
	WebP bool
}

func unit(x float32) float32 { return fmath.Clamp(x, 0, 1) }

func (r *reader) material(v value) Material {
	surface, normal, occlusion := v.get("pbrMetallicRoughness"), v.get("normalTexture"), v.get("occlusionTexture")
	color, strength := surface.get("baseColorFactor").floats(1, 1, 1, 1), v.extension(emissiveExtension).get("emissiveStrength").float(1)
	return Material{
		Color:    [4]float32{max(color[0], 0), max(color[1], 0), max(color[2], 0), unit(color[3])},
		Metallic: unit(surface.get("metallicFactor").float(1)), Roughness: unit(surface.get("roughnessFactor").float(1)),
		Emission: keys.Vec3(v.get("emissiveFactor").floats(0, 0, 0)).Scale(strength).Max(geom3.Vec3{}),

		ColorMap: r.mapOf(surface.get("baseColorTexture")), MetallicRoughnessMap: r.mapOf(surface.get("metallicRoughnessTexture")),
		NormalMap: r.mapOf(normal), OcclusionMap: r.mapOf(occlusion), EmissionMap: r.mapOf(v.get("emissiveTexture")),
		NormalScale: normal.get("scale").float(1), OcclusionStrength: unit(occlusion.get("strength").float(1)),

		Alpha: v.get("alphaMode").word("OPAQUE", "MASK", "BLEND"), Cutoff: v.get("alphaCutoff").float(0.5),
		DoubleSided: v.get("doubleSided").flag(), Unlit: v.extension(unlitExtension).given(),
	}
}

func vec2(v []float32) geom.Vec2 { return geom.Vec2{X: v[0], Y: v[1]} }

func (r *reader) mapOf(v value) Map {
	if !v.given() {
		return Map{Image: -1}
	}
	texture, laid := r.textures[v.get("index").required().index("textures", len(r.textures))], v.extension(transformExtension)
	m := Map{
		Image: r.imageOf(texture), Rotation: laid.get("rotation").float(0),
		Scale: vec2(laid.get("scale").floats(1, 1)), Offset: vec2(laid.get("offset").floats(0, 0)),
	}
	set := laid.get("texCoord")
	if !set.given() {
		set = v.get("texCoord")
	}
	if m.SecondUVs = set.whole(0, MaxItems) == 1; set.number(0) > 1 {
		r.warn(set, "only two sets of texture coordinates are read, so the first stands in")
	}
	if i := texture.get("sampler").index("samplers", len(r.samplers)); i >= 0 {
		const nearest, linear, repeat, clamp, mirror = 9728, 9729, 10497, 33071, 33648
		s := r.samplers[i]
		m.WrapU, m.WrapV = s.get("wrapS").code(repeat, clamp, mirror), s.get("wrapT").code(repeat, clamp, mirror)
		m.Nearest = s.get("magFilter").code(linear, nearest) == 1
		m.NoMipmaps = s.get("minFilter").code(9984, 9985, 9986, 9987, nearest, linear) >= 4
	}
	return m
}

func (r *reader) imageOf(texture value) int {
	source, webp := texture.get("source"), false
	if !source.given() {
		source, webp = texture.extension(webpExtension).get("source"), true
	}
	i := source.index("images", len(r.images))
	if i < 0 {
		r.warn(texture, "a texture with no PNG, JPEG or WebP image is left out")
		return -1
	}
	if image, v := &r.Images[i], r.images[i]; image.Data == nil && image.Path == "" {
		switch uri, view := v.get("uri"), v.get("bufferView"); {
		case uri.given():
			image.Data, image.Path = resolve(uri)
		case view.given():
			image.Data = r.viewAt(view).data
			r.spend(view, len(image.Data), 1)
		default:
			v.refuse("it has neither a uri nor a bufferView")
		}
		image.WebP = webp || v.get("mimeType").text() == "image/webp"
	}
	return i
}
