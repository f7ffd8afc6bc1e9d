// The connection to the server, and what its failures mean.

import { fileURLToPath } from "node:url";
import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import type { ProtoGrpcType as RefusalTypes } from "./generated/refusal.js";
import type { ProtoGrpcType as SearchTypes } from "./generated/search.js";
import type { SearchServiceClient } from "./generated/startrace/v1/SearchService.js";
import type { SolveRequest } from "./generated/startrace/v1/SolveRequest.js";
import type { SolveResponse__Output } from "./generated/startrace/v1/SolveResponse.js";

const DEADLINE_MILLISECONDS = 90_000;

// The types in generated/ hold only while these options match those of `npm run stubs`.
const definitions = loadSync(["startrace/v1/search.proto", "refusal.proto"], {
  includeDirs: ["../proto", ".."].map((folder) => fileURLToPath(new URL(folder, import.meta.url))),
  longs: Number,
  enums: String,
  defaults: true,
  oneofs: true,
});
const { startrace, google } = grpc.loadPackageDefinition(definitions) as unknown as SearchTypes & RefusalTypes;

export class Client {
  readonly #service: SearchServiceClient;
  readonly #metadata = new grpc.Metadata();

  constructor(address: string, token?: string) {
    this.#service = new startrace.v1.SearchService(address, grpc.credentials.createInsecure());
    if (token) this.#metadata.set("authorization", `Bearer ${token}`);
  }

  /** Leaving the loop over these responses cancels the call, which stops the search on the server. */
  async *solve(request: SolveRequest): AsyncGenerator<SolveResponse__Output> {
    const call = this.#service.solve(request, this.#metadata, { deadline: Date.now() + DEADLINE_MILLISECONDS });
    try {
      yield* call;
    } finally {
      // Cancelling raises CANCELLED, which would end the process if nothing listened.
      call.on("error", () => {});
      call.cancel();
    }
  }

  close(): void {
    this.#service.close();
  }
}

export function isServiceError(error: unknown): error is grpc.ServiceError {
  return error instanceof Error && "code" in error && "metadata" in error;
}

/** A refused request names its field and the cause in google.rpc.BadRequest. */
export function describeFailure(error: grpc.ServiceError): string {
  const [status] = error.metadata.get("grpc-status-details-bin");
  const details = Buffer.isBuffer(status) ? google.rpc.Status.deserialize(status).details : [];
  const refusal = details.find((detail) => detail.type_url.endsWith("/google.rpc.BadRequest"));
  if (!refusal) return `Failed. ${grpc.status[error.code]}: ${error.details}`;
  return google.rpc.BadRequest.deserialize(refusal.value)
    .fieldViolations.map(({ field, description }) => `Refused. Field: ${field}. Cause: ${description}`)
    .join("\n");
}
