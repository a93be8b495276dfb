"use client";
// No JSX, since webpack would need a setting for it.
import { Linda } from "@linda/core";
import { LindaChat, LindaProvider, useLindaState } from "@linda/core/react";
import { createElement as h, useEffect, useState } from "react";

function Field({ label, ...props }) {
  const [value, setValue] = useState("");
  return h("label", null, label, h("input", { ...props, value, onChange: (event) => setValue(event.target.value) }));
}

function Status() {
  const status = useLindaState((state) => state.status);
  return h("p", null, `Status: ${status}`);
}

export function Signup({ transport }) {
  useEffect(() => {
    window.Linda = Linda;
  }, []);
  return h(
    LindaProvider,
    { transport },
    h(
      "form",
      null,
      h(Field, { label: "Full name", name: "fullName", autoComplete: "name", required: true }),
      h(Field, { label: "Email", name: "email", type: "email", required: true }),
      h(Field, { label: "Phone", name: "phone", type: "tel", required: true }),
    ),
    h(Status),
    h(LindaChat),
  );
}
