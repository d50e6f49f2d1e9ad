//go:build !purego

#include "textflag.h"

// func fixed(p *byte) *byte
TEXT ·fixed(SB), NOSPLIT, $0-16
	MOVQ p+0(FP), AX
	MOVQ TLS, CX
	MOVQ 0(CX)(TLS*1), CX
	CMPQ AX, 0(CX)        // g.stack.lo
	JCS  done
	CMPQ AX, 8(CX)        // g.stack.hi
	JCC  done
	XORL AX, AX

done:
	MOVQ AX, ret+8(FP)
	RET
