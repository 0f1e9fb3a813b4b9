// The part of CoreFoundation that Action uses.
#define _GNU_SOURCE
#include "standin.h"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long live;
long standin_live(void) { return __atomic_load_n(&live, __ATOMIC_SEQ_CST); }

void beside(const char *suffix, char *path, size_t size) {
  Dl_info self;
  dladdr(&live, &self);
  snprintf(path, size, "%s%s", self.dli_fname, suffix);
}

void fault(const char *caller, const char *what) {
  char path[1024];
  beside(".faults", path, sizeof path);
  FILE *file = fopen(path, "a");
  if (!file) abort();
  fprintf(file, "%s: %s\n", caller, what);
  fclose(file);
}

Ref object(unsigned long kind, size_t size) {
  Ref ref = calloc(1, sizeof *ref);
  ref->kind = kind, ref->references = 1, ref->data = size ? calloc(1, size) : NULL;
  __atomic_add_fetch(&live, 1, __ATOMIC_SEQ_CST);
  return ref;
}

Ref container(unsigned long kind, long count) {
  Ref ref = object(kind, 0);
  ref->count = count, ref->items = calloc(count + 1, sizeof(Ref));
  return ref;
}

bool is(Ref ref, unsigned long kind, const char *caller) {
  const char *what = !ref ? "null"
    : __atomic_load_n(&ref->references, __ATOMIC_SEQ_CST) <= 0 ? "already released"
    : kind && ref->kind != kind ? "wrong type" : NULL;
  if (what) fault(caller, what);
  return !what;
}

#define CONSTANT(name, of, value) \
  static struct Object name##Object = {.kind = of, .references = 1, .constant = true, .number = {value}}; \
  const Ref name = &name##Object
CONSTANT(kCFBooleanTrue, KIND_BOOLEAN, 1);
CONSTANT(kCFBooleanFalse, KIND_BOOLEAN, 0);
CONSTANT(kCFNull, KIND_NULL, 0);
const long kCFTypeArrayCallBacks[5] = {0};

unsigned long CFStringGetTypeID(void) { return KIND_STRING; }
unsigned long CFAttributedStringGetTypeID(void) { return KIND_STYLED; }
unsigned long CFArrayGetTypeID(void) { return KIND_ARRAY; }
unsigned long CFDictionaryGetTypeID(void) { return KIND_DICTIONARY; }
unsigned long CFNumberGetTypeID(void) { return KIND_NUMBER; }
unsigned long CFBooleanGetTypeID(void) { return KIND_BOOLEAN; }
unsigned long CFURLGetTypeID(void) { return KIND_URL; }
unsigned long CFGetTypeID(Ref ref) { return is(ref, 0, __func__) ? ref->kind : 0; }

Ref CFRetain(Ref ref) {
  if (is(ref, 0, __func__) && !ref->constant) __atomic_add_fetch(&ref->references, 1, __ATOMIC_SEQ_CST);
  return ref;
}

void CFRelease(Ref ref) {
  if (!is(ref, 0, __func__) || ref->constant || __atomic_sub_fetch(&ref->references, 1, __ATOMIC_SEQ_CST) > 0) return;
  for (long i = 0; ref->items && i < ref->count; i++) CFRelease(ref->items[i]);
  free(ref->items), free(ref->data);
  __atomic_sub_fetch(&live, 1, __ATOMIC_SEQ_CST);
}

bool CFEqual(Ref a, Ref b) {
  if (!is(a, 0, __func__) || !is(b, 0, __func__) || a->kind != b->kind || a->count != b->count) return false;
  if (a->kind == KIND_STRING) return !memcmp(a->data, b->data, 2 * a->count);
  for (long i = 0; a->items && i < a->count; i++)
    if (!CFEqual(a->items[i], b->items[i])) return false;
  return !memcmp(a->id, b->id, sizeof a->id) && !memcmp(a->number, b->number, sizeof a->number);
}

// The hash is weak on purpose: equal hashes must not be taken for equal values.
unsigned long CFHash(Ref ref) { return is(ref, 0, __func__) ? (ref->count + ref->id[0] + ref->id[1]) % 251 : 0; }

Ref CFStringCreateWithCharacters(Ref allocator, const uint16_t *units, long count) {
  Ref text = object(KIND_STRING, 2 * count + 2);
  memcpy(text->data, units, 2 * count), text->count = count;
  return text;
}

Ref ascii(const char *bytes) {
  Ref text = object(KIND_STRING, 2 * strlen(bytes) + 2);
  while (*bytes) ((uint16_t *)text->data)[text->count++] = *bytes++;
  return text;
}

long CFStringGetLength(Ref text) { return is(text, KIND_STRING, __func__) ? text->count : 0; }

void CFStringGetCharacters(Ref text, CFRange part, uint16_t *units) {
  if (!is(text, KIND_STRING, __func__)) return;
  if (part.location < 0 || part.length < 0 || part.location + part.length > text->count) fault(__func__, "out of range");
  else memcpy(units, (uint16_t *)text->data + part.location, 2 * part.length);
}

Ref CFArrayCreate(Ref allocator, const Ref *items, long count, const void *callbacks) {
  if (callbacks != kCFTypeArrayCallBacks) fault(__func__, "not the callbacks for CF types");
  Ref array = container(KIND_ARRAY, count);
  for (long i = 0; i < count; i++) array->items[i] = CFRetain(items[i]);
  return array;
}

long CFArrayGetCount(Ref array) { return is(array, KIND_ARRAY, __func__) ? array->count : 0; }

Ref CFArrayGetValueAtIndex(Ref array, long index) {
  if (!is(array, KIND_ARRAY, __func__)) return NULL;
  if (index >= 0 && index < array->count) return array->items[index];
  fault(__func__, "out of range");
  return NULL;
}

Ref CFDictionaryGetValue(Ref dictionary, Ref key) {
  if (!is(dictionary, KIND_DICTIONARY, __func__)) return NULL;
  for (long i = 0; i < dictionary->count; i += 2)
    if (CFEqual(dictionary->items[i], key)) return dictionary->items[i + 1];
  return NULL;
}

enum { FLOAT64 = 6 };

Ref CFNumberCreate(Ref allocator, long type, const void *value) {
  Ref number = object(KIND_NUMBER, 0);
  if (type == FLOAT64) number->number[0] = *(const double *)value;
  else fault(__func__, "the stand-in has only doubles");
  return number;
}

bool CFNumberGetValue(Ref number, long type, void *value) {
  if (!is(number, KIND_NUMBER, __func__)) return false;
  if (type == FLOAT64) *(double *)value = number->number[0];
  else fault(__func__, "the stand-in has only doubles");
  return true;
}

bool CFBooleanGetValue(Ref flag) { return is(flag, KIND_BOOLEAN, __func__) && flag->number[0]; }
Ref CFAttributedStringGetString(Ref text) { return is(text, KIND_STYLED, __func__) ? text->items[0] : NULL; }

// A URL holds its text and, if it is a file's, the text of its path form.
Ref CFURLGetString(Ref url) { return is(url, KIND_URL, __func__) ? url->items[0] : NULL; }

Ref CFURLCreateFilePathURL(Ref allocator, Ref url, Ref *failure) {
  if (!is(url, KIND_URL, __func__) || url->count < 2) return NULL;
  Ref path = container(KIND_URL, 1);
  path->items[0] = CFRetain(url->items[1]);
  return path;
}
