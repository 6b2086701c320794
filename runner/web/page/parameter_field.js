// A field of the form. The server checks its text against the parameter's declaration.
import { get, Refusal } from "./api.js";
import { el, field, marker, select } from "./dom.js";

/** First values for the parameters that have no default. */
const suggestions = {
  depth: 6,
  ms: 500,
  nodes: 100000,
  simulations: 20000,
  generations: 20,
  turns: 2,
};

const isNeeded = (parameter) => parameter.required || parameter.budget;

function controlFor(parameter) {
  const { name, help, domain, choices, titles = choices } = parameter;
  const attributes = { name, title: `${help} (${domain})` };
  if (choices.length > 0) {
    const options = choices.map((choice, nth) => [choice, titles[nth]]);
    if (isNeeded(parameter)) return select(options, attributes);
    const control = select(parameter.default ? options : [["", "default"], ...options], attributes);
    control.value = parameter.default;
    return control;
  }
  return el("input", {
    ...attributes,
    value: isNeeded(parameter) ? suggestions[name] || 1 : parameter.default,
    placeholder: parameter.default,
    // A phone's decimal keypad has no minus.
    inputmode: parameter.numeric && !domain.startsWith("-") && "decimal",
    autocomplete: "off",
  });
}

export class ParameterField {
  /** `owner` has the `group` of the menu and the `kind` in it that declares the parameter. */
  constructor(owner, parameter, label = parameter.name) {
    this.owner = owner;
    this.parameter = parameter;
    this.control = controlFor(parameter);
    this.marker = marker(this.control);
    this.elements = [field(label, this.control), this.marker.element];
    this.control.addEventListener("change", () => this.value().catch(() => {}));
  }

  /** As a spec writes it. If the text is wrong, the field is marked, and the error names it. */
  async value() {
    const { control, parameter } = this;
    const text = control.value;
    const isBlank = text.trim() === "" || text === parameter.default;
    if (isBlank && !isNeeded(parameter)) return parameter.default;
    try {
      return await get("value", { ...this.owner, name: parameter.name, text });
    } catch (error) {
      if (error instanceof Refusal && text === control.value) {
        this.marker.show(error.message);
        error.control = control;
      }
      throw error;
    }
  }

  /** Empty if the value is the default. */
  async argument() {
    const value = await this.value();
    return value === this.parameter.default ? "" : `${this.parameter.name}=${value}`;
  }
}
