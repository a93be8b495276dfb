import "react-datepicker/dist/react-datepicker.css";
import DatePicker from "react-datepicker";
import { isoDay, onSubmit } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [values, set] = useValues({}, ({ start, end }) => ({ start: isoDay(start), end: isoDay(end) }));
  const field = (label, name, given) => (
    <div>
      <label htmlFor={name}>{label}</label>
      <DatePicker id={name} selected={values[name]} onChange={set(name)} {...given} />
    </div>
  );
  return (
    <form onSubmit={onSubmit}>
      {field("Start date", "start")}
      {field("End date", "end", { dateFormat: "dd/MM/yyyy" })}
      <button type="submit">Send</button>
    </form>
  );
}
mount(<App />);
