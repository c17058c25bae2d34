import { byId, fill } from "./base/dom";

import { ask, messageOf, type Session } from "./engine/api";
import { addBars } from "./ui/bars";
import { commandGroups, useTheme } from "./ui/commands";
import { attempt, toast } from "./ui/dialogs";
import { Filing } from "./ui/filing";
import { insightCard } from "./ui/insight_card";
import { mapCard } from "./ui/map_card";
import { routeCard } from "./ui/route_card";
import { Stage } from "./ui/stage";
import { showWelcome } from "./ui/welcome";
import { Desk, type Sitting } from "./work/desk";
import { Drafts } from "./work/drafts";
import { starters } from "./work/samples";

function fillPanel(sitting: Sitting, desk: Desk, stage: Stage, filing: Filing) {
  const { target } = sitting.work;
  const { card, shell } = routeCard(
    sitting,
    target.given ? (desk.session.file?.typed ?? "") : target.name,
  );

  fill(byId("panel"), card, insightCard(sitting), mapCard(sitting, stage, filing), shell);
}

/** Stores the ends and the view once they have come to rest, and before the page goes. */
function keepLooks(desk: Desk, stage: Stage, drafts: Drafts) {
  let timer = 0;
  const soon = () => {
    desk.camera = stage.view.camera;
    clearTimeout(timer);
    timer = setTimeout(() => desk.keepLook(), 250);
  };
  stage.changed.listen((event) => event === "view" && soon());
  desk.opened.listen(({ routing, work }) => {
    routing.changed.listen(soon);
    work.document.changed.listen(soon);
  });
  addEventListener("beforeunload", (event) => {
    if (desk.sitting?.work.isDirty && !drafts.areSafe) event.preventDefault();
    desk.keepLook();
  });
}

async function start() {
  useTheme(localStorage.getItem("theme"));
  const session = await ask<Session>("session");
  const drafts = await Drafts.open(session);
  const desk = new Desk(session, drafts);
  const stage = new Stage(byId("stage"));
  const filing = new Filing(desk, stage);
  addBars(desk, stage, commandGroups(desk, stage, filing));
  keepLooks(desk, stage, drafts);
  desk.opened.listen(({ camera, ...sitting }) => {
    stage.show(sitting, camera);
    fillPanel(sitting, desk, stage, filing);
  });

  const resumed = await desk
    .resume()
    .catch((error: unknown) => toast(`Your last work could not be restored: ${messageOf(error)}`));
  if (resumed && desk.sitting?.work.isDirty) toast("Your unsaved work is back.");
  if (!resumed && session.file) await filing.revert();
  if (desk.sitting) return;
  await desk.openSample(starters[0].example);
  showWelcome(desk, filing);
}

attempt(start);
