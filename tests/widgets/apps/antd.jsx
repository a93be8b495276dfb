import {
  Button,
  Checkbox,
  DatePicker,
  Form,
  Input,
  InputNumber,
  Modal,
  Radio,
  Select,
  Slider,
  Switch,
  Upload,
} from "antd";
import { useState } from "react";
import { countries, expose, inDialog, languages, offices, onSubmit, plans, sizes, toppings } from "./data.js";
import { mount } from "./react.jsx";

function App() {
  const [store] = Form.useForm();
  const [isOpen, setOpen] = useState(true);
  expose(() => {
    const { start, birth, resume, ...rest } = store.getFieldsValue();
    return {
      ...rest,
      isOpen,
      start: start?.format("YYYY-MM-DD"),
      birth: birth?.format("YYYY-MM-DD"),
      resume: resume?.fileList[0]?.name,
    };
  });
  const item = (label, name, control, given) => (
    <Form.Item label={label} name={name} {...given}>
      {control}
    </Form.Item>
  );
  const form = (
    <Form form={store} layout="vertical" onFinish={onSubmit} initialValues={{ volume: 0 }}>
      {item("Name", "name", <Input allowClear />)}
      {item("Plan", "plan", <Select options={plans} placeholder="None yet" />)}
      {item("Country", "country", <Select options={countries} showSearch optionFilterProp="label" allowClear />)}
      {item("Office", "office", <Select options={offices} />)}
      {item("Languages", "languages", <Select options={languages} mode="multiple" />)}
      {item("Tags", "tags", <Select mode="tags" />)}
      {item("Alerts", "alerts", <Switch />)}
      {item(undefined, "gift", <Checkbox>Gift wrap</Checkbox>, { valuePropName: "checked" })}
      {item("Size", "size", <Radio.Group options={sizes} optionType="button" />)}
      {item("Toppings", "toppings", <Checkbox.Group options={toppings} />)}
      {item("Volume", "volume", <Slider />)}
      {item("Seats", "seats", <InputNumber />)}
      {item("Start date", "start", <DatePicker />)}
      {item("Date of birth", "birth", <DatePicker inputReadOnly />)}
      {item(
        "Resume",
        "resume",
        <Upload beforeUpload={() => false}>
          <Button>Upload</Button>
        </Upload>,
        { valuePropName: "data" },
      )}
      <Button htmlType="submit">Send</Button>
    </Form>
  );
  return inDialog ? (
    <Modal open={isOpen} onCancel={() => setOpen(false)}>
      {form}
    </Modal>
  ) : (
    form
  );
}
mount(<App />);
