import { request as forward } from "node:http";

/** A listener that streams each request to `url` and back, with the headers that `rewrite` gives. */
export const proxyTo = (url, rewrite) => (request, response) => {
  const upstream = forward(url, { method: request.method, headers: rewrite(request.headers), family: 4 }, (answer) => {
    response.writeHead(answer.statusCode, answer.headers).flushHeaders();
    answer.pipe(response);
  });
  request.pipe(upstream.on("error", () => response.destroy()));
  response.on("close", () => upstream.destroy());
};
