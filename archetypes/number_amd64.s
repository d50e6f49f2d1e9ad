#include "textflag.h"

// func numberOn(handles *Entity, records *record, rounds int)
TEXT ·numberOn(SB), NOSPLIT, $0-24
	MOVQ handles+0(FP), DI
	MOVQ records+8(FP), SI
	MOVQ rounds+16(FP), CX

	MOVOU (DI), X0
	MOVOU 16(DI), X1
	MOVOU (SI), X2
	MOVOU 16(SI), X3
	MOVOU 32(SI), X4

	// Each of these has 4 in the lanes that hold a slot or a row, and 0 in the others.
	MOVQ   $4, AX
	MOVQ   AX, X5
	PSHUFD $0x44, X5, X6
	PSHUFD $0x45, X5, X7
	PSHUFD $0x51, X5, X8
	PSHUFD $0x14, X5, X9

round:
	ADDQ  $32, DI
	ADDQ  $48, SI
	PADDL X6, X0
	PADDL X6, X1
	PADDL X7, X2
	PADDL X8, X3
	PADDL X9, X4
	MOVOU X0, (DI)
	MOVOU X1, 16(DI)
	MOVOU X2, (SI)
	MOVOU X3, 16(SI)
	MOVOU X4, 32(SI)
	DECQ  CX
	JNE   round
	RET
