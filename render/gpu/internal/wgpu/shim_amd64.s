//go:build (darwin || linux) && !android && !ios && !purego

#include "textflag.h"

GLOBL ·floatShim(SB), RODATA, $8
DATA ·floatShim(SB)/8, $shim<>(SB)

// This follows the System V convention, not Go's.
TEXT shim<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVSS 0(SI), X0
	MOVSS 4(SI), X1
	MOVSS 8(SI), X2
	MOVSS 12(SI), X3
	MOVSS 16(SI), X4
	MOVSS 20(SI), X5
	JMP   DX
