// Package format reads glTF 2.0, as JSON or as GLB, into plain data that needs no further checking.
package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/gltf/internal/keys"
)

// The limits of one file.
const (
	// MaxItems is the most in any list: nodes, accessors, a clip's channels and so on.
	MaxItems = 1 << 18
	// MaxDepth is the most nodes in a line from a root down.
	MaxDepth = 512
	// MaxParts is the most primitives that the nodes show between them.
	MaxParts = 1 << 20
	// MaxJoints is the most in one skin.
	MaxJoints = 1 << 16
	// MaxSets is the most sets of four joints that are read for a vertex.
	MaxSets = 16
	// MaxCount is the most elements in an accessor.
	MaxCount = 1 << 26
	// MaxNumber bounds the size of every number.
	MaxNumber = 1e15
	// MaxName is the most bytes that are kept of a name.
	MaxName = 1024
	// MaxBytes bounds the files that are read, together, and also what their accessors are expanded to.
	MaxBytes = 1 << 30
	// Accessors can expand to freeBytes, and expansion times the size of the files.
	freeBytes, expansion = 32 << 20, 128
)

// An Asset is what a file holds. Every index in it is in range, or -1 for none.
type Asset struct {
	Nodes []Node
	// Scenes is never empty, and Scene is the one to show unless another is asked for.
	Scenes    []Scene
	Scene     int
	Meshes    []Mesh
	Skins     []Skin
	Materials []Material
	Images    []Image
	Cameras   []Camera
	Lights    []Light
	// Clips have distinct names, and their channels refer to Targets.
	Clips   []keys.Clip
	Targets []keys.Target
	Facts   Facts
}

// A Source is what the reader needs of the outside.
type Source struct {
	// Path names the file in errors.
	Path string
	Data []byte
	// Open returns the file at a path that is relative to this one.
	Open func(path string) ([]byte, error)
	// Warn is told of what is left out.
	Warn func(error)
}

type reader struct {
	Asset
	source Source
	root   value
	// packed is set for a GLB, whose lines mean nothing, and chunk holds its binary data.
	packed bool
	chunk  []byte

	buffers   [][]byte
	views     []view
	accessors []*accessor

	images, samplers, textures []value
	// taken counts the bytes of the files, and spent those of what has been made from them.
	taken, spent int64
	warned       map[string]bool
}

// Read reads a file. Its errors are of type *document.Error, and name the place, as in accessors[3].byteOffset.
// The result shares no memory with the files, but for the data of its images.
func Read(source Source) (asset *Asset, err error) {
	r := &reader{source: source, taken: int64(len(source.Data)), warned: map[string]bool{}}
	text, err := r.unpack(source.Data)
	if err != nil {
		return nil, &document.Error{File: source.Path, Err: err}
	}
	json, err := document.Parse(source.Path, text)
	if err != nil {
		return nil, err
	}
	defer func() {
		if failure := recover(); failure != nil {
			refused, ours := failure.(refusal)
			if !ours {
				panic(failure)
			}
			asset, err = nil, r.placed(refused.Error)
		}
	}()
	r.root = value{json: json, line: json.Line()}
	r.checkVersion()
	r.checkExtensions()
	r.buffers = each(r.root.get("buffers"), r.buffer)
	r.views = each(r.root.get("bufferViews"), r.view)
	r.accessors = each(r.root.get("accessors"), r.accessor)
	r.images, r.samplers, r.textures = r.root.get("images").list(), r.root.get("samplers").list(), r.root.get("textures").list()
	r.Images = make([]Image, len(r.images))
	r.Materials = each(r.root.get("materials"), r.material)
	r.Meshes = each(r.root.get("meshes"), r.mesh)
	r.Cameras = each(r.root.get("cameras"), camera)
	r.Lights = each(r.root.extension(lightsExtension).get("lights"), light)
	r.Skins = each(r.root.get("skins"), r.skin)
	r.readNodes()
	r.readScenes()
	r.readClips()
	r.count()
	read := r.Asset
	return &read, nil
}

func (r *reader) placed(problem *document.Error) error {
	if problem.File = r.source.Path; r.packed {
		problem.Line = 0
	}
	return problem
}

// warn reports the first place where something is left out for one reason.
func (r *reader) warn(v value, format string, args ...any) {
	const most = 100
	if reason := fmt.Sprintf(format, args...); !r.warned[reason] && len(r.warned) < most {
		r.warned[reason] = true
		r.source.Warn(r.placed(v.problem("%s", reason)))
	}
}

// spend is called before taking memory or time that the size of the files does not bound.
func (r *reader) spend(v value, count, size int) {
	r.spent += int64(count) * int64(size)
	if most := min(freeBytes+expansion*r.taken, MaxBytes); r.spent > most {
		v.refuse("the model expands to more than %d MiB, which is the most for files of its size", most>>20)
	}
}

// unpack returns the JSON of a GLB, and any other file as it is.
func (r *reader) unpack(data []byte) (text []byte, err error) {
	const header, chunkHeader = 12, 8
	number := binary.LittleEndian.Uint32
	switch r.packed = bytes.HasPrefix(data, []byte("glTF")); {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer that was never fetched")
	case !r.packed:
		return data, nil
	case len(data) < header+chunkHeader:
		return nil, errors.New("the GLB is cut short in its header")
	case number(data[4:]) != 2:
		return nil, fmt.Errorf("the GLB has version %d, and only 2 is read", number(data[4:]))
	case int64(number(data[8:])) > int64(len(data)):
		return nil, fmt.Errorf("the GLB is cut short: it has %d of its %d bytes", len(data), number(data[8:]))
	case number(data[8:]) < header+chunkHeader:
		return nil, fmt.Errorf("the GLB gives its length as %d bytes, which is too short for a chunk", number(data[8:]))
	}
	for i, rest := 0, data[header:number(data[8:])]; len(rest) > 0; i++ {
		if len(rest) < chunkHeader || int64(number(rest)) > int64(len(rest)-chunkHeader) {
			return nil, fmt.Errorf("chunk %d of the GLB is cut short", i)
		}
		kind, body := string(rest[4:chunkHeader]), rest[chunkHeader:][:number(rest)]
		switch {
		case i == 0 && kind != "JSON":
			return nil, fmt.Errorf("the first chunk of the GLB is %q, and must be JSON", kind)
		case i == 0:
			text = bytes.TrimRight(body, "\x00") // Some writers pad it with zeros in place of spaces.
		case kind == "BIN\x00" && r.chunk == nil:
			r.chunk = body
		}
		rest = rest[chunkHeader+len(body):]
	}
	return text, nil
}

func (r *reader) checkVersion() {
	asset := r.root.get("asset")
	if !asset.given() {
		r.root.refuse(`it is not glTF, which has an "asset" with its version`)
	}
	version := asset.get("version").required()
	if major, _, _ := strings.Cut(version.json.Text(), "."); major != "2" {
		version.refuse("it is %.20q, and only glTF 2 is read", version.json.Text())
	}
	if least := asset.get("minVersion"); least.given() && least.text() != "2.0" {
		least.refuse("the file needs glTF %.20q, and this program reads 2.0", least.text())
	}
}

const (
	lightsExtension    = "KHR_lights_punctual"
	emissiveExtension  = "KHR_materials_emissive_strength"
	unlitExtension     = "KHR_materials_unlit"
	transformExtension = "KHR_texture_transform"
	webpExtension      = "EXT_texture_webp"
)

func (r *reader) checkExtensions() {
	known := []string{lightsExtension, emissiveExtension, unlitExtension, transformExtension, webpExtension, "KHR_mesh_quantization"}
	for _, v := range r.root.get("extensionsRequired").items() {
		if !slices.Contains(known, v.text()) {
			v.refuse("the file needs the extension %.80q, which this program lacks; export it without that", v.text())
		}
	}
	for _, v := range r.root.get("extensionsUsed").items() {
		if r.Facts.Extensions = append(r.Facts.Extensions, strings.Clone(v.text())); !slices.Contains(known, v.text()) {
			r.warn(v, "the extension %.80q is ignored", v.text())
		}
	}
}
