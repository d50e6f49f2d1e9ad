package gltf

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"path"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/gltf/internal/format"
	"github.com/weft-engine/weft/packages/mesh"
	"golang.org/x/image/webp"
)

// maxPixels is the most in all the images that one file's materials use, and maxSide the most along a side of a mesh.Texture.
const maxPixels, maxSide = 1 << 29, 8192

// loadImages returns a texture for each image that is used.
func loadImages(from *assets.Loading, images []format.Image) ([]*mesh.Texture, error) {
	var pixels int64
	count := func(i, width, height int) error {
		if pixels += int64(width) * int64(height); pixels > maxPixels {
			return fmt.Errorf("images[%d]: the images come to more than %d pixels", i, maxPixels)
		}
		return nil
	}
	// A few bytes can stand for many pixels, so those in the file are counted before any is decoded.
	for i, img := range images {
		if size := sizeOf(img.Data); max(size.Width, size.Height) <= maxSide {
			if err := count(i, size.Width, size.Height); err != nil {
				return nil, err
			}
		}
	}
	textures, read := make([]*mesh.Texture, len(images)), map[string]*mesh.Texture{}
	for i, img := range images {
		var err error
		switch key := strings.ToLower(path.Clean(img.Path)); {
		case img.Data != nil:
			if textures[i], err = decode(img.Data); err != nil {
				return nil, fmt.Errorf("images[%d]: %w", i, err)
			}
		case img.Path != "" && read[key] == nil:
			if textures[i], err = readImage(from, img); err != nil {
				return nil, &document.Error{File: from.Path, Err: fmt.Errorf("images[%d].uri: %w", i, err)}
			}
			width, height := textures[i].Size()
			if read[key], err = textures[i], count(i, width, height); err != nil {
				return nil, err
			}
		default:
			textures[i] = read[key]
		}
	}
	return textures, nil
}

func readImage(from *assets.Loading, img format.Image) (*mesh.Texture, error) {
	if !img.WebP && !strings.HasSuffix(strings.ToLower(img.Path), ".webp") {
		return mesh.ReadTexture(from, beside(img.Path))
	}
	contents, err := from.Read(beside(img.Path))
	if err != nil {
		return nil, err
	}
	return decode(contents.Data)
}

func isWebP(data []byte) bool {
	return len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP"
}

// sizeOf returns zero for an image that decoding will refuse.
func sizeOf(data []byte) image.Config {
	header := png.DecodeConfig
	if isWebP(data) {
		header = webp.DecodeConfig
	} else if bytes.HasPrefix(data, []byte("\xff\xd8")) {
		header = jpeg.DecodeConfig
	}
	size, _ := header(bytes.NewReader(data))
	return size
}

func decode(data []byte) (*mesh.Texture, error) {
	if !isWebP(data) {
		return mesh.DecodeTexture(data)
	}
	if size := sizeOf(data); max(size.Width, size.Height) > maxSide {
		return nil, fmt.Errorf("the image is %dx%d, and each side must be from 1 to %d pixels", size.Width, size.Height, maxSide)
	}
	img, err := webp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the WebP cannot be read: %w", err)
	}
	switch lossy := img.(type) {
	case *image.YCbCr:
		widen(lossy)
	case *image.NYCbCrA:
		widen(&lossy.YCbCr)
	}
	return mesh.NewTexture(img)
}

// widen takes a lossy WebP from video's range, where black is 16 and white 235, to the full one that package image assumes.
func widen(img *image.YCbCr) {
	stretch := func(plane []byte, from, to, span int) {
		for i, v := range plane {
			plane[i] = byte(min(max(((int(v)-from)*255+to*span+span/2)/span, 0), 255))
		}
	}
	stretch(img.Y, 16, 0, 219)
	stretch(img.Cb, 128, 128, 224)
	stretch(img.Cr, 128, 128, 224)
}
