import { NumericFormat, PatternFormat } from "react-number-format";
import { onSubmit } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [, set] = useValues({});
  return (
    <form onSubmit={onSubmit}>
      <label htmlFor="amount">
        Amount{" "}
        <NumericFormat
          id="amount"
          prefix="$"
          thousandSeparator
          onValueChange={({ floatValue }) => set("amount")(floatValue)}
        />
      </label>
      <label htmlFor="phone">
        Phone{" "}
        <PatternFormat
          id="phone"
          format="(###) ###-####"
          mask="_"
          allowEmptyFormatting
          onValueChange={({ value }) => set("phone")(value)}
        />
      </label>
    </form>
  );
}
mount(<App />);
