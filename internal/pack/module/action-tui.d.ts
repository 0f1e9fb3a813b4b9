// The contract of a TypeScript adapter. Use it with `import type { Adapter } from "action-tui"`.
declare module "action-tui" {
  export type Json = string | number | boolean | null | undefined | Json[] | { [key: string]: Json };
  export type Item = { [field: string]: Json };
  type Later<T> = T | Promise<T>;

  export type Surface = {
    id: string;
    kind: "browser-page" | "window" | "editor";
    app: string;
    title: string;
    url?: string;
  };

  /** One element. A password field never has a value. */
  export type Node = {
    role: string;
    name: string;
    value?: string;
    url?: string;
    states?: string[];
    actions?: string[];
    rect?: { x: number; y: number; w: number; h: number };
    children?: Node[];
  };

  /** A node without its children. Its selector matches it alone, and its text has a line for each piece. */
  export type Found = Omit<Node, "children"> & { selector: string; text: string };

  /** What a refused or failed call throws. Uncaught, it becomes the command's own error. */
  export interface Failure extends Error {
    code: string;
    delivery: "not_delivered" | "uncertain" | "delivered";
  }

  /** Reads see one observation, until an action or a wait. Pages need `dom`; windows need `ax-read`. */
  export interface Reader {
    surface: Surface;
    tree(): Node;
    /** Every match of a target, such as `row:*Alice* > button:` or `css=.price`. */
    find(target: string): Found[];
    /** The text of the one match, or of the whole surface. */
    text(target?: string): string;
    /** `folder` is a name from the manifest's `folders`, and `path` is inside it. */
    readFile(folder: string, path: string): string;
    /** The names in a folder, sorted. Those of folders end in a slash. */
    listFiles(folder: string, path?: string): string[];
  }

  /** Each call needs its verb under the action's `does` in the manifest. Only pages are acted on. */
  export interface Actor extends Reader {
    click(target: string): void;
    check(target: string): void;
    uncheck(target: string): void;
    /** Brings the target into view. */
    scroll(target: string): void;
    fill(target: string, text: string): void;
    type(target: string, text: string): void;
    select(target: string, option: string): void;
    press(target: string, key: string): void;
    waitFor(target: string, state?: "visible" | "actionable" | "gone"): void;
  }

  export interface Action {
    /** The names of the values that it needs from `--value NAME=TEXT`. */
    values?: string[];
    run(page: Actor, values: Record<string, string>): Later<void>;
    /** Asked again and again after `run`, until it is true or the time is up. */
    verify?(page: Reader, values: Record<string, string>): Later<boolean>;
  }

  export interface Framing {
    padding?: number;
    /** Width over height. */
    aspect?: number;
  }

  /** The module's default export. Nothing is kept from one call to the next. */
  export interface Adapter {
    /** Narrows the manifest's surfaces. */
    match?(surface: Surface): boolean;
    /** Fields for a snapshot's `semantic` section. */
    observe?(page: Reader): Later<Item>;
    /** Kinds for `extract`, in lower case. */
    extract?: Record<string, (page: Reader) => Later<Item[]>>;
    /** The frame for `capture` where the command gives none. Needs `capture`. */
    captureHint?(page: Reader, target: Found): Later<Framing | undefined>;
    actions?: Record<string, Action>;
  }
}
