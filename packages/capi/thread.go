//go:build cgo

package capi

/*
#include <stdlib.h>

// A key frees its value when the thread ends, which _Thread_local would not.
#ifdef _WIN32
#include <windows.h>
static DWORD key;
static void WINAPI release(void *text) { free(text); }
static int make_key(void) { return (key = FlsAlloc(release)) != FLS_OUT_OF_INDEXES; }
static char *get_text(void) { return FlsGetValue(key); }
static int set_text(char *text) { return FlsSetValue(key, text); }
#else
#include <pthread.h>
static pthread_key_t key;
static int make_key(void) { return pthread_key_create(&key, free) == 0; }
static char *get_text(void) { return pthread_getspecific(key); }
static int set_text(char *text) { return pthread_setspecific(key, text) == 0; }
#endif

static void keep_text(char *text) {
	char *old = get_text();
	free(set_text(text) ? old : text);
}
*/
import "C"

import "sync"

var hasKey = sync.OnceValue(func() bool { return C.make_key() != 0 })

// setLastError and lastError run on the caller's thread, since Go stays on it until an exported function returns.
func setLastError(text string) {
	if hasKey() {
		C.keep_text(C.CString(text))
	}
}

func lastError() string {
	if !hasKey() {
		return "the process has no room for a thread's last error"
	}
	return C.GoString(C.get_text())
}
