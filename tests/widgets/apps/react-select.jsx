import Select from "react-select";
import AsyncSelect from "react-select/async";
import Creatable from "react-select/creatable";
import { countries, languages, onSubmit, plans, searchCities } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [, set] = useValues({});
  const field = (label, name, Kind, given) => (
    <div>
      <label htmlFor={name}>{label}</label>
      <Kind
        inputId={name}
        name={name}
        onChange={(chosen) => set(name)(chosen?.map?.(({ value }) => value) ?? chosen?.value)}
        {...given}
      />
    </div>
  );
  return (
    <form onSubmit={onSubmit}>
      {field("Plan", "plan", Select, { options: plans, isSearchable: false })}
      {field("Country", "country", Select, {
        options: countries,
        isClearable: true,
        menuPortalTarget: document.body,
        placeholder: "Where you live",
      })}
      {field("Languages", "languages", Select, { options: languages, isMulti: true })}
      {field("City", "city", AsyncSelect, { loadOptions: searchCities })}
      {field("Tags", "tags", Creatable, { isMulti: true })}
      <button type="submit">Send</button>
    </form>
  );
}
mount(<App />);
