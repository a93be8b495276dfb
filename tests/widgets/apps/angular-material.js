import "@angular/compiler";
import "../node_modules/@angular/material/prebuilt-themes/azure-blue.css";
import { Component, provideZonelessChangeDetection } from "@angular/core";
import { FormControl, FormGroup, ReactiveFormsModule } from "@angular/forms";
import { MatAutocompleteModule } from "@angular/material/autocomplete";
import { MatCheckboxModule } from "@angular/material/checkbox";
import { provideNativeDateAdapter } from "@angular/material/core";
import { MatDatepickerModule } from "@angular/material/datepicker";
import { MatInputModule } from "@angular/material/input";
import { MatRadioModule } from "@angular/material/radio";
import { MatSelectModule } from "@angular/material/select";
import { MatSlideToggleModule } from "@angular/material/slide-toggle";
import { MatSliderModule } from "@angular/material/slider";
import { bootstrapApplication } from "@angular/platform-browser";
import * as data from "./data.js";

const names = ["name", "plan", "country", "languages", "alerts", "gift", "size", "volume", "start"];
const form = new FormGroup(
  Object.fromEntries(names.map((name) => [name, new FormControl(name === "volume" ? 0 : null)])),
);
const field = (label, control) =>
  `<div><mat-form-field><mat-label>${label}</mat-label>${control}</mat-form-field></div>`;
const options = (list, value = "o.value") =>
  `@for (o of ${list}; track o) { <mat-option [value]="${value}">{{ o.label }}</mat-option> }`;

const App = Component({
  selector: "#app",
  imports: [
    ReactiveFormsModule,
    MatAutocompleteModule,
    MatCheckboxModule,
    MatDatepickerModule,
    MatInputModule,
    MatRadioModule,
    MatSelectModule,
    MatSlideToggleModule,
    MatSliderModule,
  ],
  template: `<form [formGroup]="form" (ngSubmit)="onSubmit()">
    ${field("Name", `<input matInput formControlName="name">`)}
    ${field("Plan", `<mat-select formControlName="plan">${options("plans")}</mat-select>`)}
    ${field(
      "Country",
      `<input matInput formControlName="country" [matAutocomplete]="auto">
      <mat-autocomplete #auto [displayWith]="labelOf">${options("countries", "o")}</mat-autocomplete>`,
    )}
    ${field("Languages", `<mat-select formControlName="languages" multiple>${options("languages")}</mat-select>`)}
    <mat-slide-toggle formControlName="alerts">Alerts</mat-slide-toggle>
    <mat-checkbox formControlName="gift">Gift wrap</mat-checkbox>
    <mat-radio-group formControlName="size" aria-label="Size">
      @for (o of sizes; track o) { <mat-radio-button [value]="o.value">{{ o.label }}</mat-radio-button> }</mat-radio-group>
    <mat-slider><input matSliderThumb formControlName="volume" aria-label="Volume"></mat-slider>
    ${field(
      "Start date",
      `<input matInput formControlName="start" [matDatepicker]="picker">
      <mat-datepicker-toggle matIconSuffix [for]="picker" /><mat-datepicker #picker />`,
    )}
  </form>`,
})(
  class {
    constructor() {
      Object.assign(this, data, { form, labelOf: (option) => option?.label ?? "" });
    }
  },
);
await bootstrapApplication(App, { providers: [provideZonelessChangeDetection(), provideNativeDateAdapter()] });
data.expose(() => ({ ...form.value, country: form.value.country?.value, start: data.isoDay(form.value.start) }));
