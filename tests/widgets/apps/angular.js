import "@angular/compiler";
import { Component, provideZonelessChangeDetection } from "@angular/core";
import { FormControl, FormGroup, ReactiveFormsModule } from "@angular/forms";
import { bootstrapApplication } from "@angular/platform-browser";
import { expose, languages, onSubmit, plans, sizes } from "./data.js";

const form = new FormGroup({
  name: new FormControl("", { updateOn: "blur" }),
  ...Object.fromEntries(["bio", "plan", "gift", "size", "seats", "start"].map((name) => [name, new FormControl(null)])),
  languages: new FormControl([]),
  volume: new FormControl(0),
});

const App = Component({
  selector: "#app",
  imports: [ReactiveFormsModule],
  template: `<form [formGroup]="form" (ngSubmit)="onSubmit()">
    <label>Name <input formControlName="name"></label>
    <label>Bio <textarea formControlName="bio"></textarea></label>
    <label>Plan <select formControlName="plan"><option [ngValue]="null">Choose…</option>
      @for (o of plans; track o) { <option [ngValue]="o.value">{{ o.label }}</option> }</select></label>
    <label>Languages <select formControlName="languages" multiple>
      @for (o of languages; track o) { <option [value]="o.value">{{ o.label }}</option> }</select></label>
    <label><input type="checkbox" formControlName="gift"> Gift wrap</label>
    <fieldset><legend>Size</legend>
      @for (o of sizes; track o) { <label><input type="radio" formControlName="size" [value]="o.value"> {{ o.label }}</label> }
    </fieldset>
    <label>Volume <input type="range" formControlName="volume"></label>
    <label>Seats <input type="number" formControlName="seats"></label>
    <label>Start date <input type="date" formControlName="start"></label>
    <button>Send</button>
  </form>`,
})(
  class {
    constructor() {
      Object.assign(this, { form, plans, languages, sizes, onSubmit });
    }
  },
);
bootstrapApplication(App, { providers: [provideZonelessChangeDetection()] }).then(() => expose(() => form.value));
