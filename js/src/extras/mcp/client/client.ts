// Requests to one server: it connects on first use, and again when the session has expired.
// The official client would be six times the size. This one also skips malformed list entries, and keeps the owner's
// token out of errors.
import { unlessAborted } from "../../../base/abort.js";
import { type Fields, fieldsOf, textOf } from "../json.js";
import { within } from "../time.js";
import { type Connection, connect } from "./connect.js";
import type { Endpoint } from "./http.js";
import {
  failure,
  NO_SUCH_METHOD,
  Refusal,
  requestOf,
  resultOf,
  SessionExpired,
  STATELESS_VERSION,
  type Transport,
  UNSUPPORTED_VERSION,
  Unreachable,
} from "./rpc.js";

/** A search of the whole workspace waits this long for a server that never answers. */
const CONNECT_MS = 10_000;
const MAX_INPUT_ROUNDS = 8;

export class Client {
  /** Gets each notification's method. */
  onNotice: (method: string) => void = () => {};
  #connection: Promise<Connection> | undefined;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly timeoutMs: number,
    /** Ends the connection, and all that is shared between callers. */
    readonly lifetime: AbortSignal,
  ) {
    lifetime.addEventListener("abort", () => this.#drop(this.#connection), { once: true });
  }

  /** Callers share one attempt, so one of them giving up does not stop it. A failed one is forgotten. */
  connection(): Promise<Connection> {
    const open = (signal: AbortSignal) => connect(this.endpoint, (...given) => this.#receive(...given), signal);
    this.#connection ??= this.#timed(Math.min(CONNECT_MS, this.timeoutMs), this.lifetime, open).catch((error) => {
      this.#connection = undefined;
      throw error;
    });
    return this.#connection;
  }

  /** Returns the complete result. Linda has no form to show a server's question in, so it declines one. */
  async request(
    method: string,
    params: Fields,
    signal: AbortSignal,
    headers?: Record<string, string>,
  ): Promise<Fields> {
    const stop = AbortSignal.any([signal, this.lifetime]);
    let answers: Fields = {};
    for (let round = 0; round < MAX_INPUT_ROUNDS; round++) {
      const result = await this.#inSession(stop, (connection) =>
        this.#timed(this.timeoutMs, stop, (timed) =>
          this.#exchange(connection, method, { ...params, ...answers }, timed, headers),
        ),
      );
      if (result.resultType !== "input_required") return result;
      const questions = Object.entries(fieldsOf(result.inputRequests));
      if (questions.some(([, question]) => fieldsOf(question).method !== "elicitation/create")) break;
      const declined = Object.fromEntries(questions.map(([key]) => [key, { action: "decline" }]));
      answers = { inputResponses: questions.length ? declined : undefined, requestState: result.requestState };
    }
    throw failure("EIO", "The MCP server wants input that Linda does not give: an answer, a model or roots.");
  }

  async #inSession(signal: AbortSignal, run: (connection: Connection) => Promise<Fields>): Promise<Fields> {
    for (let mayRetry = true; ; mayRetry = false) {
      const connection = this.connection();
      const open = await unlessAborted(connection, signal);
      try {
        return await run(open);
      } catch (error) {
        const isStale =
          error instanceof SessionExpired || (error instanceof Refusal && error.rpcCode === UNSUPPORTED_VERSION);
        if (isStale) this.#drop(connection);
        if (!isStale || !mayRetry) throw error;
      }
    }
  }

  async #exchange(
    { transport, envelope }: Connection,
    method: string,
    params: Fields,
    signal: AbortSignal,
    headers?: Record<string, string>,
  ): Promise<Fields> {
    const request = requestOf(method, { ...params, ...envelope });
    try {
      return resultOf(await transport.request(request, signal, headers));
    } catch (error) {
      // In the stateless revision, closing the request's stream says as much.
      if (signal.aborted && transport.version !== STATELESS_VERSION)
        this.#post(transport, { method: "notifications/cancelled", params: { requestId: request.id } });
      throw error;
    }
  }

  async #timed<T>(ms: number, signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const late = () => failure("ETIMEDOUT", `The MCP server did not answer within ${ms} ms.`);
    try {
      return await within(ms, late, signal, work);
    } catch (error) {
      throw error instanceof Unreachable ? await this.endpoint.explainUnreachable() : error;
    }
  }

  #receive({ id, method }: Fields, transport: Transport): void {
    if (id === undefined) this.onNotice(textOf(method));
    else if (method === "ping") this.#post(transport, { id, result: {} });
    else this.#post(transport, { id, error: { code: NO_SUCH_METHOD, message: "Linda does not offer this" } });
  }

  #post(transport: Transport, message: Fields): void {
    transport.post(message, AbortSignal.timeout(CONNECT_MS)).catch(() => {});
  }

  #drop(connection: Promise<Connection> | undefined): void {
    if (connection !== this.#connection) return;
    this.#connection = undefined;
    connection?.then(({ transport }) => transport.close()).catch(() => {});
  }
}
