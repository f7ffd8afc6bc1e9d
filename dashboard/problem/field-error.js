// Shows an error beside the control whose data-field names the request's field.

/** @import { Failure } from "../api/failure.js" */
import { create } from "../common/dom.js";
import { form } from "./form.js";
import { withFormLabels } from "./labels.js";

const message = create("p", "error");
message.id = "field-error";
message.role = "alert";

export function clearFieldError() {
  message.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

export function focusFieldError() {
  const control = form.querySelector("[aria-invalid]");
  if (control instanceof HTMLElement) control.focus();
}

/**
 * @param {Failure} failure
 * @param {string} [field]
 * @returns {boolean} Whether the form has such a field.
 */
export function showFieldError(failure, field = failure.field) {
  clearFieldError();
  const [name] = field.split("[");
  const controls = [...form.querySelectorAll(`[data-field~="${CSS.escape(name)}"]`)];
  const control = controls.findLast((candidate) => !candidate.closest("[hidden]"));
  if (!control) return false;

  message.textContent = withFormLabels(failure.message);
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", message.id);
  control.closest("details")?.setAttribute("open", "");
  (control.closest(".row") ?? control.closest("label"))?.after(message);
  return true;
}
