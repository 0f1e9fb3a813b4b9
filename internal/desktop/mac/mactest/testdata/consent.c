// Permissions, and the calls that ask the person for them (consent.go). It is a part of desktop.c.
enum { KIND_DESCRIPTOR = 98, STILL_ASKING = 1, PARAMETER_ERROR = -50 };
enum { BUNDLE_ID = 0x62756e64, WILD_CARD = 0x2a2a2a2a };

typedef struct __attribute__((packed, aligned(2))) { uint32_t type; Ref data; } AEDesc;

int16_t AECreateDesc(uint32_t type, const void *data, long size, AEDesc *result) {
  result->type = type, result->data = object(KIND_DESCRIPTOR, size + 1);
  memcpy(result->data->data, data, size);
  return 0;
}

int16_t AEDisposeDesc(AEDesc *descriptor) {
  CFRelease(descriptor->data);
  return 0;
}

// It blocks for as long as its dialog is open, or the app is frozen.
int32_t AEDeterminePermissionToAutomateTarget(const AEDesc *target, uint32_t class, uint32_t id, unsigned char asks) {
  if (target->type != BUNDLE_ID || class != WILD_CARD || id != WILD_CARD || !is(target->data, KIND_DESCRIPTOR, __func__)) return PARAMETER_ERROR;
  Ref bundle = ascii(target->data->data);
  int32_t status;
  while ((status = numbers(copy(asks ? "request Automation" : "check Automation", bundle)).x) == STILL_ASKING) usleep(20000);
  CFRelease(bundle);
  return status;
}

const long kCFTypeDictionaryKeyCallBacks[6] = {0}, kCFTypeDictionaryValueCallBacks[5] = {0};

Ref CFDictionaryCreate(Ref allocator, Ref *keys, Ref *values, long count, const void *keyCallbacks, const void *valueCallbacks) {
  if (keyCallbacks != kCFTypeDictionaryKeyCallBacks || valueCallbacks != kCFTypeDictionaryValueCallBacks) fault(__func__, "not the callbacks for CF types");
  Ref dictionary = container(KIND_DICTIONARY, 2 * count);
  for (long i = 0; i < count; i++) dictionary->items[2 * i] = CFRetain(keys[i]), dictionary->items[2 * i + 1] = CFRetain(values[i]);
  return dictionary;
}

static struct Object promptOption = {.kind = KIND_STRING, .references = 1, .constant = true, .data = u"AXTrustedCheckOptionPrompt", .count = 26};
const Ref kAXTrustedCheckOptionPrompt = &promptOption;

// Neither of these waits for the person.
unsigned char AXIsProcessTrustedWithOptions(Ref options) {
  if (options && CFDictionaryGetValue(options, kAXTrustedCheckOptionPrompt) == kCFBooleanTrue) return numbers(copy("request Accessibility", NONE)).x;
  return AXIsProcessTrusted();
}

bool CGRequestScreenCaptureAccess(void) { return numbers(copy("request Screen Recording", NONE)).x; }

#ifndef WITHOUT_PRIVATE_FUNCTIONS
int32_t responsibility_get_pid_responsible_for_pid(int32_t pid) { return numbers(copy(__func__, NONE)).x; }
#endif
