// A synthetic AppKit and window server. It records every message, and faults on
// one that the receiver's class does not have, as the runtime would.
#include "standin.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CLASS = KIND_OTHER, INSTANCE, SPACE, BITMAP, IMAGE, EVENT };

// What a test can set.
static bool session = true, mainThread = true, escape;
static int pendingEvents = 2;
void standin_set(bool hasSession, bool onMain, bool escapeDown) { session = hasSession, mainThread = onMain, escape = escapeDown; }

static const struct { const char *class, *messages; } methods[] = {
  {"+NSApplication", " sharedApplication "},
  {"NSApplication", " setActivationPolicy: finishLaunching nextEventMatchingMask:untilDate:inMode:dequeue: sendEvent: "},
  {"+NSPanel", " alloc "},
  {"NSPanel", " initWithContentRect:styleMask:backing:defer: setOpaque: setBackgroundColor: setHasShadow: setIgnoresMouseEvents:"
              " setHidesOnDeactivate: setReleasedWhenClosed: setLevel: setCollectionBehavior: setAnimationBehavior: setSharingType:"
              " contentView setFrame:display: orderFrontRegardless orderOut: close release "},
  {"NSView", " setLayer: setWantsLayer: layer "},
  {"+CALayer", " layer "}, {"CALayer", " setContents: "},
  {"+NSColor", " clearColor "}, {"+NSDate", " distantPast "},
  {"+CATransaction", " begin setDisableActions: commit flush "},
};

// An object's data is its class's name. It owns at most one other: a view, a layer or an image.
static Ref named(unsigned long kind, const char *prefix, const char *name, bool constant) {
  Ref made = constant ? calloc(1, sizeof *made) : container(kind, 0);
  made->kind = kind, made->references = 1, made->constant = constant, made->data = malloc(64);
  snprintf(made->data, 64, "%s%s", prefix, name);
  return made;
}

static void own(Ref owner, Ref owned) {
  CFRetain(owned);
  if (owner->count) CFRelease(owner->items[0]);
  owner->items[0] = owned, owner->count = 1;
}

static Ref pool[64];
static long pooled, pools;
void *objc_autoreleasePoolPush(void) { return pools++, (void *)(pooled + 1); }
void objc_autoreleasePoolPop(void *mark) {
  for (pools--; pooled >= (long)mark;) CFRelease(pool[--pooled]);
}
static Ref autoreleased(const char *class) { return pool[pooled++] = named(INSTANCE, "", class, false); }

Ref objc_getClass(const char *name) { return named(CLASS, "+", name, true); }
const char *sel_registerName(const char *name) { return strdup(name); }
int pthread_main_np(void) { return mainThread; }

static struct Object mode = {.kind = KIND_STRING, .references = 1, .constant = true}, sRGB = {.kind = KIND_STRING, .references = 1, .constant = true};
const Ref NSDefaultRunLoopMode = &mode, kCGColorSpaceSRGB = &sRGB;

static void record(Ref self, const char *message, const long *words, CGRect rect) {
  char path[1024];
  beside(".messages", path, sizeof path);
  FILE *log = fopen(path, "a");
  fprintf(log, "%s %s", (char *)self->data, message);
  bool hasRect = strstr(message, "Rect:") || strstr(message, "Frame:");
  if (hasRect) fprintf(log, " %g,%g,%g,%g", rect.x, rect.y, rect.w, rect.h);
  for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
    if (hasRect && colon == strchr(message, ':')) continue;
    long word = *words++;
    Ref ref = (Ref)word;
    if (word < 4096) fprintf(log, " %ld", word);
    else if (!is(ref, 0, message)) continue;
    else if (ref->kind == IMAGE) fprintf(log, " image %ldx%ld first %08lx", ref->id[0], ref->id[1], (long)ref->number[0]);
    else fprintf(log, " %s", ref == &mode ? "default" : (char *)ref->data);
  }
  fprintf(log, "\n"), fclose(log);
}

// A rectangle travels apart from the integers on both processors, so one signature receives every message.
Ref objc_msgSend(Ref self, const char *message, long a, long b, long c, long d, CGRect rect) {
  if (!self || !is(self, 0, message)) return NULL;
  char word[128];
  snprintf(word, sizeof word, " %s ", message);
  bool known = false;
  for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
    known |= !strcmp(methods[i].class, self->data) && strstr(methods[i].messages, word);
  if (!known) return fault(message, "unrecognized selector"), NULL;
  if (!pools) fault(message, "no autorelease pool");
  if (!session || !mainThread) fault(message, "AppKit aborts here");
  record(self, message, (long[]){a, b, c, d}, rect);
#define IS(name) !strcmp(message, name)
  if (IS("sharedApplication")) return named(INSTANCE, "", "NSApplication", true);
  if (IS("alloc")) return named(INSTANCE, "", "NSPanel", false);
  if (IS("initWithContentRect:styleMask:backing:defer:")) return own(self, autoreleased("NSView")), self;
  if (IS("clearColor")) return autoreleased("clear");
  if (IS("distantPast")) return autoreleased("past");
  if (IS("layer") && self->kind == CLASS) return autoreleased("CALayer");
  if (IS("contentView") || IS("layer")) return self->items[0];
  if (IS("setLayer:") || IS("setContents:")) own(self, (Ref)a);
  if (IS("nextEventMatchingMask:untilDate:inMode:dequeue:") && pendingEvents) return pendingEvents--, autoreleased("NSEvent");
  if (IS("release")) CFRelease(self);
  return NULL;
}

Ref CGColorSpaceCreateWithName(Ref name) { return name == &sRGB ? object(SPACE, 0) : NULL; }

Ref CGBitmapContextCreate(void *data, size_t width, size_t height, size_t bits, size_t stride, Ref space, uint32_t info) {
  if (!is(space, SPACE, __func__) || data || !width || !height || bits != 8 || stride < 4 * width || info != 1) return NULL;
  Ref bitmap = object(BITMAP, stride * height);
  bitmap->id[0] = width, bitmap->id[1] = height;
  return bitmap;
}

void *CGBitmapContextGetData(Ref bitmap) { return is(bitmap, BITMAP, __func__) ? bitmap->data : NULL; }

Ref CGBitmapContextCreateImage(Ref bitmap) {
  Ref image = object(IMAGE, 0);
  memcpy(image->id, bitmap->id, sizeof image->id);
  image->number[0] = __builtin_bswap32(*(uint32_t *)bitmap->data);
  return image;
}

Ref CGSessionCopyCurrentDictionary(void) { return session ? container(KIND_DICTIONARY, 0) : NULL; }

// A Retina display, and a plain one up and to the left of it, which has the pointer.
uint32_t CGMainDisplayID(void) { return 1; }
int32_t CGGetActiveDisplayList(uint32_t most, uint32_t *ids, uint32_t *count) { return ids[0] = 1, ids[1] = 2, *count = 2, 0; }
CGRect CGDisplayBounds(uint32_t id) { return id == 1 ? (CGRect){0, 0, 1512, 982} : (CGRect){-1920, -200, 1920, 1080}; }
Ref CGDisplayCopyDisplayMode(uint32_t id) {
  Ref made = object(KIND_MODE, 0);
  return made->id[0] = id == 1 ? 3024 : 1920, made->id[1] = CGDisplayBounds(id).w, made;
}
size_t CGDisplayModeGetPixelWidth(Ref of) { return is(of, KIND_MODE, __func__) ? of->id[0] : 0; }
size_t CGDisplayModeGetWidth(Ref of) { return is(of, KIND_MODE, __func__) ? of->id[1] : 0; }
bool CGPreflightScreenCaptureAccess(void) { return false; }
Ref CGEventCreate(Ref source) { return object(EVENT, 0); }
CGPoint CGEventGetLocation(Ref event) { return is(event, EVENT, __func__), (CGPoint){-500, 300}; }
bool CGEventSourceKeyState(int32_t state, uint16_t key) { return escape && state == 0 && key == 53; }

static Ref numberOf(double value) {
  Ref made = object(KIND_NUMBER, 0);
  return made->number[0] = value, made;
}

Ref CGWindowListCopyWindowInfo(uint32_t options, uint32_t relativeTo) {
  static const struct { double number, level, alpha; CGRect bounds; } windows[] = {
    {1, 1000, 1, {0, 0, 1512, 982}},  // another overlay
    {2, 101, 1, {110, 110, 50, 80}},  // a menu
    {3, 20, 1, {0, 0, 1512, 982}},    // the Dock
    {4, 0, 0, {0, 0, 1512, 982}},     // an invisible window
    {5, 0, 1, {400, 300, 600, 400}},
    {6, 0, 1, {1200, 50, 100, 100}},
    {42, 0, 1, {100, 100, 500, 400}},
    {7, 0, 1, {0, 0, 1512, 982}},
  };
  if (!(options & 1) || relativeTo) return NULL;
  Ref list = container(KIND_ARRAY, sizeof windows / sizeof *windows);
  for (long i = 0; i < list->count; i++) {
    Ref bounds = container(KIND_DICTIONARY, 0), info = list->items[i] = container(KIND_DICTIONARY, 8);
    memcpy(bounds->number, &windows[i].bounds, sizeof(CGRect));
    memcpy(info->items, (Ref[]){ascii("kCGWindowNumber"), numberOf(windows[i].number), ascii("kCGWindowLayer"), numberOf(windows[i].level),
                                ascii("kCGWindowAlpha"), numberOf(windows[i].alpha), ascii("kCGWindowBounds"), bounds}, 8 * sizeof(Ref));
  }
  return list;
}

bool CGRectMakeWithDictionaryRepresentation(Ref dictionary, CGRect *rect) {
  return is(dictionary, KIND_DICTIONARY, __func__) && memcpy(rect, dictionary->number, sizeof *rect);
}
