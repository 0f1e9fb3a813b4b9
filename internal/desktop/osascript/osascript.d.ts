// What a script run by this package can count on.

/** JavaScript for Automation. Each script describes its own app's terms. */
declare function Application(bundle: string): { running(): boolean };

/** The app's bundle id and the request, as JSON. */
declare const call: string;

/** Each script defines this, and calls commit just before its first message that changes anything. */
declare function handle(app: unknown, request: unknown, commit: () => void): unknown;

/** Ends the script with one of Action's error codes. The message must not quote the request. */
declare function refuse(code: string, message: string): never;

/** Reads something that may have closed, or may never have existed. `alsoGone` has more error numbers that mean so. */
declare function unlessGone<T>(read: () => T | null, otherwise: T, alsoGone?: number[]): T;
