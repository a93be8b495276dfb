// A TCP relay in front of the test's PostgreSQL, to see and disturb what passes.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * While `holdsReplies` is set, nothing comes back from the server. `delayMs` slows each reply, and `turns` counts the
 * times that a client spoke after a reply: its round trips.
 */
export async function startRelay(t, port) {
  const sockets = new Set();
  const relay = { holdsReplies: false, delayMs: 0, turns: 0, held: "" };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port, host: "127.0.0.1", noDelay: true });
    let wasAnswered = true;
    client.on("data", (bytes) => {
      if (wasAnswered) relay.turns++;
      wasAnswered = false;
      upstream.write(bytes);
    });
    upstream.on("data", (bytes) => {
      if (relay.holdsReplies) relay.held += bytes;
      else
        setTimeout(() => {
          wasAnswered = true;
          client.write(bytes);
        }, relay.delayMs);
    });
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket.on("error", () => {}).on("close", () => [client, upstream].map((end) => end.destroy()));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  relay.port = server.address().port;
  relay.cut = () => {
    for (const socket of sockets) socket.destroy();
    Object.assign(relay, { holdsReplies: false, held: "" });
  };
  t.after(() => {
    relay.cut();
    server.close();
  });
  return relay;
}
