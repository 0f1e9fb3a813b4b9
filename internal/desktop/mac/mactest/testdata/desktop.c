// Accessibility, the window server and libproc. As on a Mac, each call is a
// message to another process: here the test, which plays the apps (desktop.go).
// So every process that loads this library sees one desktop, and timeouts are real.
#include "standin.h"
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

enum { KIND_DATA = 99, ILLEGAL_ARGUMENT = -25201, CANNOT_COMPLETE = -25204 };
enum { POINT = 1, SIZE, RECT, RANGE, ERROR };
static const float DEFAULT_TIMEOUT = 6;

// A value travels as a header, and then its bytes or its items.
typedef struct { int64_t kind, count, id[2]; double number[4]; } Header;
typedef struct { char *bytes; size_t size; } Buffer;

static size_t unit(int64_t kind) { return kind == KIND_STRING ? 2 : kind == KIND_DATA ? 1 : 0; }

static void append(Buffer *buffer, const void *bytes, size_t size) {
  buffer->bytes = realloc(buffer->bytes, buffer->size + size + 1);
  memcpy(buffer->bytes + buffer->size, bytes, size), buffer->size += size;
}

static void put(Buffer *buffer, Ref ref) {
  if (!is(ref, 0, "a message")) ref = kCFNull;
  Header header = {ref->kind, ref->count};
  memcpy(header.id, ref->id, sizeof header.id), memcpy(header.number, ref->number, sizeof header.number);
  append(buffer, &header, sizeof header);
  if (unit(ref->kind)) append(buffer, ref->data, unit(ref->kind) * ref->count);
  else for (long i = 0; i < ref->count; i++) put(buffer, ref->items[i]);
}

static Ref take(char **from) {
  Header header;
  memcpy(&header, *from, sizeof header), *from += sizeof header;
  if (header.kind == KIND_NULL) return kCFNull;
  if (header.kind == KIND_BOOLEAN) return header.number[0] ? kCFBooleanTrue : kCFBooleanFalse;
  size_t size = unit(header.kind) * header.count;
  Ref ref = unit(header.kind) ? object(header.kind, size + 1) : container(header.kind, header.count);
  memcpy(ref->id, header.id, sizeof header.id), memcpy(ref->number, header.number, sizeof header.number);
  if (unit(header.kind)) memcpy(ref->data, *from, size), *from += size, ref->count = header.count;
  else for (long i = 0; i < header.count; i++) ref->items[i] = take(from);
  return ref;
}

static bool receive(int line, void *into, size_t size, float timeout) {
  while (size) {
    struct pollfd waiting = {line, POLLIN};
    int ready = poll(&waiting, 1, timeout * 1000);
    ssize_t got = ready > 0 ? read(line, into, size) : ready;
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) return false;
    into = (char *)into + got, size -= got;
  }
  return true;
}

static bool transmit(int line, Buffer buffer) {
  while (buffer.size) {
    ssize_t sent = send(line, buffer.bytes, buffer.size, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return false;
    buffer.bytes += sent, buffer.size -= sent;
  }
  return true;
}

// ask sends a function's name and arguments. The timeout is the first argument's own: no other reference shares it.
static int32_t ask(const char *function, Ref first, Ref second, Ref third, Ref *result) {
  static __thread int line = -1;
  if (line < 0) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    beside(".sock", address.sun_path, sizeof address.sun_path);
    line = socket(AF_UNIX, SOCK_STREAM, 0);
    while (connect(line, (struct sockaddr *)&address, sizeof address) && errno == EINTR) {}
  }
  Buffer request = {0};
  Ref name = ascii(function);
  put(&request, name), put(&request, first), put(&request, second), put(&request, third);
  CFRelease(name);
  float timeout = first && first->timeout ? first->timeout : DEFAULT_TIMEOUT;
  int32_t reply[2] = {0};
  char *bytes = NULL;
  if (!transmit(line, request) || !receive(line, reply, sizeof reply, timeout) || !receive(line, bytes = malloc(reply[1]), reply[1], DEFAULT_TIMEOUT)) {
    close(line), line = -1, reply[0] = CANNOT_COMPLETE;
  } else if (result && !reply[0]) {
    char *from = bytes;
    *result = take(&from);
  }
  free(request.bytes), free(bytes);
  return reply[0];
}

// NUMBERS is an argument that needs no release. It arrives as a CGRect.
#define NUMBERS(...) (&(struct Object){.kind = KIND_VALUE, .references = 1, .id = {RECT}, .number = {__VA_ARGS__}})
#define NONE kCFNull

static Ref copy(const char *function, Ref argument) {
  Ref result = NULL;
  ask(function, argument, NONE, NONE, &result);
  return result == kCFNull ? NULL : result;
}

// numbers gives up a reply, and returns what it held.
static CGRect numbers(Ref reply) {
  CGRect held = {0};
  if (reply) memcpy(&held, reply->number, sizeof held), CFRelease(reply);
  return held;
}

static int32_t tell(const char *function, Ref element, Ref name, Ref argument, Ref *result) {
  if (!is(element, KIND_ELEMENT, function) || (name != NONE && !is(name, KIND_STRING, function))) return ILLEGAL_ARGUMENT;
  if (!element->timeout) fault(function, "a hung app would block this reference for six seconds");
  return ask(function, element, name, argument, result);
}

unsigned long AXUIElementGetTypeID(void) { return KIND_ELEMENT; }
unsigned long AXValueGetTypeID(void) { return KIND_VALUE; }
unsigned long CFDataGetTypeID(void) { return KIND_DATA; }
unsigned char AXIsProcessTrusted(void) { return numbers(copy(__func__, NONE)).x; }

Ref AXUIElementCreateApplication(int32_t pid) {
  Ref element = object(KIND_ELEMENT, 0);
  element->id[0] = pid;
  return element;
}

Ref AXUIElementCreateSystemWide(void) { return AXUIElementCreateApplication(0); }

int32_t AXUIElementGetPid(Ref element, int32_t *pid) {
  if (!is(element, KIND_ELEMENT, __func__)) return ILLEGAL_ARGUMENT;
  *pid = element->id[0];
  return 0;
}

int32_t AXUIElementSetMessagingTimeout(Ref element, float seconds) {
  if (!is(element, KIND_ELEMENT, __func__) || seconds < 0) return ILLEGAL_ARGUMENT;
  element->timeout = seconds;
  return 0;
}

int32_t AXUIElementCopyAttributeValue(Ref element, Ref name, Ref *value) { return tell(__func__, element, name, NONE, value); }
int32_t AXUIElementSetAttributeValue(Ref element, Ref name, Ref value) { return tell(__func__, element, name, value, NULL); }
int32_t AXUIElementCopyActionNames(Ref element, Ref *names) { return tell(__func__, element, NONE, NONE, names); }
int32_t AXUIElementPerformAction(Ref element, Ref action) { return tell(__func__, element, action, NONE, NULL); }
int32_t AXUIElementCopyElementAtPosition(Ref app, float x, float y, Ref *hit) { return tell(__func__, app, NONE, NUMBERS(x, y), hit); }

int32_t AXUIElementCopyMultipleAttributeValues(Ref element, Ref names, uint32_t options, Ref *values) {
  if (options) fault(__func__, "the first absent attribute would end the read");
  return is(names, KIND_ARRAY, __func__) ? tell(__func__, element, NONE, names, values) : ILLEGAL_ARGUMENT;
}

int32_t AXUIElementCopyAttributeValues(Ref element, Ref name, long start, long most, Ref *values) {
  return tell(__func__, element, name, NUMBERS(start, most), values);
}

#define TELL_FOR_NUMBER(element, name, out) \
  Ref reply = NULL; \
  int32_t code = tell(__func__, element, name, NONE, &reply); \
  if (!code) *out = numbers(reply).x; \
  return code
int32_t AXUIElementGetAttributeValueCount(Ref element, Ref name, long *count) { TELL_FOR_NUMBER(element, name, count); }
int32_t AXUIElementIsAttributeSettable(Ref element, Ref name, unsigned char *settable) { TELL_FOR_NUMBER(element, name, settable); }

#ifndef WITHOUT_PRIVATE_FUNCTIONS
int32_t _AXUIElementGetWindow(Ref element, uint32_t *id) { TELL_FOR_NUMBER(element, NONE, id); }

Ref _AXUIElementRemoteTokenCreate(Ref element) {
  if (!is(element, KIND_ELEMENT, __func__)) return NULL;
  Ref data = object(KIND_DATA, sizeof element->id);
  memcpy(data->data, element->id, data->count = sizeof element->id);
  return data;
}
#endif

long CFDataGetLength(Ref data) { return is(data, KIND_DATA, __func__) ? data->count : 0; }

void CFDataGetBytes(Ref data, CFRange part, uint8_t *bytes) {
  if (is(data, KIND_DATA, __func__)) memcpy(bytes, (char *)data->data + part.location, part.length);
}

Ref AXValueCreate(uint32_t type, const void *contents) {
  if (type != RANGE) return NULL;
  Ref value = object(KIND_VALUE, 0);
  value->id[0] = type, value->number[0] = ((CFRange *)contents)->location, value->number[1] = ((CFRange *)contents)->length;
  return value;
}

uint32_t AXValueGetType(Ref value) { return is(value, KIND_VALUE, __func__) ? value->id[0] : 0; }

unsigned char AXValueGetValue(Ref value, uint32_t type, void *contents) {
  if (AXValueGetType(value) != type) return false;
  if (type == ERROR) *(int32_t *)contents = value->number[0];
  else if (type == RANGE) *(CFRange *)contents = (CFRange){value->number[0], value->number[1]};
  else memcpy(contents, value->number, type == RECT ? sizeof(CGRect) : sizeof(CGPoint));
  return true;
}

// An observer's one item is its source, which holds the callback.
typedef struct { void (*callback)(Ref, Ref, Ref, void *); void *refcon; Ref observer; } Listener;
static struct Object defaultMode = {.kind = KIND_MODE, .references = 1, .constant = true};
const Ref kCFRunLoopDefaultMode = &defaultMode;
static __thread Ref loopSource;

int32_t AXObserverCreate(int32_t pid, void (*callback)(Ref, Ref, Ref, void *), Ref *observer) {
  if (pid <= 0 || !callback) return ILLEGAL_ARGUMENT;
  Ref source = object(KIND_SOURCE, sizeof(Listener));
  *observer = container(KIND_OBSERVER, 1), (*observer)->items[0] = source;
  *(Listener *)source->data = (Listener){callback, NULL, *observer};
  source->id[0] = getpid(), source->id[1] = (intptr_t)source;
  return 0;
}

Ref AXObserverGetRunLoopSource(Ref observer) { return is(observer, KIND_OBSERVER, __func__) ? observer->items[0] : NULL; }

int32_t AXObserverAddNotification(Ref observer, Ref element, Ref name, void *refcon) {
  if (!is(observer, KIND_OBSERVER, __func__)) return ILLEGAL_ARGUMENT;
  ((Listener *)observer->items[0]->data)->refcon = refcon;
  return tell(__func__, element, name, observer->items[0], NULL);
}

void *CFRunLoopGetCurrent(void) { return &loopSource; }

static bool isOwnLoop(void *loop, Ref source, Ref mode, const char *caller) {
  if (loop != &loopSource) fault(caller, "another thread's run loop");
  return loop == &loopSource && is(source, KIND_SOURCE, caller) && is(mode, KIND_MODE, caller);
}

void CFRunLoopAddSource(void *loop, Ref source, Ref mode) {
  if (isOwnLoop(loop, source, mode, __func__)) loopSource = CFRetain(source);
}

void CFRunLoopRemoveSource(void *loop, Ref source, Ref mode) {
  if (isOwnLoop(loop, source, mode, __func__)) CFRelease(source), loopSource = NULL;
}

int32_t CFRunLoopRunInMode(Ref mode, double seconds, unsigned char returnAfterOne) {
  enum { FINISHED = 1, TIMED_OUT = 3 };
  if (!is(mode, KIND_MODE, __func__) || !loopSource) return FINISHED;
  Listener *listener = loopSource->data;
  for (double waited = 0; waited < seconds; waited += 0.02) {
    Ref event = copy(__func__, loopSource);
    if (!event) usleep(20000);
    else if (is(listener->observer, KIND_OBSERVER, __func__)) listener->callback(listener->observer, event->items[0], event->items[1], listener->refcon);
    if (event) CFRelease(event);
  }
  return TIMED_OUT;
}

Ref CGWindowListCopyWindowInfo(uint32_t options, uint32_t relativeTo) { return copy(__func__, NUMBERS(options)); }
Ref CGSessionCopyCurrentDictionary(void) { return copy(__func__, NONE); }
bool CGPreflightScreenCaptureAccess(void) { return numbers(copy(__func__, NONE)).x; }
uint32_t CGMainDisplayID(void) { return 1; }
CGRect CGDisplayBounds(uint32_t id) { return numbers(copy(__func__, NUMBERS(id))); }
Ref CGDisplayCopyDisplayMode(uint32_t id) { return copy(__func__, NUMBERS(id)); }
size_t CGDisplayModeGetWidth(Ref mode) { return is(mode, KIND_VALUE, __func__) ? mode->number[0] : 0; }
size_t CGDisplayModeGetPixelWidth(Ref mode) { return is(mode, KIND_VALUE, __func__) ? mode->number[1] : 0; }
bool CGPreflightPostEventAccess(void) { return AXIsProcessTrusted(); }

int32_t CGGetActiveDisplayList(uint32_t most, uint32_t *ids, uint32_t *count) {
  uint32_t all = numbers(copy(__func__, NONE)).x;
  for (*count = 0; *count < all && *count < most; ++*count) ids[*count] = *count + 1;
  return 0;
}

bool CGRectMakeWithDictionaryRepresentation(Ref dictionary, CGRect *rect) {
  const char *keys[] = {"X", "Y", "Width", "Height"};
  for (int i = 0; i < 4; i++) {
    Ref key = ascii(keys[i]), value = CFDictionaryGetValue(dictionary, key);
    CFRelease(key);
    if (!value) return false;
    ((double *)rect)[i] = value->number[0];
  }
  return true;
}

Ref CFURLCreateWithFileSystemPath(Ref allocator, Ref path, long style, unsigned char isDirectory) {
  if (!is(path, KIND_STRING, __func__) || style != 0) return NULL;
  Ref url = container(KIND_URL, 1);
  url->items[0] = CFRetain(path);
  return url;
}

Ref CFBundleCopyInfoDictionaryInDirectory(Ref url) { return is(url, KIND_URL, __func__) ? copy(__func__, url->items[0]) : NULL; }

struct proc_bsdinfo {
  uint32_t flags, status, others[10];
  char command[16], name[32];
  uint32_t more[6];
  uint64_t seconds, microseconds;
};

int proc_pidinfo(int pid, int flavor, uint64_t argument, void *buffer, int size) {
  CGRect process = numbers(copy(__func__, NUMBERS(pid)));
  if (flavor != 3 || size < sizeof(struct proc_bsdinfo) || !process.x) return 0;
  *(struct proc_bsdinfo *)buffer = (struct proc_bsdinfo){.status = process.x, .seconds = process.y};
  return sizeof(struct proc_bsdinfo);
}

int proc_pidpath(int pid, void *buffer, uint32_t size) {
  Ref path = copy(__func__, NUMBERS(pid));
  int length = path && path->count < size ? path->count : 0;
  if (length) memcpy(buffer, path->data, length);
  if (path) CFRelease(path);
  return length;
}

#include "consent.c"
