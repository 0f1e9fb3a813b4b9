// A synthetic stand-in for CoreGraphics events. Each posted event becomes a line
// in the library's ".events" file, with the name of the app that would get it.
#include "standin.h"
#include <stdio.h>
#include <string.h>

#ifdef __APPLE__
#include <pthread.h>
static bool isMainThread(void) { return pthread_main_np(); }
#else
#include <sys/syscall.h>
#include <unistd.h>
static bool isMainThread(void) { return syscall(SYS_gettid) == getpid(); }
#endif

enum { KIND_EVENT = KIND_OTHER, KIND_EVENT_SOURCE };
enum { LEFT_DOWN = 1, LEFT_UP, RIGHT_DOWN, RIGHT_UP, MOVED, DRAGGED, KEY_DOWN = 10, KEY_UP, WHEEL = 22 };
enum { CAPS_LOCK = 0x39, BUTTONS = 128, CAPS_LOCK_FLAG = 1 << 16, FUNCTION_FLAG = 1 << 23 };
typedef struct { uint32_t type, code; uint64_t flags; int64_t clicks; CGPoint at; int32_t by[2]; unsigned long length; uint16_t text[20]; } Event;

Ref CGWindowListCopyWindowInfo(uint32_t options, uint32_t relativeTo);

// Caps Lock is on, and the pointer lies between two points, as it does on a Retina display.
static bool down[BUTTONS + 3] = {[CAPS_LOCK] = true};
static CGPoint pointer = {1500.5, 900.5};
static uint16_t layout[64];

void standin_hold(int32_t code, bool held) { __atomic_store_n(&down[code], held, __ATOMIC_SEQ_CST); }
void standin_layout(const uint16_t *units, long count) { memset(layout, 0, sizeof layout), memcpy(layout, units, 2 * count); }

static char layoutName[64];
void standin_layout_name(const char *name) { snprintf(layoutName, sizeof layoutName, "%s", name); }
bool CFPreferencesAppSynchronize(Ref app) { return is(app, KIND_STRING, __func__); }
Ref CFPreferencesCopyAppValue(Ref key, Ref app) { return is(key, KIND_STRING, __func__) && *layoutName ? ascii(layoutName) : NULL; }

long standin_down(void) {
  long count = 0;
  for (int i = 0; i < sizeof down; i++) count += down[i] && i != CAPS_LOCK;
  return count;
}

bool CGEventSourceKeyState(int32_t state, uint16_t code) { return state == 1 && __atomic_load_n(&down[code], __ATOMIC_SEQ_CST); }
bool CGEventSourceButtonState(int32_t state, uint32_t button) { return CGEventSourceKeyState(state, BUTTONS + button); }
Ref CGEventSourceCreate(int32_t state) { return state >= -1 && state <= 1 ? object(KIND_EVENT_SOURCE, 0) : NULL; }

static Event *of(Ref event, const char *caller) {
  static Event discarded;
  return is(event, KIND_EVENT, caller) ? event->data : &discarded;
}

static Ref create(Ref source, Event contents, const char *caller) {
  if (source) is(source, KIND_EVENT_SOURCE, caller);
  Ref event = object(KIND_EVENT, sizeof contents);
  contents.flags |= CAPS_LOCK_FLAG;
  *(Event *)event->data = contents;
  return event;
}

Ref CGEventCreate(Ref source) { return create(source, (Event){.at = pointer}, __func__); }

Ref CGEventCreateKeyboardEvent(Ref source, uint16_t code, bool pressed) {
  if (!isMainThread()) fault(__func__, "the text input API traps off the main thread");
  uint16_t unit = code < 64 ? layout[code] : 0;
  Event key = {pressed ? KEY_DOWN : KEY_UP, code, code >= 0x60 ? FUNCTION_FLAG : 0, .length = unit != 0, .text = {unit}};
  return create(source, key, __func__);
}

Ref CGEventCreateMouseEvent(Ref source, uint32_t type, CGPoint at, uint32_t button) {
  if (button != (type == RIGHT_DOWN || type == RIGHT_UP)) fault(__func__, "the type and the button disagree");
  return create(source, (Event){type, BUTTONS + button, .at = at}, __func__);
}

Ref CGEventCreateScrollWheelEvent2(Ref source, uint32_t units, uint32_t axes, int32_t first, int32_t second, int32_t third) {
  if (units != 0 || axes != 2) fault(__func__, "the stand-in has only pixels on two axes");
  return create(source, (Event){WHEEL, .at = pointer, .by = {first, second}}, __func__);
}

CGPoint CGEventGetLocation(Ref event) { return of(event, __func__)->at; }
uint64_t CGEventGetFlags(Ref event) { return of(event, __func__)->flags; }
void CGEventSetFlags(Ref event, uint64_t flags) { of(event, __func__)->flags = flags; }

void CGEventSetIntegerValueField(Ref event, uint32_t field, int64_t value) {
  if (field == 1) of(event, __func__)->clicks = value;
}

void CGEventKeyboardGetUnicodeString(Ref event, unsigned long most, unsigned long *length, uint16_t *units) {
  Event *e = of(event, __func__);
  memcpy(units, e->text, 2 * (*length = e->length < most ? e->length : most));
}

void CGEventKeyboardSetUnicodeString(Ref event, unsigned long length, const uint16_t *units) {
  Event *e = of(event, __func__);
  memcpy(e->text, units, 2 * (e->length = length < 20 ? length : 20));
}

static Ref lookup(Ref window, const char *name) {
  Ref key = ascii(name), value = CFDictionaryGetValue(window, key);
  CFRelease(key);
  return value;
}

// record writes down an event for a process, or with pid 0 for the one in front.
static void record(const char *route, int32_t pid, Event *e) {
  char path[1024];
  beside(".events", path, sizeof path);
  FILE *file = fopen(path, "a");
  Ref windows = CGWindowListCopyWindowInfo(1, 0), name = NULL;
  for (long i = 0; i < windows->count && !name; i++) {
    Ref window = windows->items[i];
    if (!pid || lookup(window, "kCGWindowOwnerPID")->number[0] == pid) name = lookup(window, "kCGWindowOwnerName");
  }
  for (long i = 0; name && i < name->count; i++) fputc(((uint16_t *)name->data)[i], file);
  CFRelease(windows);
  fprintf(file, " %s %u %u %lu %ld %g %g %d %d", route, e->type, e->code, (unsigned long)e->flags, (long)e->clicks, e->at.x, e->at.y, e->by[0], e->by[1]);
  for (unsigned long i = 0; i < e->length; i++) fprintf(file, " %u", e->text[i]);
  fputc('\n', file), fclose(file);
}

void CGEventPostToPid(int32_t pid, Ref event) { record("posted", pid, of(event, __func__)); }

void CGEventPost(uint32_t tap, Ref event) {
  Event *e = of(event, __func__);
  if (tap != 0) fault(__func__, "not the hardware's tap");
  if (e->type <= DRAGGED) pointer = e->at;
  if (e->type == LEFT_DOWN || e->type == RIGHT_DOWN || e->type == KEY_DOWN) standin_hold(e->code, true);
  if (e->type == LEFT_UP || e->type == RIGHT_UP || e->type == KEY_UP) standin_hold(e->code, false);
  record("real", 0, e);
}
