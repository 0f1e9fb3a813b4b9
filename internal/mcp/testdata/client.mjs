// The official client, driven from a test: a tool call or "list" on each line in, and its result on each line out.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "test-agent", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const reply = request === "list" ? client.listTools() : client.callTool(request);
  console.log(JSON.stringify(await reply.catch((error) => ({ refused: error.message }))));
}
await client.close();
