// Preloaded into a game, this stands in for the kernel's /dev/input, which a test cannot add devices to.
// The folder $WEFT_TEST_DEVICES takes its place. A device there is a header, and then the events that the test appends.
// What the game asks of its motors goes to the file "rumbles".
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEXT(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define MAX_FILES 1024

static struct device {
	struct {
		char name[64];
		struct input_id id;
		unsigned char keys[KEY_CNT / 8], axes[ABS_CNT / 8];
		int values[ABS_CNT];
	} header;
	struct ff_effect effect;
	char file[32];
} devices[MAX_FILES];

static struct device *deviceOf(int fd) { return fd >= 0 && fd < MAX_FILES && devices[fd].file[0] ? &devices[fd] : NULL; }

static const char *moved(const char *path, char *buffer) {
	if (strncmp(path, "/dev/input", 10) != 0) {
		return path;
	}
	snprintf(buffer, 4096, "%s%s", getenv("WEFT_TEST_DEVICES"), path + 10);
	return buffer;
}

DIR *opendir(const char *path) { return NEXT(opendir)(moved(path, (char[4096]){0})); }

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
	return NEXT(inotify_add_watch)(fd, moved(path, (char[4096]){0}), mask);
}

int glob(const char *pattern, int flags, int (*failed)(const char *, int), glob_t *found) {
	return NEXT(glob)(moved(pattern, (char[4096]){0}), flags, failed, found);
}

int open(const char *path, int flags, ...) {
	va_list rest;
	va_start(rest, flags);
	mode_t mode = va_arg(rest, mode_t);
	va_end(rest);
	char buffer[4096];
	const char *folder = getenv("WEFT_TEST_DEVICES");
	path = moved(path, buffer);
	int fd = NEXT(open)(path, flags, mode);
	if (fd >= 0 && fd < MAX_FILES && strncmp(path, folder, strlen(folder)) == 0) {
		NEXT(read)(fd, &devices[fd].header, sizeof devices[fd].header);
		snprintf(devices[fd].file, sizeof devices[fd].file, "%s", strrchr(path, '/') + 1);
	}
	return fd;
}

int close(int fd) {
	if (deviceOf(fd)) {
		devices[fd].file[0] = 0;
	}
	return NEXT(close)(fd);
}

ssize_t read(int fd, void *to, size_t size) {
	struct device *d = deviceOf(fd);
	ssize_t got = NEXT(read)(fd, to, size);
	if (d && got == 0) {
		struct stat file;
		fstat(fd, &file);
		errno = file.st_nlink ? EAGAIN : ENODEV;
		return -1;
	}
	const struct input_event *event = to;
	if (d && event->type == EV_ABS) {
		d->header.values[event->code] = event->value;
	}
	return got;
}

ssize_t write(int fd, const void *from, size_t size) {
	struct device *d = deviceOf(fd);
	if (!d) {
		return NEXT(write)(fd, from, size);
	}
	const struct input_event *play = from;
	if (play->type == EV_FF && play->code == d->effect.id && d->effect.type == FF_RUMBLE) {
		FILE *log = fopen(moved("/dev/input/rumbles", (char[4096]){0}), "a");
		fprintf(log, "%s %d %d %d %d\n", d->file, play->value,
			d->effect.u.rumble.strong_magnitude, d->effect.u.rumble.weak_magnitude, d->effect.replay.length);
		fclose(log);
	}
	return size;
}

int ioctl(int fd, unsigned long request, ...) {
	va_list rest;
	va_start(rest, request);
	void *data = va_arg(rest, void *);
	va_end(rest);
	struct device *d = deviceOf(fd);
	if (!d) {
		return NEXT(ioctl)(fd, request, data);
	}
	unsigned number = _IOC_NR(request), axis = number - _IOC_NR(EVIOCGABS(0));
	if (request == EVIOCSFF) {
		((struct ff_effect *)data)->id = 3;
		d->effect = *(struct ff_effect *)data;
	} else if (request == EVIOCGID) {
		memcpy(data, &d->header.id, sizeof d->header.id);
	} else if (number == _IOC_NR(EVIOCGNAME(0))) {
		strcpy(data, d->header.name);
	} else if (number == _IOC_NR(EVIOCGBIT(0, 0))) {
		*(char *)data = 1 << EV_KEY | 1 << EV_ABS;
	} else if (number == _IOC_NR(EVIOCGBIT(EV_KEY, 0))) {
		memcpy(data, d->header.keys, sizeof d->header.keys);
	} else if (number == _IOC_NR(EVIOCGBIT(EV_ABS, 0))) {
		memcpy(data, d->header.axes, sizeof d->header.axes);
	} else if (axis < ABS_CNT) {
		*(struct input_absinfo *)data = (struct input_absinfo){.value = d->header.values[axis], .minimum = -1000, .maximum = 1000};
	} else {
		errno = EINVAL;
		return -1;
	}
	return 0;
}
