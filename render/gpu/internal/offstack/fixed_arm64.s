//go:build !purego

#include "textflag.h"

// func fixed(p *byte) *byte
TEXT ·fixed(SB), NOSPLIT, $0-16
	MOVD p+0(FP), R0
	MOVD 0(g), R1    // g.stack.lo
	MOVD 8(g), R2    // g.stack.hi
	CMP  R1, R0
	BLO  done
	CMP  R2, R0
	BHS  done
	MOVD ZR, R0

done:
	MOVD R0, ret+8(FP)
	RET
