/* call OPERATION ARGUMENTS: runs one operation through the C ABI, and prints its envelope. */
#include <stdio.h>

#include "action.h"

int main(int argc, char **argv) {
  action_engine engine;
  char *reply;
  if (argc != 3) return 64;
  int status = action_open(NULL, &engine, &reply);
  if (status == ACTION_OK) {
    action_free(reply);
    status = action_call(engine, argv[1], argv[2], &reply);
    action_close(engine);
  }
  puts(reply);
  action_free(reply);
  return status;
}
