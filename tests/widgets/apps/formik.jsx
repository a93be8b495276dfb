import { useFormik } from "formik";
import { expose, onSubmit } from "./data.js";
import { empty, NativeFields } from "./native.jsx";
import { mount } from "./react.jsx";

function App() {
  const { values, getFieldProps, handleSubmit } = useFormik({ initialValues: empty, onSubmit });
  expose(() => values);
  const bind = (name, given) => ({ ...given, ...getFieldProps({ name, ...given }) });
  return (
    <form onSubmit={handleSubmit}>
      <NativeFields bind={bind} />
    </form>
  );
}
mount(<App />);
