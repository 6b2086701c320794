// A game or an agent, as a form that is made from its declared parameters.
import { el, field, fill, select } from "./dom.js";
import { ParameterField } from "./parameter_field.js";

/** An agent takes just one of its budgets. */
function budgetField(fields) {
  const slot = el("div", { class: "slot" }, fields[0].elements);
  const choice = select(
    fields.map(({ parameter: { name } }) => [name, name]),
    {
      name: "budget",
      change: () => fill(slot, fields[choice.selectedIndex].elements),
    },
  );
  return {
    elements: [field("budget", choice), slot],
    argument: () => fields[choice.selectedIndex].argument(),
  };
}

async function specOf(name, fields) {
  const given = (await Promise.all(fields.map((one) => one.argument()))).filter(Boolean);
  return name + (given.length > 0 ? `(${given.join(",")})` : "");
}

/** A choice of evaluation, and the fields of the one that is chosen. */
class EvaluationField {
  constructor(owner, parameter, menu, game) {
    this.choice = new ParameterField(owner, parameter);
    this.menu = menu;
    this.game = game;
    this.slot = el("div", { class: "slot" });
    this.elements = [this.choice.elements, this.slot];
    this.choice.control.addEventListener("change", () => this.drawFields());
    this.drawFields();
  }

  /** Those of `features` are the game's terms, and a model is shown by what it has learned. */
  drawFields() {
    const kind = this.choice.control.value;
    const declared = this.menu.evaluations.find(({ name }) => name === kind);
    const terms = this.menu.terms[this.game.choice.value];
    const parameters = (kind === "features" ? terms : declared && declared.parameters) || [];
    if (parameters === this.parameters) return;
    this.parameters = parameters;
    const titles = this.menu.models.map(({ game, learner }) => `${game}: ${learner}`);
    this.fields = parameters.map(
      (one) =>
        new ParameterField(
          { group: "evaluations", kind },
          kind === "model" ? { ...one, titles } : one,
          `${this.choice.parameter.name}.${one.name}`,
        ),
    );
    fill(
      this.slot,
      this.fields.map(({ elements }) => elements),
    );
  }

  async argument() {
    const { parameter } = this.choice;
    const spec = await specOf(await this.choice.value(), this.fields);
    return spec === parameter.default ? "" : `${parameter.name}=${spec}`;
  }
}

export class SpecEditor {
  /**
   * `group` is `games` or `agents`. An agent's optional parameters are hidden until asked for, and
   * its evaluation follows the editor `game`.
   */
  constructor(legend, menu, group, firstName, game = null) {
    this.menu = menu;
    this.game = game;
    this.kinds = menu[group];
    this.group = group;
    this.legend = el("legend", {}, legend);
    this.choice = select(
      this.kinds.map((kind) => [kind.name, kind.title]),
      {
        name: "kind",
        "aria-label": group === "agents" ? "Agent" : "Game",
        change: () => this.drawFields(),
      },
    );
    this.choice.value = firstName;
    this.summary = el("p", { class: "aside" });
    this.body = el("div");
    this.element = el("fieldset", {}, this.legend, this.choice, this.summary, this.body);
    this.drawFields();
    if (game) game.choice.addEventListener("change", () => this.followGame());
  }

  followGame() {
    for (const one of this.fields) if (one instanceof EvaluationField) one.drawFields();
  }

  drawFields() {
    const { name, parameters, summary } = this.kinds[this.choice.selectedIndex];
    const owner = { group: this.group, kind: name };
    const fieldFor = (parameter) =>
      parameter.evaluation
        ? new EvaluationField(owner, parameter, this.menu, this.game)
        : new ParameterField(owner, parameter);
    const fieldsFor = (wanted) => parameters.filter(wanted).map(fieldFor);
    const isFolded = ({ required, budget }) => this.group === "agents" && !required && !budget;
    const budgets = fieldsFor(({ budget }) => budget);
    const open = fieldsFor((parameter) => !parameter.budget && !isFolded(parameter));
    const folded = fieldsFor(isFolded);
    if (budgets.length > 0) open.unshift(budgetField(budgets));
    this.fields = [...open, ...folded];

    const row = (fields) =>
      el(
        "div",
        { class: "fields" },
        fields.map(({ elements }) => elements),
      );
    this.summary.textContent = summary;
    fill(
      this.body,
      row(open),
      folded.length > 0 && el("details", {}, el("summary", {}, "More options"), row(folded)),
    );
  }

  spec() {
    return specOf(this.choice.value, this.fields);
  }
}
