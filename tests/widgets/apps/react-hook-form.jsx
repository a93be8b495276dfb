import { useForm } from "react-hook-form";
import { expose, onSubmit } from "./data.js";
import { empty, NativeFields } from "./native.jsx";
import { mount } from "./react.jsx";

function App() {
  const { register, watch, handleSubmit } = useForm({ defaultValues: empty, mode: "onBlur" });
  const values = watch();
  expose(() => values);
  const bind = (name, given) => ({ ...given, ...register(name, { valueAsNumber: /volume|seats/.test(name) }) });
  return (
    <form onSubmit={handleSubmit(onSubmit)}>
      <NativeFields bind={bind} />
    </form>
  );
}
mount(<App />);
