import {
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  FormControl,
  FormControlLabel,
  FormLabel,
  MenuItem,
  Radio,
  RadioGroup,
  Slider,
  Stack,
  Switch,
  TextField,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { TimePicker } from "@mui/x-date-pickers/TimePicker";
import { countries, inDialog, languages, onSubmit, plans, sizes, toppings } from "./data.js";
import { mount, useValues } from "./react.jsx";

function App() {
  const [values, set] = useValues(
    {
      name: "",
      bio: "",
      plan: "",
      country: null,
      languages: [],
      toppings: [],
      tags: [],
      alerts: false,
      gift: false,
      size: "",
      volume: 0,
      start: null,
      time: null,
    },
    ({ country, languages, start, time, resume }) => ({
      country: country?.value,
      languages: languages.map(({ value }) => value),
      start: start?.format("YYYY-MM-DD"),
      time: time?.format("HH:mm"),
      resume: resume?.name,
    }),
  );
  const bind = (name) => ({ value: values[name], onChange: (event) => set(name)(event.target.value) });
  const second = (name, property = "value") => ({ [property]: values[name], onChange: (_, value) => set(name)(value) });
  const input = (label) => (given) => <TextField {...given} label={label} />;
  const items = (list) =>
    list.map(({ value, label }) => (
      <MenuItem key={value} value={value}>
        {label}
      </MenuItem>
    ));
  const form = (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Stack component="form" spacing={2} sx={{ width: 420, p: 2 }} onSubmit={onSubmit}>
        <TextField label="Name" {...bind("name")} />
        <TextField label="Bio" multiline {...bind("bio")} />
        <TextField label="Plan" select {...bind("plan")}>
          {items(plans)}
        </TextField>
        <TextField label="Toppings" select slotProps={{ select: { multiple: true } }} {...bind("toppings")}>
          {items(toppings)}
        </TextField>
        <Autocomplete options={countries} renderInput={input("Country")} {...second("country")} />
        <Autocomplete multiple options={languages} renderInput={input("Languages")} {...second("languages")} />
        <Autocomplete multiple freeSolo options={[]} renderInput={input("Tags")} {...second("tags")} />
        <FormControlLabel label="Alerts" control={<Switch {...second("alerts", "checked")} />} />
        <FormControlLabel label="Gift wrap" control={<Checkbox {...second("gift", "checked")} />} />
        <FormControl>
          <FormLabel id="size">Size</FormLabel>
          <RadioGroup aria-labelledby="size" {...bind("size")}>
            {sizes.map((size) => (
              <FormControlLabel key={size.value} {...size} control={<Radio />} />
            ))}
          </RadioGroup>
        </FormControl>
        <Slider aria-label="Volume" {...second("volume")} />
        <DatePicker label="Start date" value={values.start} onChange={set("start")} />
        <TimePicker label="Time" value={values.time} onChange={set("time")} />
        <Button component="label">
          Resume
          <input type="file" hidden onChange={(event) => set("resume")(event.target.files[0])} />
        </Button>
        <Button type="submit">Send</Button>
      </Stack>
    </LocalizationProvider>
  );
  return inDialog ? (
    <Dialog open={values.isOpen} onClose={() => set("isOpen")(false)}>
      {form}
    </Dialog>
  ) : (
    form
  );
}
mount(<App />);
