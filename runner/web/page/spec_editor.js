// A game or an agent, as a form that is made from its declared parameters.
import { el, field, fill, select } from "./dom.js";

/** First values for the parameters that have no default. */
const suggestions = {
  depth: 6,
  ms: 500,
  nodes: 100000,
  simulations: 20000,
  generations: 20,
  turns: 2,
};

function controlFor(parameter) {
  const { name, help, domain, choices } = parameter;
  const attributes = { name, title: `${help} (${domain})` };
  if (choices.length > 0) {
    const options = choices.map((choice) => [choice, choice]);
    const control = select(parameter.default ? options : [["", "default"], ...options], attributes);
    control.value = parameter.default;
    return control;
  }
  return el("input", {
    ...attributes,
    value: parameter.required || parameter.budget ? suggestions[name] || 1 : parameter.default,
    inputmode: parameter.numeric && "decimal",
    autocomplete: "off",
  });
}

/** The argument that a control gives; empty if that is the default. */
function argumentOf(parameter, control) {
  const text = control.value.trim();
  if (text === parameter.default) return "";
  const isBare = parameter.numeric || parameter.choices.length > 0;
  return `${parameter.name}=${isBare ? text : `'${text}'`}`;
}

function plainField(parameter) {
  const control = controlFor(parameter);
  return {
    element: field(parameter.name, control),
    isFolded: !parameter.required,
    argument: () => argumentOf(parameter, control),
  };
}

/** An agent takes just one of its budgets. */
function budgetField(budgets) {
  const fields = budgets.map(plainField);
  const slot = el("div", {}, fields[0].element);
  const choice = select(
    budgets.map(({ name }) => [name, name]),
    {
      name: "budget",
      change: () => fill(slot, fields[choice.selectedIndex].element),
    },
  );
  return {
    element: [field("budget", choice), slot],
    argument: () => fields[choice.selectedIndex].argument(),
  };
}

export class SpecEditor {
  /** `folds` hides the optional parameters until they are asked for. */
  constructor(legend, kinds, firstName, folds) {
    this.kinds = kinds;
    this.folds = folds;
    this.legend = el("legend", {}, legend);
    this.choice = select(
      kinds.map((kind) => [kind.name, kind.title]),
      {
        name: "kind",
        "aria-label": folds ? "Agent" : "Game",
        change: () => this.drawFields(),
      },
    );
    this.choice.value = firstName;
    this.summary = el("p", { class: "aside" });
    this.body = el("div");
    this.element = el("fieldset", {}, this.legend, this.choice, this.summary, this.body);
    this.drawFields();
  }

  drawFields() {
    const { parameters, summary } = this.kinds[this.choice.selectedIndex];
    const budgets = parameters.filter((parameter) => parameter.budget);
    this.fields = parameters.filter((parameter) => !parameter.budget).map(plainField);
    if (budgets.length > 0) this.fields.unshift(budgetField(budgets));

    const row = (fields) =>
      el(
        "div",
        { class: "fields" },
        fields.map(({ element }) => element),
      );
    const folded = this.fields.filter(({ isFolded }) => this.folds && isFolded);
    this.summary.textContent = summary;
    fill(
      this.body,
      row(this.fields.filter((one) => !folded.includes(one))),
      folded.length > 0 && el("details", {}, el("summary", {}, "More options"), row(folded)),
    );
  }

  spec() {
    const given = this.fields.map((one) => one.argument()).filter(Boolean);
    return this.choice.value + (given.length > 0 ? `(${given.join(",")})` : "");
  }
}
