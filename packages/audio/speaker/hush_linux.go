//go:build !android

package speaker

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void setQuiet(int quiet) { snd_lib_error_set_handler(quiet ? ignore : NULL); }
*/
import "C"

// hush keeps ALSA from printing a dozen lines for each device that it fails to open. The error itself is still returned.
func hush() (restore func()) {
	C.setQuiet(1)
	return func() { C.setQuiet(0) }
}
