/*
 * libaction: Action's engine for C, and for whatever can call C. MIT licence.
 *
 * Text     Every string is UTF-8 and ends in a NUL. Arguments stay the caller's,
 *          and are not kept after the function returns.
 * Replies  A function with a `reply` always stores one JSON envelope there, also
 *          when it fails: the one that `action-tui --json` prints. It is the
 *          caller's, outlives the engine, and is released by action_free alone.
 *          If `reply` itself is NULL, nothing is done and ACTION_INVALID returned.
 * Threads  Any function may be called from any thread, at the same time and on the
 *          same engine. None may be called from a signal handler, or in a child
 *          between fork and exec.
 * Faults   NULL, a closed or unknown engine, invalid UTF-8, bad JSON and a panic
 *          inside a call come back as errors. A pointer to memory that is not the
 *          caller's cannot be detected.
 * Process  The library reads the environment as it was when it was loaded, and
 *          cannot be unloaded. It runs child programs, so SIGCHLD must not be
 *          ignored. As with any Go library, the program's own signal handlers need
 *          SA_ONSTACK.
 */
#ifndef ACTION_H
#define ACTION_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The major version changes when old callers would break; the minor when something is added. */
#define ACTION_ABI_MAJOR 1
#define ACTION_ABI_MINOR 0

/* What the functions return. These are the command line's exit codes. */
#define ACTION_OK 0
#define ACTION_FAILED 1  /* error.code says why, and error.delivery whether a retry is safe */
#define ACTION_INVALID 2 /* error.code is INVALID_ARGS */

/* An open engine. It is never 0, and no number is used twice. */
typedef uint64_t action_engine;

/* Returns the loaded library's major version times 65536, plus its minor version. */
uint32_t action_abi_version(void);

/*
 * Opens an engine, and stores it in `engine`, or 0 on failure.
 * `options` is NULL or a JSON object with any of these strings:
 *
 *   "home"         the folder for settings, state and sockets; default $ACTION_HOME
 *   "tmux_socket"  the tmux server; default $ACTION_TMUX_SOCKET
 *   "executable"   the action-tui that holds browsers and draws the overlay; default on the PATH
 */
int action_open(const char *options, action_engine *engine, char **reply);

/*
 * Runs one operation, and returns when it has ended or its "timeout" has passed.
 * `operation` is a command's name, such as "snapshot", "click" or "browser open".
 * `arguments` is a JSON object as in a batch item's "args", or NULL for none.
 *
 * Ref entries: a ref such as "@s4k9x2:e3" lasts as long as its stored snapshot. The operation
 * "entry", with {"target": REF}, returns in data.target an opaque string that carries the
 * ref's whole identity: its surface, the process or document behind that, its role and name,
 * and its row or group. Pass it wherever a target goes, to any engine in any process. It is
 * resolved and checked as a ref is, so it is STALE_REF once that identity no longer holds.
 */
int action_call(action_engine engine, const char *operation, const char *arguments, char **reply);

/*
 * Interrupts the engine's running calls, waits for them, and closes it. Pages stay open.
 * Returns ACTION_INVALID for an engine that is closed already or was never opened.
 */
int action_close(action_engine engine);

/*
 * Releases a reply. NULL is ignored. A pointer that is not a live reply is left alone,
 * with ACTION_INVALID. That catches a second free, unless a later reply has the same address.
 */
int action_free(char *reply);

#ifdef __cplusplus
}
#endif

#endif
