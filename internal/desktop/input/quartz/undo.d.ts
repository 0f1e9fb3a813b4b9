declare const ObjC: { import(framework: string): void };
declare function delay(seconds: number): void;
declare const $: {
  CGEventCreateMouseEvent(source: null, kind: number, at: { x: number; y: number }, button: number): object;
  CGEventCreateKeyboardEvent(source: null, code: number, down: boolean): object;
  CGEventSetFlags(event: object, flags: number): void;
  CGEventPost(tap: number, event: object): void;
  CGEventPostToPid(pid: number, event: object): void;
};
