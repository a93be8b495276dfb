import { root } from "./data.js";
import { vueApp } from "./vue-app.js";

vueApp(
  { name: "", bio: "", plan: "", languages: [], gift: false, size: "", toppings: [], volume: 0, seats: "", start: "" },
  `<form @submit="onSubmit">
    <label>Name <input v-model.lazy.trim="form.name"></label>
    <label>Bio <textarea v-model="form.bio"></textarea></label>
    <label>Plan <select v-model="form.plan"><option value="" disabled>Choose…</option>
      <option v-for="o in plans" :value="o.value">{{ o.label }}</option></select></label>
    <label>Languages <select v-model="form.languages" multiple>
      <option v-for="o in languages" :value="o.value">{{ o.label }}</option></select></label>
    <label><input type="checkbox" v-model="form.gift"> Gift wrap</label>
    <fieldset><legend>Size</legend>
      <label v-for="o in sizes"><input type="radio" v-model="form.size" :value="o.value"> {{ o.label }}</label></fieldset>
    <fieldset><legend>Toppings</legend>
      <label v-for="o in toppings"><input type="checkbox" v-model="form.toppings" :value="o.value"> {{ o.label }}</label>
    </fieldset>
    <label>Volume <input type="range" v-model.number="form.volume"></label>
    <label>Seats <input type="number" v-model="form.seats"></label>
    <label>Start date <input type="date" v-model="form.start"></label>
    <button>Send</button>
  </form>`,
).mount(root);
