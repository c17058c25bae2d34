import { block, button, byId, type Content, element, fill } from "../base/dom";
import { messageOf } from "../engine/api";

/** Shows a dialog that removes itself on closing. */
export function showDialog(title: string, className: string, ...content: Content[]) {
  const close = button("×", () => dialog.close(), "close");
  close.ariaLabel = "Close";
  const dialog = element(
    "dialog",
    { className, ariaLabel: title },
    element("h2", {}, title),
    ...content,
    close,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Resolves to the answer that was chosen, or to nothing. The first is the one that Enter gives. */
export function question<Answer extends string>(
  title: string,
  content: Content[],
  ...answers: Answer[]
) {
  const buttons = answers.map((value, index) =>
    element("button", { value, className: index ? "" : "primary" }, value),
  );
  const actions = block("actions", ...buttons, element("button", { value: "" }, "Cancel"));
  const dialog = showDialog(title, "", element("form", { method: "dialog" }, ...content, actions));
  return new Promise<Answer | undefined>((resolve) => {
    dialog.addEventListener("close", () =>
      resolve(answers.find((one) => one === dialog.returnValue)),
    );
  });
}

let toastTimer = 0;

/** A message that goes away by itself unless it has an action. */
export function toast(message: string, action?: [label: string, run: () => unknown]) {
  const bar = byId("toast");
  const hide = () => (bar.hidden = true);
  const act = action && button(action[0], () => (hide(), action[1]()));
  fill(bar, element("span", {}, message), act).hidden = false;
  clearTimeout(toastTimer);
  if (!action) toastTimer = setTimeout(hide, 2000 + 60 * message.length);
}

/** Runs what the user asked for, and tells them if it fails. */
export function attempt(action: () => unknown) {
  void (async () => {
    try {
      await action();
    } catch (error) {
      toast(messageOf(error));
    }
  })();
}
