/* caller SURFACE: uses the library well and badly. It types "ok" and then 40 x's, and nothing else. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "action.h"

#define MUST(condition) \
  if (!(condition)) printf("line %d: %s\n", __LINE__, #condition), exit(1)

static action_engine engine;
static const char *pane;

/* Frees a reply that must hold the text. */
static int says(char *reply, const char *text) {
  int found = strstr(reply, text) != NULL;
  if (!found) puts(reply);
  return action_free(reply) == ACTION_OK && found;
}

static int refused(action_engine on, const char *operation, const char *arguments, const char *cause) {
  char *reply;
  return action_call(on, operation, arguments, &reply) == ACTION_INVALID && strstr(reply, "\"INVALID_ARGS\"") && says(reply, cause);
}

static int type(const char *text, char **reply) {
  char arguments[200];
  snprintf(arguments, sizeof arguments, "{\"surface\":\"%s\",\"text\":\"%s\",\"timeout\":\"20s\"}", pane, text);
  return action_call(engine, "type", arguments, reply);
}

static void *type_ten(void *unused) {
  char *reply;
  for (int i = 0; i < 10; i++) MUST(type("x", &reply) == ACTION_OK && says(reply, "\"ok\":true"));
  return unused;
}

static void *wait_long(void *unused) {
  char arguments[200], *reply;
  snprintf(arguments, sizeof arguments, "{\"surface\":\"%s\",\"text\":\"never\",\"timeout\":\"1h\"}", pane);
  MUST(action_call(engine, "wait", arguments, &reply) != ACTION_OK && says(reply, "\"ok\":false"));
  return unused;
}

int main(int argc, char **argv) {
  char *reply, own[] = "not a reply";
  pthread_t threads[4], waiter;
  MUST(argc == 2);
  pane = argv[1];
  MUST(action_abi_version() == (ACTION_ABI_MAJOR << 16 | ACTION_ABI_MINOR));

  MUST(action_open(NULL, NULL, &reply) == ACTION_INVALID && says(reply, "NULL"));
  MUST(action_open(NULL, &engine, NULL) == ACTION_INVALID && engine == 0);
  MUST(action_open("{", &engine, &reply) == ACTION_INVALID && engine == 0 && says(reply, "one JSON object"));
  MUST(action_open("{\"hoem\":\"x\"}", &engine, &reply) == ACTION_INVALID && says(reply, "hoem"));
  MUST(action_open(NULL, &engine, &reply) == ACTION_OK && engine != 0 && says(reply, "\"ok\":true"));
  MUST(pthread_create(&waiter, NULL, wait_long, NULL) == 0);

  MUST(refused(0, "version", NULL, "no engine"));
  MUST(refused(engine + 99, "version", NULL, "no engine"));
  MUST(refused(engine, NULL, NULL, "NULL"));
  MUST(refused(engine, "cl\xff", NULL, "UTF-8"));
  MUST(refused(engine, "clack", NULL, "no command"));
  MUST(refused(engine, "type", "{\"text\":", "one JSON object"));
  MUST(refused(engine, "type", "[]", "one JSON object"));
  MUST(type("\xff", &reply) == ACTION_INVALID && says(reply, "UTF-8"));
  MUST(type("with nowhere to reply", NULL) == ACTION_INVALID);

  MUST(type("ok", &reply) == ACTION_OK && says(reply, "\"channel\":\"tmux\""));
  MUST(action_free(reply) == ACTION_INVALID && action_free(own) == ACTION_INVALID && action_free(NULL) == ACTION_OK);
  for (int i = 0; i < 4; i++) MUST(pthread_create(&threads[i], NULL, type_ten, NULL) == 0);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);

  /* Closing interrupts the wait. */
  MUST(action_close(engine) == ACTION_OK && pthread_join(waiter, NULL) == 0);
  MUST(action_close(engine) == ACTION_INVALID);
  MUST(type("too late", &reply) == ACTION_INVALID && says(reply, "closed"));
  return 0;
}
