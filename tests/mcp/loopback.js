// Preloaded into other people's servers, which listen on every interface: keeps them on loopback, and says where.
import { _createServerHandle as bind, Server } from "node:net";

const { listen } = Server.prototype;

Server.prototype.listen = function (port, ...rest) {
  this.once("listening", () => process.send?.(this.address().port));
  const callback = rest.find((argument) => typeof argument === "function");
  // Given a host, `listen` binds later, and some callers read the port at once.
  return listen.call(this, { _handle: bind("127.0.0.1", Number(port), 4) }, callback);
};
