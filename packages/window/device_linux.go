//go:build cgo && !android

package window

/*
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/input.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct {
	char name[256];
	struct input_id id;
	unsigned char keys[KEY_CNT / 8], axes[ABS_CNT / 8];
} facts;

static int openDevice(const char *path, facts *f) {
	int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0) {
		fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	}
	if (fd >= 0) {
		ioctl(fd, EVIOCGNAME(sizeof f->name - 1), f->name);
		ioctl(fd, EVIOCGID, &f->id);
		ioctl(fd, EVIOCGBIT(EV_KEY, sizeof f->keys), f->keys);
		ioctl(fd, EVIOCGBIT(EV_ABS, sizeof f->axes), f->axes);
	}
	return fd;
}

// It replaces the effect with a number, or makes one for -1, and returns the number.
static int rumble(int fd, int number, unsigned short strong, unsigned short weak, unsigned short milliseconds) {
	struct ff_effect effect = {.type = FF_RUMBLE, .id = number, .replay.length = milliseconds};
	effect.u.rumble.strong_magnitude = strong;
	effect.u.rumble.weak_magnitude = weak;
	if (ioctl(fd, EVIOCSFF, &effect) < 0) {
		return number;
	}
	// To the kernel, a length of zero is for ever.
	struct input_event play = {.type = EV_FF, .code = effect.id, .value = milliseconds > 0};
	while (write(fd, &play, sizeof play) < 0 && errno == EINTR) {}
	return effect.id;
}
*/
import "C"

import (
	"slices"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/systems/input"
)

// A device is a gamepad's file under /dev/input. The zero device does nothing.
type device struct {
	path       string
	fd, effect C.int
	layout     evdevLayout
}

// openDevice finds a joystick's file by its name. GLFW numbers those that it finds at once in the order of their paths,
// so of several with one name it is the first that is not taken.
//
//nolint:gocritic // It takes the checks that cgo generates for mistakes.
func (g *gamepads) openDevice(joystick glfw.Joystick) device {
	pattern := C.CString("/dev/input/event*")
	defer C.free(unsafe.Pointer(pattern))
	var found C.glob_t
	if C.glob(pattern, 0, nil, &found) != 0 {
		return device{}
	}
	defer C.globfree(&found)
	for _, path := range unsafe.Slice(found.gl_pathv, found.gl_pathc) {
		d := device{path: C.GoString(path), effect: -1}
		if slices.ContainsFunc(g.pads[:], func(other gamepad) bool { return other.device.path == d.path }) {
			continue
		}
		var facts C.facts
		if d.fd = C.openDevice(path, &facts); d.fd < 0 {
			continue
		}
		if C.GoString(&facts.name[0]) == joystick.GetName() {
			d.layout = evdevLayout{
				vendor: uint16(facts.id.vendor),
				keys:   C.GoBytes(unsafe.Pointer(&facts.keys), C.int(len(facts.keys))),
				axes:   C.GoBytes(unsafe.Pointer(&facts.axes), C.int(len(facts.axes))),
			}
			return d
		}
		d.close()
	}
	return device{}
}

func (d *device) mapping(guid string) string { return d.layout.mapping(guid) }

func (d *device) rumble(r input.Rumble) {
	if d.path != "" {
		d.effect = C.rumble(d.fd, d.effect, C.ushort(r.Strong*0xffff), C.ushort(r.Weak*0xffff), C.ushort(r.Seconds*1000))
	}
}

// update has nothing to do, since the kernel ends a rumble.
func (*device) update() {}

func (d *device) close() {
	if d.path != "" {
		C.close(d.fd)
	}
	*d = device{}
}
