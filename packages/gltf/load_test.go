package gltf_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/jpeg"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/gltf/internal/fixture"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/mesh/geometry"
)

// plainWebP returns a lossless image of one texel. Each of its five prefix codes has one symbol, so the pixel takes no bits.
func plainWebP(r, g, b byte) []byte {
	stream, at := make([]byte, 14), 0
	put := func(value, bits int) {
		for i := range bits {
			stream[at/8] |= byte(value>>i&1) << (at % 8)
			at++
		}
	}
	put(0x2f, 8+14+14+1+3+3)
	for _, symbol := range []byte{g, r, b, 255, 0} {
		put(0b101|int(symbol)<<3, 11)
	}
	return append([]byte("RIFF\x1a\x00\x00\x00WEBPVP8L\x0e\x00\x00\x00"), stream...)
}

func withImage(uri string) *fixture.File {
	return fixture.Textured().Set("images.0", `{"uri": %q}`, uri)
}

func TestOtherFilesAreFoundFromTheModel(t *testing.T) {
	var photo bytes.Buffer
	check(jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 5, 1)), nil))
	apart := withImage("my%20skin.png").Set("buffers.0.uri", `"../data/b%%C3%%A9.bin"`)
	webp := withImage("x.webp").Set("textures.0", `{"extensions": {"EXT_texture_webp": {"source": 0}}}`).Set("extensionsRequired", `["EXT_texture_webp"]`)
	folder := files{
		"assets/models/apart.gltf": apart.JSON(), "assets/data/bé.bin": apart.Bin,
		"assets/models/my skin.png": fixture.PNG(3, make([]byte, 12)...), "assets/my skin.png": fixture.PNG(1, 0, 0, 0, 0),
		"assets/photo.glb": withImage(fixture.DataURI(photo.Bytes())).GLB(), "assets/webp.glb": webp.GLB(), "assets/x.webp": plainWebP(1, 2, 3),
		"assets/out.glb": withImage("%2e%2e/own.png").GLB(), "own.png": fixture.PNG(1, 0, 0, 0, 0),
		"assets/gone.gltf": apart.Set("buffers.0.uri", `"gone.bin"`).JSON(), "assets/bare.glb": withImage("gone.png").GLB(),
		"assets/cut.glb": withImage(fixture.DataURI(photo.Bytes()[:200])).GLB(), "assets/text.glb": withImage("bare.glb").GLB(),
	}.write(t.TempDir())
	models := mesh.NewModels(start(t, "--assets", filepath.Join(folder, "assets")).World())
	for name, want := range map[string]int{"models/apart.gltf": 3, "photo.glb": 5, "webp.glb": 1} {
		width, _ := must(models.Wait(models.Load(name))).Shapes[0].Parts[0].Material.ColorMap.Texture.Size()
		equal(t, "the width of the texture of "+name, width, want)
	}
	for name, says := range map[string][]string{
		"out.glb": {"images[0].uri", "leads out of the asset folder"}, "gone.gltf": {"buffers[0].uri", "gone.bin"},
		"bare.glb": {"images[0].uri", "gone.png"}, "cut.glb": {"images[0]: ", "JPEG"}, "text.glb": {"images[0].uri: bare.glb: "},
	} {
		_, err := models.Wait(models.Load(name))
		for _, text := range append(says, name+":") {
			reported(t, []error{err}, text)
		}
	}
}

func TestImagesAreCountedBeforeTheyAreDecoded(t *testing.T) {
	huge := fixture.PNG(1, 0, 0, 0, 0)
	copy(huge[16:], "\x00\x00\x20\x00\x00\x00\x20\x00")
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	f := fixture.Quad()
	for view := f.View(huge); f.Add("materials", `{"emissiveTexture": {"index": %d}}`, f.Add("textures", `{"source": %d}`, f.Add("images", `{"bufferView": %d}`, view))) < 20; {
	}
	models := mesh.NewModels(start(t, "--assets", files{"a.glb": f.GLB()}.write(t.TempDir())).World())
	_, err := models.Wait(models.Load("a.glb"))
	reported(t, []error{err}, "a.glb: images[8]: the images come to more than 536870912 pixels")
}

func TestLevelsOfDetailAreMadeOnRequest(t *testing.T) {
	f, ball := fixture.New(), geometry.Sphere(1, 12)
	f.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d}, "indices": %d}]}`,
		f.Add("accessors", `{"bufferView": %d, "type": "VEC3", "componentType": 5126, "count": %d}`, f.View(ball.Positions), len(ball.Positions)),
		fixture.Accessor(f, "SCALAR", ball.Indices...))
	for _, simplify := range []bool{false, true} {
		app := must(core.New([]string{"--assets", files{"ball.glb": f.GLB()}.write(t.TempDir())}, gltf.Package{Simplify: simplify}))
		models := mesh.NewModels(app.World())
		equal(t, "having levels", len(must(models.Wait(models.Load("ball.glb"))).Shapes[0].Levels) > 0, simplify)
		check(app.Close())
	}
}

func TestCheckFindsWrongNames(t *testing.T) {
	scene := strings.NewReplacer(`"bend"`, `"bent"`, `"lamp"`, `"lamb"`, `"arm.glb"`, `"arm.glb", "scene": "ram", "camera": "eyes"`).Replace(armScene)
	s := start(t, "--check", "--assets", files{"b.scene.json": []byte(scene)}.write(armFiles(t)))
	said := errors.Join(archetypes.Resource[assets.Library](s.World()).Check(nil)...).Error()
	equal(t, "the lines of "+said, strings.Count(said, "\n")+1, 4)
	for _, want := range []string{
		`b.scene.json:2: gltf.Player.clip: arm.glb has no clip "bent"; did you mean "bend"?`,
		`b.scene.json:4: gltf.Socket.node: arm.glb has no node "lamb"; did you mean "lamp"?`,
		`gltf.Model.scene: arm.glb has no scene "ram"`, `gltf.Model.camera: arm.glb has no camera "eyes"; did you mean "eye"?`,
	} {
		reported(t, []error{errors.New(said)}, want)
	}
}
