// Preloaded into other people's servers, which listen on every interface: keeps them on loopback, and says where.
import { Server } from "node:net";

const { listen } = Server.prototype;

Server.prototype.listen = function (port, ...rest) {
  this.once("listening", () => process.send?.(this.address().port));
  // Binding with a host name is asynchronous, and some callers read the port at once.
  const callback = rest.find((argument) => typeof argument === "function");
  if (callback) this.once("listening", callback);
  return listen.call(this, { _handle: createServerHandle("127.0.0.1", Number(port), 4) });
};

const { _createServerHandle: createServerHandle } = await import("node:net");
