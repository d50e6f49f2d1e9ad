/* The C boundary of Weft, for C99 and C++. docs/embedding.md describes it.
 *
 * - Every function returns a result code. After a failure its outputs are zero, and weft_last_error says why.
 * - Text is UTF-8 and ends in a null byte. No pointer can be NULL unless its function says so, and none is kept.
 * - Text and lists that a function gives belong to the caller, who passes each to weft_free.
 * - Any thread can call any function. Calls on one app take turns, and different apps run at once.
 */
#ifndef WEFT_H
#define WEFT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The minor version grows with each addition, and the major with any other change. */
#define WEFT_API_MAJOR 1
#define WEFT_API_MINOR 0

typedef int32_t weft_result;
enum {
	WEFT_OK = 0,
	WEFT_BAD_VERSION = 1,  /* The library does not have this version of the API. */
	WEFT_BAD_ARGUMENT = 2, /* NULL, invalid UTF-8 or JSON, or a wrong field or value. Nothing has changed. */
	WEFT_BAD_APP = 3,      /* The app was never created, or has been destroyed. */
	WEFT_BAD_ENTITY = 4,   /* The entity is not alive. */
	WEFT_NOT_FOUND = 5,    /* There is no such type, command or name, or the entity lacks the component. */
	WEFT_FAILED = 6,       /* The game could not start, or a system or a command returned an error. */
	WEFT_PANIC = 7,        /* Go code panicked. The error's text has the stack. */
	WEFT_ENDED = 8         /* The game quit, or reached --frames or the end of its replay, before all the ticks had run. */
};

/* Handles are never valid again once their app or entity is gone. Zero is none. In JSON an entity is this very number. */
typedef uint64_t weft_app;
typedef uint64_t weft_entity;

/* Call this first, with WEFT_API_MAJOR and WEFT_API_MINOR. */
weft_result weft_check_version(uint32_t major, uint32_t minor);

/* Starts a headless game. The flags do not include a program's name, and can be NULL if there are none. */
weft_result weft_create(int count, const char *const *flags, weft_app *app);
/* Ends a game, once any call on it has returned. The handle is dead even if this fails. */
weft_result weft_destroy(weft_app app);
/* Runs ticks. After WEFT_FAILED or WEFT_PANIC here the game can still be read, and anything else gives the same failure. */
weft_result weft_step(weft_app app, uint64_t ticks);

/* Calls a command with an object of arguments. One that only reads gives its result. One that writes gives null, runs before
 * the next tick, and reports any failure among the problems. Both args and result can be NULL. */
weft_result weft_call(weft_app app, const char *command, const char *args, char **result);

/* Gives an entity's component as JSON, or with no entity, a resource. */
weft_result weft_get(weft_app app, weft_entity entity, const char *type, char **json);
/* Sets, at once, the fields that are given and no others: of an entity's component, or with no entity, of a resource. */
weft_result weft_set(weft_app app, weft_entity entity, const char *type, const char *fields);
/* Gives an entity a component, unless it has it, and sets the fields, which can be NULL. */
weft_result weft_insert(weft_app app, weft_entity entity, const char *type, const char *fields);
/* Takes a component from an entity, if it has it. */
weft_result weft_remove(weft_app app, weft_entity entity, const char *type);
/* Gives 1 if an entity is alive and has a component, and otherwise 0. */
weft_result weft_has(weft_app app, weft_entity entity, const char *type, int *has);

/* Makes an entity from an object of components by name, which can include "name" and "parent", or be NULL. */
weft_result weft_spawn(weft_app app, const char *components, weft_entity *entity);
/* Removes an entity, and all that is under it. */
weft_result weft_despawn(weft_app app, weft_entity entity);
/* Gives the entity with a name. */
weft_result weft_find(weft_app app, const char *name, weft_entity *entity);
/* Gives the entities that fit terms such as "transform.Position !physics.Body". With none, the list is NULL. */
weft_result weft_query(weft_app app, const char *terms, weft_entity **entities, size_t *count);

/* Gives the simulation's hash, which --hash prints in hexadecimal. */
weft_result weft_hash(weft_app app, uint64_t *hash);
/* Gives the registry, as --describe prints it. */
weft_result weft_describe(weft_app app, char **json);
/* Gives a JSON list of what has gone wrong without ending the game: the first 100 distinct problems. */
weft_result weft_problems(weft_app app, char **json);

/* Gives the text of this thread's last failure, which is empty if it has had none. */
weft_result weft_last_error(char **text);
/* Frees what a function gave. NULL does nothing, and any other pointer that is not waiting to be freed is WEFT_BAD_ARGUMENT. */
weft_result weft_free(void *buffer);

#ifdef __cplusplus
}
#endif

#endif
