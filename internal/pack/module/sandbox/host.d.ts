// The functions that sandbox.go gives to runtime.js. Both return JSON.
interface Host {
  hostAsk(question: string): string;
  hostCompile(importer: string, specifier: string): string;
}
