// A server component, which uses the provider as it is.
import { LindaChat, LindaProvider } from "@linda/core/react";

export default function Page() {
  return (
    <LindaProvider transport={{ mode: "proxy", url: "/api/linda" }}>
      <form>
        <label>
          Email <input name="email" type="email" />
        </label>
      </form>
      <LindaChat inline />
    </LindaProvider>
  );
}
