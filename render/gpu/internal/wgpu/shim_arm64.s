//go:build (darwin || linux || windows) && !android && !ios && !purego

#include "textflag.h"

GLOBL ·floatShim(SB), RODATA, $8
DATA ·floatShim(SB)/8, $shim<>(SB)

// This follows the C convention, not Go's.
TEXT shim<>(SB), NOSPLIT|NOFRAME, $0-0
	FMOVS 0(R1), F0
	FMOVS 4(R1), F1
	FMOVS 8(R1), F2
	FMOVS 12(R1), F3
	FMOVS 16(R1), F4
	FMOVS 20(R1), F5
	JMP   (R2)
