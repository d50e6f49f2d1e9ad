//go:build race

package audio_test

const racing = true
