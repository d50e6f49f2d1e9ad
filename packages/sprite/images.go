package sprite

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/packages/sprite/internal/picture"
	"github.com/zeebo/xxh3"
)

// An Image is a handle to one of the [Images]. It is made from the image's name alone, so it is the same in every run,
// and files hold that name. The zero Image is none.
type Image uint64

// ImageNamed returns the handle for a name, whether or not there is such an image yet. So a tick system, which cannot
// take [Images], can name one. A sprite whose image is missing is magenta, and is reported once.
func ImageNamed(name string) Image {
	if name == "" {
		return 0
	}
	return Image(xxh3.HashString(cleanName(name)) | 1)
}

// cleanName makes the ways of writing one path the same.
func cleanName(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Images is the presentation resource that holds the images, for Startup and PreRender to fill. It needs no GPU.
// An image has at most 8,192 pixels along a side, and its file at most 256 MiB.
type Images struct {
	pictures map[Image]*picture.Picture
	names    map[Image]string
	// added counts the changes, and dropped those of them after which the atlas has a hole.
	added, dropped uint64
}

// Load reads a PNG or JPEG file from files, such as an embed.FS or os.DirFS, and adds it under its path.
func (im *Images) Load(files fs.FS, name string) (Image, error) {
	data, err := readFile(files, cleanName(name))
	var img image.Image
	if err == nil {
		img, err = picture.Decode(data)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return 0, fmt.Errorf("image %s: %w", name, err)
	}
	return im.Add(name, img)
}

func readFile(files fs.FS, name string) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, errors.New("the path must be relative, and stay inside the folder")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("the file is larger than %d MiB", picture.MaxFileBytes>>20)
	if info, err := file.Stat(); err == nil && info.Size() > picture.MaxFileBytes {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, picture.MaxFileBytes+1))
	if len(data) > picture.MaxFileBytes {
		return nil, tooLarge
	}
	return data, err
}

// Add copies an image, whose colours are sRGB, and gives it a name. It replaces any other of that name, on every sprite.
func (im *Images) Add(name string, img image.Image) (Image, error) {
	if name == "" || img == nil {
		return 0, errors.New("an image needs a name and pixels")
	}
	if err := picture.CheckSize(img.Bounds().Dx(), img.Bounds().Dy()); err != nil {
		return 0, fmt.Errorf("image %s: %w", name, err)
	}
	handle, fresh := im.remember(name), picture.New(img)
	if old := im.pictures[handle]; old != nil && (old.Width != fresh.Width || old.Height != fresh.Height) {
		im.dropped++
	}
	if im.pictures == nil {
		im.pictures = map[Image]*picture.Picture{}
	}
	im.pictures[handle] = fresh
	im.added++
	return handle, nil
}

// Remove frees an image. It does nothing if there is none.
func (im *Images) Remove(img Image) {
	if im.pictures[img] != nil {
		delete(im.pictures, img)
		im.dropped++
	}
}

// Size returns an image's size in pixels, or zero if there is no such image.
func (im *Images) Size(img Image) (width, height int) {
	if p := im.pictures[img]; p != nil {
		return p.Width, p.Height
	}
	return 0, 0
}

func (im *Images) remember(name string) Image {
	if im.names == nil {
		im.names = map[Image]string{}
	}
	handle := ImageNamed(name)
	im.names[handle] = cleanName(name)
	return handle
}

// unnamed starts the text of a handle whose name was never seen.
const unnamed = "image#"

func (im *Images) nameOf(img Image) string {
	if name, known := im.names[img]; known || img == 0 {
		return name
	}
	return unnamed + strconv.FormatUint(uint64(img), 16)
}

// hint lists some names, for a message about a missing image. A handle does not hold the name that was mistyped.
func (im *Images) hint() string {
	const most = 8
	var names []string
	for img := range im.pictures {
		names = append(names, strconv.Quote(im.names[img]))
	}
	if len(names) == 0 {
		return "; it is empty"
	}
	if slices.Sort(names); len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return "; it has " + strings.Join(names, ", ")
}

func (im *Images) parse(name string) (Image, error) {
	if digits, ok := strings.CutPrefix(name, unnamed); ok {
		if handle, err := strconv.ParseUint(digits, 16, 64); err == nil {
			return Image(handle), nil
		}
	}
	if name == "" {
		return 0, nil
	}
	return im.remember(name), nil
}
