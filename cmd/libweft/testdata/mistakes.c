/* Makes the mistakes that only C can make. Its arguments are an app's flags. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "weft.h"

#define WANT(holds) do { if (!(holds)) { fprintf(stderr, "line %d: %s\n", __LINE__, #holds); exit(1); } } while (0)

static int says(const char *words) {
	char *text;
	int found;
	WANT(weft_last_error(&text) == WEFT_OK);
	found = strstr(text, words) != NULL;
	WANT(weft_free(text) == WEFT_OK);
	return found;
}

static int refused(weft_result result, const char *words) { return result == WEFT_BAD_ARGUMENT && says(words); }

enum { THREADS = 4, ROUNDS = 50 };
static weft_app shared;

/* Each thread must see only its own errors. */
static void *work(void *name) {
	weft_entity entity;
	for (int i = 0; i < ROUNDS; i++) {
		WANT(weft_find(shared, name, &entity) == WEFT_NOT_FOUND);
		WANT(weft_spawn(shared, "{\"motion.Spin\": {}}", &entity) == WEFT_OK);
		WANT(weft_step(shared, 1) == WEFT_OK);
		WANT(says(name));
	}
	return NULL;
}

static void threads(void) {
	static char names[THREADS][8] = {"first", "second", "third", "fourth"};
	pthread_t running[THREADS];
	weft_entity *entities;
	size_t count;
	for (int i = 0; i < THREADS; i++) WANT(pthread_create(&running[i], NULL, work, names[i]) == 0);
	for (int i = 0; i < THREADS; i++) WANT(pthread_join(running[i], NULL) == 0);
	WANT(weft_query(shared, "motion.Spin", &entities, &count) == WEFT_OK && count == THREADS * ROUNDS);
	WANT(weft_despawn(shared, entities[count - 1]) == WEFT_OK && weft_free(entities) == WEFT_OK);
	WANT(weft_query(shared, "motion.Spin !motion.Spin", &entities, &count) == WEFT_OK && count == 0 && entities == NULL);
}

static void pointers(weft_app app) {
	const char *holes[] = {"--seed", NULL};
	weft_app other = 1;
	weft_entity entity, *entities;
	size_t count;
	char *json, local[] = "local";
	int has;

	WANT(weft_spawn(app, NULL, &entity) == WEFT_OK && weft_insert(app, entity, "transform.Position", NULL) == WEFT_OK);
	WANT(refused(weft_create(0, NULL, NULL), "app is NULL"));
	WANT(refused(weft_create(1, NULL, &other), "flags is NULL") && other == 0);
	WANT(refused(weft_create(2, holes, &other), "flags[1] is NULL"));
	WANT(refused(weft_create(-1, holes, &other), "count is -1"));
	WANT(refused(weft_call(app, NULL, NULL, NULL), "command is NULL"));
	WANT(refused(weft_get(app, entity, "transform.Position", NULL), "json is NULL"));
	WANT(refused(weft_set(app, entity, "transform.Position", NULL), "fields is NULL"));
	WANT(refused(weft_insert(app, entity, NULL, NULL), "type is NULL"));
	WANT(refused(weft_remove(app, entity, NULL), "type is NULL"));
	WANT(refused(weft_has(app, entity, "transform.Position", NULL), "has is NULL"));
	WANT(refused(weft_spawn(app, "{}", NULL), "entity is NULL"));
	WANT(refused(weft_query(app, "", NULL, &count), "entities is NULL"));
	WANT(refused(weft_query(app, "", &entities, NULL), "count is NULL"));
	WANT(refused(weft_hash(app, NULL), "hash is NULL"));
	WANT(refused(weft_describe(app, NULL), "json is NULL"));
	WANT(refused(weft_problems(app, NULL), "json is NULL"));
	WANT(refused(weft_last_error(NULL), "text is NULL"));
	json = local;
	WANT(refused(weft_get(app, entity, "caf\xe9", &json), "type is not valid UTF-8") && json == NULL);
	WANT(weft_call(app, "physics.counts", NULL, NULL) == WEFT_OK);
	WANT(weft_has(app, entity, "transform.Position", &has) == WEFT_OK && has == 1);

	WANT(weft_get(app, entity, "transform.Position", &json) == WEFT_OK && strcmp(json, "{\"x\": 0, \"y\": 0}") == 0);
	WANT(weft_free(json) == WEFT_OK && weft_free(json) == WEFT_BAD_ARGUMENT);
	WANT(refused(weft_free(local), "not given by this library") && weft_free(NULL) == WEFT_OK);
	WANT(refused(weft_find(app, NULL, &entity), "name is NULL") && entity == 0);
}

int main(int argc, char **argv) {
	const char *const *flags = (const char *const *)argv + 1;
	weft_app doomed, heir;
	char *json;

	WANT(weft_last_error(&json) == WEFT_OK && json[0] == 0 && weft_free(json) == WEFT_OK);
	WANT(weft_check_version(WEFT_API_MAJOR, WEFT_API_MINOR + 1) == WEFT_BAD_VERSION);
	WANT(weft_create(argc - 1, flags, &doomed) == WEFT_OK && weft_create(argc - 1, flags, &shared) == WEFT_OK);
	pointers(doomed);

	WANT(weft_set(doomed, 0, "trouble.Fuse", "{\"lit\": true}") == WEFT_OK);
	WANT(weft_step(doomed, 3) == WEFT_PANIC && says("system trouble.burn") && says("nil pointer"));
	WANT(weft_get(doomed, 0, "trouble.Fuse", &json) == WEFT_OK && weft_free(json) == WEFT_OK);
	WANT(weft_destroy(doomed) == WEFT_OK && weft_destroy(doomed) == WEFT_BAD_APP);
	WANT(weft_create(argc - 1, flags, &heir) == WEFT_OK && weft_step(doomed, 1) == WEFT_BAD_APP && weft_step(0, 1) == WEFT_BAD_APP);

	threads();
	WANT(weft_destroy(heir) == WEFT_OK && weft_destroy(shared) == WEFT_OK);
	return 0;
}
