/* Drops the ball of a scene for three seconds, then prints where it is and the world's hash. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "weft.h"

static void check(weft_result result) {
	char *why;
	if (result != WEFT_OK) {
		weft_last_error(&why);
		fprintf(stderr, "error %d: %s\n", (int)result, why);
		weft_free(why);
		exit(1);
	}
}

int main(int argc, char **argv) {
	weft_app app;
	weft_entity ball;
	char *position;
	uint64_t hash;

	check(weft_check_version(WEFT_API_MAJOR, WEFT_API_MINOR));
	check(weft_create(argc - 1, (const char *const *)argv + 1, &app));
	check(weft_find(app, "ball", &ball));
	check(weft_step(app, 180));
	check(weft_get(app, ball, "transform.Position", &position));
	check(weft_hash(app, &hash));
	printf("%s\n%016" PRIx64 "\n", position, hash);
	weft_free(position);
	check(weft_destroy(app));
	return 0;
}
