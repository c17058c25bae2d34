// The cost, the search time and the two ends.
import { block, button, element, field, fill, textInput } from "../base/dom";
import { shown, shownTime } from "../base/numbers";
import { SpiralDocument } from "../documents/spiral";
import type { Status } from "../engine/api";
import { commandLine } from "../engine/options";
import type { Sitting } from "../work/desk";
import { sides } from "../work/routing";
import { attempt, toast } from "./dialogs";

const withoutRoute: Partial<Record<Status, string>> = {
  unreachable: "No route",
  start_blocked: "The start is blocked",
  goal_blocked: "The goal is blocked",
  budget_exceeded: "Over budget",
};

/** The command that gives the same answer, once the map is saved as `file`. */
function sameCommand({ work: { document }, routing: { route } }: Sitting, file: string): string {
  if (!route?.from || !route.to) return "";
  const [from, to] = [route.from.typed, route.to.typed];
  if (document instanceof SpiralDocument)
    return commandLine(["beeway", "spiral", from, to], document.options);
  return commandLine(["beeway", "route", file], [["from", from], ["to", to], ...document.options]);
}

export function routeCard(sitting: Sitting, file: string) {
  const { routing, work } = sitting;
  const cost = element("output", { id: "cost", ariaLabel: "The route's cost", ariaLive: "off" });
  const detail = element("p", { className: "note" });
  const problem = element("p", { className: "problem", role: "alert" });
  const inputs = sides.map((side) => textInput("", (text) => routing.moveEnd(side, text)));
  const swap = Object.assign(
    button("⇅", () => routing.swapEnds(), "swap"),
    { title: "Swap the ends (X)" },
  );
  const ends = block("ends", field("From", inputs[0]), field("To", inputs[1]), swap);
  const card = element("section", { id: "route" }, cost, detail, problem, ends);

  const command = element("code", { id: "command" });
  const copy = () =>
    attempt(async () => {
      await navigator.clipboard.writeText(command.textContent);
      toast("Copied the command.");
    });
  const shell = element(
    "section",
    {},
    block("heading", element("h3", {}, "In a shell"), button("Copy", copy, "link")),
    command,
  );

  const update = () => {
    const { route, map } = routing;
    const found = route?.cost ?? undefined;
    const units = map?.info.units === "metres" ? " m" : "";
    const nothing = work.document.invitation() ?? (routing.problem ? "No answer" : "…");
    fill(
      cost,
      found === undefined ? (route ? withoutRoute[route.status] : nothing) : shown(found) + units,
    );
    cost.className = found === undefined ? "none" : "";
    cost.title = `${found ?? ""}`;
    fill(
      detail,
      route &&
        `${route.status === "partial" ? "partial · " : ""}${route.algorithm} · ${shownTime(route.seconds)}`,
    );
    fill(problem, routing.problem);
    sides.forEach((side, index) => {
      const typed = route?.[side]?.typed;
      if (typed !== undefined && document.activeElement !== inputs[index])
        inputs[index].value = typed;
    });
    ends.hidden = !routing.ends;
    // A line may break between options, but not after one of their dashes.
    const phrases = sameCommand(sitting, file).split(/(?<= )(?=--)/);
    shell.hidden = !fill(command, ...phrases.map((phrase) => element("span", {}, phrase)))
      .textContent;
  };
  routing.changed.listen((event) => {
    card.ariaBusy = `${routing.busy}`;
    if (event === "answered") update();
  });
  card.ariaBusy = "true";
  update();
  return { card, shell };
}
