// What the parts of the synthetic stand-in for macOS share. Objects are counted
// and never reused, so a leak, a double release or a wrong type is noticed.
#ifndef STANDIN_H
#define STANDIN_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct { double x, y; } CGPoint;
typedef struct { double x, y, w, h; } CGRect;
typedef struct { long location, length; } CFRange;

// A part's own kinds start at KIND_OTHER.
enum { KIND_STRING = 7, KIND_STYLED, KIND_ARRAY, KIND_DICTIONARY, KIND_NUMBER, KIND_BOOLEAN, KIND_URL, KIND_NULL,
       KIND_ELEMENT, KIND_VALUE, KIND_OBSERVER, KIND_SOURCE, KIND_MODE, KIND_OTHER = 100 };

typedef struct Object *Ref;
struct Object {
  unsigned long kind;
  long references;
  bool constant;
  // Both are freed with the object, and the items are released. A dictionary alternates keys and values.
  void *data;
  Ref *items;
  // How many items there are, or the UTF-16 units in a string's data.
  long count;
  // For the kind's own use. CFEqual and CFHash go by id and number.
  int64_t id[2];
  double number[4];
  float timeout;
};

// object returns a new object with one reference and size bytes of zeroed data.
Ref object(unsigned long kind, size_t size);
// container returns a new object that owns count items, which the caller fills in.
Ref container(unsigned long kind, long count);
// is records a fault unless the object is alive and of the kind. Kind 0 is any.
bool is(Ref ref, unsigned long kind, const char *caller);
// fault records something that would have crashed on a Mac.
void fault(const char *caller, const char *what);
// beside writes the library's own path with a suffix, for files that tests read.
void beside(const char *suffix, char *path, size_t size);
Ref ascii(const char *text);

extern const Ref kCFBooleanTrue, kCFBooleanFalse, kCFNull;
Ref CFRetain(Ref);
void CFRelease(Ref);
bool CFEqual(Ref, Ref);
Ref CFDictionaryGetValue(Ref dictionary, Ref key);
#endif
