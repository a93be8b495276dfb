import { lindaProxy } from "@linda/core/server";

const handler = lindaProxy({ provider: "openai-compatible", model: "scripted", baseUrl: process.env.MODEL_URL });

export { handler as GET, handler as POST };
