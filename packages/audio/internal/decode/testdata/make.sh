#!/bin/sh
# Makes the files beside it, with sox, lame, oggenc and flac. Each channel is a sine at half of full scale:
# 440 Hz in the first, 660 Hz in the second, 880 Hz in the third and so on.
set -eu
cd "$(dirname "$0")"
tone() { # rate bits seconds frequencies...
	rate=$1 bits=$2 seconds=$3
	shift 3
	# shellcheck disable=SC2046
	sox -D -r "$rate" -c $# -n -b "$bits" tone.wav synth "$seconds" $(printf 'sine %s ' "$@") vol 0.5
}
tone 44100 16 0.3 440 660
lame --quiet -V4 --tt Tone --add-id3v2 tone.wav stereo.mp3
oggenc -Q -s 1 -q 3 -c LOOPSTART=2205 -c LOOPLENGTH=4410 -o stereo.ogg tone.wav
tone 22050 16 0.5 440
lame --quiet -b 80 tone.wav padded.mp3
tone 24000 24 0.1 440 660
flac -s -f --no-padding -b 576 -T LOOP_START=600 -T LOOP_END=1800 -o stereo.flac tone.wav
tone 8000 16 0.1 440 660 880
flac -s -f --no-padding --channel-map=none -o three.flac tone.wav
oggenc -Q -s 1 -q 6 -o three.ogg tone.wav
tone 8000 16 12 440
oggenc -Q -s 1 -q 0 -o long.ogg tone.wav
tone 48000 16 0.1 440 660 880 60 1100 1320
oggenc -Q -s 1 -q 4 -o six.ogg tone.wav
rm tone.wav
# This one is noise, and rare.flac is what libvorbis makes of it.
go run rare.go > rare.ogg
sox -D rare.ogg -b 16 rare.flac
